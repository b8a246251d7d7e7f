"""The frame that shows a room to one viewer."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired

from msgspec.json import Encoder
from typing_extensions import TypedDict

from app.room.commands.dispatch import allowed
from app.room.draft import RoomEvent
from app.room.model.phases import Lobby, Playing, Running
from app.room.model.room import Room
from app.room.play import clocks
from app.room.stored.documents import have_same_document
from app.room.views.room import RoomView, room_view
from engine import View
from engine.cards import Cards
from engine.core.views import others_only_wait, seat_view, table_view

_encode = Encoder().encode
_FRAME = b'{"type":"state","version":%d,"ack":%d,"now":%d,"you":%b,%b%b%b,"events":%b}'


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
    """Then `room_view` is the same for both."""
    now, then = room.phase, before.phase
    return (
        isinstance(now, Playing)
        and isinstance(then, Playing)
        and isinstance(now.clocks, Running)
        and isinstance(then.clocks, Running)
        and (now.clocks.held, now.skipped) == (then.clocks.held, then.skipped)
        and have_same_document(room, before)
    )


class Scene:
    """One version of a room. What its viewers share is encoded once, and what is as `before` not again."""

    __slots__ = ("_hands", "_may", "_offers", "_others_wait", "_public", "_slow", "_table", "now", "room")

    def __init__(self, room: Room, now: int, before: "Scene | None" = None) -> None:
        self.room, self.now = room, now
        self._table, self._others_wait, self._slow = b'"game":null', False, None
        if not isinstance(phase := room.phase, Lobby):
            table: Any = table_view(phase.game, now)
            times = clocks.running(room)
            table["deadline"], table["ends_at"] = (
                (times.turn_ends, times.round_ends) if times else (None, None)
            )
            if times and not times.turn_ends and (at := clocks.hurry_at(room)):
                table["hurry_at"], self._slow = at, phase.game.turn
            self._table, self._others_wait = b'"game":%b,' % _encode(table)[:-1], others_only_wait(phase.game)
        self._offers: object = room.game and (room.game.out, self._slow)  # all that a move changes of `may`
        self._hands: dict[int, tuple[Cards, bytes]] = before._hands if before else {}
        if before and _only_moves_between(room, before.room):
            self._public: bytes = before._public
            self._may: dict[str | None, tuple[bytes, bytes]] = (
                before._may if self._offers == before._offers else {}
            )
        else:
            self._public, self._may = b'"room":%b,' % _encode(room_view(room)), {}

    def lasting_parts(self, you: str | None) -> tuple[bytes, bytes]:
        """The frame's `room` and `may`, which a lean socket is sent only when they change."""
        if (parts := self._may.get(you)) is None:
            member = self.room.find(you)
            may = allowed(self.room, member) if member and not member.has_left else []
            parts = self._may[you] = self._public, b'"may":%b,' % _encode(may)
        return parts

    def frame(self, you: str | None, lasting: bytes, events: bytes, left_with: int = 0) -> bytes:
        """A `State`, as JSON. Someone who has just left sees no cards, and the ack that they `left_with`."""
        room = self.room
        if you is None:
            who, ack, own = b"null", 0, self._own(None)
        else:
            who, ack = b'"%b"' % you.encode(), left_with or room.acks.get(you, 0)
            own = self._own(None if left_with else room.seat_of(you))
        return _FRAME % (room.version, ack, self.now, who, lasting, self._table, own, events)

    def _own(self, seat: int | None) -> bytes:
        if isinstance(phase := self.room.phase, Lobby):
            return b""
        game = phase.game
        if seat is None or seat == game.turn or not self._others_wait:
            return _encode(seat_view(game, seat, self.now))[1:]
        if not ((cached := self._hands.get(seat)) and cached[0] == game.hands[seat]):
            cached = self._hands[seat] = game.hands[seat], _encode(seat_view(game, seat, self.now))[1:]
        return cached[1]
