"""The frame that shows a room to one viewer."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired

from msgspec import Struct
from msgspec.json import Encoder
from typing_extensions import TypedDict

from app.room.commands.dispatch import allowed
from app.room.draft import RoomEvent
from app.room.model.phases import Lobby, Playing, Running
from app.room.model.room import Room
from app.room.play import clocks
from app.room.stored.documents import have_same_document
from app.room.views.room import RoomView, askers_view, room_view
from engine import Game, View
from engine.cards import Cards
from engine.core.views import others_only_wait, seat_view, table_view

_encode = Encoder().encode
_SHARED = b'{"type":"state","version":%d,"now":%d,"events":%b,"game":%b,'
_ROOM = b'"room":%b,'


class GameView(View):
    deadline: int | None
    ends_at: int | None
    hurry_at: NotRequired[int]  # in a turn with no clock


class State(TypedDict):
    """The whole view of one player. `you` is null for a spectator.

    Only a lean socket goes without `room` and `may`, while they are as before.
    """

    type: Literal["state"]
    version: int
    ack: int
    now: int
    you: str | None
    room: NotRequired[RoomView]
    may: NotRequired[list[str]]
    game: GameView | None
    events: Sequence[RoomEvent]


def _only_moves_between(room: Room, before: Room) -> bool:
    """Then `room_view` is the same for both, and so are their members and seats."""
    now, then = room.phase, before.phase
    return (
        isinstance(now, Playing)
        and isinstance(then, Playing)
        and isinstance(now.clocks, Running)
        and isinstance(then.clocks, Running)
        and now.clocks.held == then.clocks.held
        and now.skipped == then.skipped
        and have_same_document(room, before)
    )


class Sight(Struct, gc=False):
    """The parts of one viewer's frames that most moves leave as they are, as JSON."""

    seat: int | None
    ending: bytes  # up to the value of `ack`
    lasting: tuple[bytes, bytes]  # `room` and `may`, which a lean socket is sent only when they change
    hand: Cards | None = None
    waiting: bytes = b""  # the seat's part of `game` while it holds that hand, and has nothing to do


class Scene:
    """A room as its viewers see it. Give it each version: it encodes only what has changed, and that once."""

    __slots__ = ("_busy", "_for_members", "_game", "_offers", "_public", "_shared", "now", "room", "sights")

    def __init__(self, room: Room, news: bytes, now: int) -> None:
        self._offers: object = None
        self._renew(room)
        self._show(room, news, now)

    def follow(self, room: Room, news: bytes, now: int) -> None:
        """`news` is the events, as JSON."""
        if not _only_moves_between(room, self.room):
            self._renew(room)
        self._show(room, news, now)

    def _renew(self, room: Room) -> None:
        view = room_view(room)
        self._public = self._for_members = _ROOM % _encode(view)
        if askers := askers_view(room):
            self._for_members = _ROOM % _encode({**view, "askers": askers})
        self.sights: dict[str | None, Sight] = {}

    def _show(self, room: Room, news: bytes, now: int) -> None:
        self.room, self.now, phase = room, now, room.phase
        if isinstance(phase, Lobby):
            self._game, self._shared = None, _SHARED % (room.version, now, news, b"null")
            return
        self._game = game = phase.game
        table: Any = table_view(game, now)
        times = phase.clocks if isinstance(phase, Playing) else None
        if isinstance(times, Running):
            table["deadline"], table["ends_at"] = times.turn_ends, times.round_ends
            slow = None if times.turn_ends else self._add_hurry(table, game)
        else:
            table["deadline"] = table["ends_at"] = slow = None
        if self._offers != (offers := (game.out, slow)):  # all that a move changes of `may`
            self._offers, self.sights = offers, {}
        self._busy = game.turn if others_only_wait(game) else None
        self._shared = _SHARED % (room.version, now, news, _encode(table)[:-1])

    def _add_hurry(self, table: Any, game: Game) -> int | None:
        """Returns the seat that can be hurried."""
        if not (at := clocks.hurry_at(self.room)):
            return None
        table["hurry_at"] = at
        return game.turn

    def sight_of(self, you: str | None) -> Sight:
        """Someone who has just left sees no cards."""
        room, member = self.room, self.room.find(you)
        if member and member.key:
            shown, may, seat = self._for_members, allowed(room, member), room.seat_of(you)
        else:
            shown, may, seat = self._public, [], None
        ending, lasting = b'"you":%b,"ack":' % _encode(you), (shown, b'"may":%b,' % _encode(may))
        sight = self.sights[you] = Sight(seat, ending, lasting)
        return sight

    def frame(self, sight: Sight, lasting: bytes, ack: int) -> bytes:
        """A `State`, as JSON, with those of the sight's `lasting` parts that are given."""
        game, seat = self._game, sight.seat
        if game is None:
            own = b""
        elif seat is None or self._busy in (seat, None):
            own = _encode(seat_view(game, seat, self.now))[1:] + b","
        else:
            if sight.hand != game.hands[seat]:
                sight.hand, sight.waiting = (
                    game.hands[seat],
                    _encode(seat_view(game, seat, self.now))[1:] + b",",
                )
            own = sight.waiting
        return b"%b%b%b%b%d}" % (self._shared, own, lasting, sight.ending, ack)
