"""The only way from a room to a socket or a page."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from msgspec.json import Encoder
from msgspec.structs import replace
from typing_extensions import TypedDict

from app.room import lineup
from app.room.matches import keeps_totals
from app.room.presence import is_waiting
from app.room.seating import avatar_of
from app.room.state import Avatar, Level, Pace, Player, Room, RoomEvent, Status, player_in_seat, running_game
from app.room.transfers import may_vouch
from engine import Event, Game, Record, Rules, View, replay
from engine.replays import Step
from engine.rules.scoring import gains, winning_seats
from engine.views import TableView, open_hands, seat_view, table_view

_encode = Encoder().encode


class PlayerView(TypedDict):
    id: str
    name: str
    seat: int | None
    score: int
    connected: bool
    bot: bool
    level: Level | None
    stand_in: bool
    left: bool
    avatar: Avatar
    team: int | None
    wins: int
    ready: bool
    sitting_out: bool
    head_start: int
    relaxed: bool
    absent: bool  # has not come to a standing table
    dropped: bool  # out of a game of survivors
    vouches: bool


class MatchView(TypedDict):
    number: int
    winners: Sequence[str]


class Terms(TypedDict):
    """Of the match, as last dealt. `round` counts within it."""

    scoring: str
    target: int
    round: int


class NextDeal(TypedDict):
    players: list[str]
    new_match: bool
    keeps_totals: bool
    obstacle: str | None
    at: int | None  # while the countdown runs


class RoundResult(TypedDict):
    winners: list[str]
    gains: list[int]  # by seat, what it added to the totals


class KnockView(TypedDict):
    number: int
    player: str


class RoomView(TypedDict):
    """What anyone with the code may know."""

    code: str
    status: Status
    host: str
    round: int
    locked: bool
    rules: Rules
    players: list[PlayerView]
    title: str
    keep: bool
    pace: Pace
    paused: str | None
    match: MatchView
    terms: Terms
    result: RoundResult | None  # of the round that is over
    next: NextDeal | None  # between rounds
    chosen: Sequence[str]
    knocks: list[KnockView]
    held: bool
    hurried: bool


class GameView(View):
    deadline: int | None
    ends_at: int | None


class State(TypedDict):
    """The whole view of one player. `you` is null for a spectator. Only a lean socket goes without `room`."""

    type: Literal["state"]
    version: int
    ack: int
    now: int
    you: str | None
    room: NotRequired[RoomView]
    game: GameView | None
    events: Sequence[RoomEvent]


class OpenStep(TypedDict):
    """One step of a finished round, with all hands open. `by` made the move, if not its player."""

    table: TableView
    hands: list[list[str]]
    events: list[Event]
    by: str | None


def _next_deal(room: Room) -> NextDeal:
    refusal = lineup.obstacle(room)
    return {
        "players": [player.id for player in lineup.lineup(room)],
        "new_match": not lineup.goes_on(room),
        "keeps_totals": keeps_totals(room),
        "obstacle": (refusal.why or refusal.code) if refusal else None,
        "at": room.deals_at,
    }


def _result(room: Room, game: Game) -> RoundResult:
    return {"winners": [player_in_seat(room, seat).id for seat in winning_seats(game)], "gains": gains(game)}


def _player_view(room: Room, player: Player, place: int | None) -> PlayerView:
    return {
        "id": player.id,
        "name": player.name,
        "seat": player.seat,
        "score": player.score,
        "connected": bool(player.presence or player.bot),
        "bot": player.bot is not None,
        "level": player.bot,
        "stand_in": player.stand_in,
        "left": player.left,
        "avatar": avatar_of(player),
        "team": room.rules.book.team_of(place) if room.rules.teams and place is not None else None,
        "wins": player.wins,
        "ready": player.ready,
        "sitting_out": player.sitting_out,
        "head_start": player.head_start,
        "relaxed": player.relaxed,
        "absent": not lineup.has_come(room, player),
        "dropped": player.standing == "dropped",
        "vouches": may_vouch(room, player),
    }


def room_view(room: Room) -> RoomView:
    coming = None if running_game(room) else _next_deal(room)
    places = {player: place for place, player in enumerate(coming["players"])} if coming else {}
    return {
        "code": room.code,
        "status": room.status,
        "host": room.host,
        "round": room.round,
        "locked": room.locked,
        "rules": room.rules,
        "players": [
            _player_view(room, one, places.get(one.id) if coming else one.seat) for one in room.players
        ],
        "title": room.title,
        "keep": room.keep,
        "pace": room.pace,
        "paused": room.paused,
        "match": {"number": room.match.number, "winners": room.match.winners},
        "terms": {"scoring": room.match.scoring, "target": room.match.target, "round": room.match.rounds},
        "result": _result(room, room.game) if room.game and coming else None,
        "next": coming,
        "chosen": room.chosen,
        "knocks": [{"number": knock.number, "player": knock.player} for knock in room.knocks],
        "held": room.held,
        "hurried": room.hurried,
    }


def _looks_the_same(room: Room, before: Room) -> bool:
    """Whether they differ only in what a move changes, which `room_view` does not read while a round runs."""
    if room.status != "playing" or len(room.players) != len(before.players):
        return False
    for one, other in zip(room.players, before.players, strict=True):
        if one != other and replace(one, ack=other.ack, timeouts=other.timeouts) != other:
            return False
    return before == replace(
        room,
        players=before.players,
        version=before.version,
        game=before.game,
        moves=before.moves,
        deadline=before.deadline,
        events=before.events,
        logged=before.logged,
    )


class Scene:
    """One version of a room, with the parts that all its viewers share encoded once."""

    __slots__ = ("_events", "_now", "_room", "_table", "public")

    def __init__(self, room: Room, now: int, before: "Scene | None" = None) -> None:
        self._room, self._now, self._table, self._events = room, now, b"", _encode(room.events)
        self.public: bytes = (
            before.public
            if before and _looks_the_same(room, before._room)
            else b'"room":%b,' % _encode(room_view(room))
        )
        if room.game:
            runs = not (room.paused or is_waiting(room))
            clocks = {"deadline": room.deadline if runs else None, "ends_at": room.ends_at if runs else None}
            self._table = _encode({**table_view(room.game, now), **clocks})[:-1]

    def seen_by(
        self, player: Player | None, events: Sequence[RoomEvent], now: int, lean: bool = False
    ) -> bytes:
        """A `State`, as JSON; `lean` leaves out its `room`."""
        room, game = self._room, b"null"
        if room.game:
            game = b"%b,%b" % (
                self._table,
                _encode(seat_view(room.game, player.seat if player else None, self._now))[1:],
            )
        return b'{"type":"state","version":%d,"ack":%d,"now":%d,"you":%b,%b"game":%b,"events":%b}' % (
            room.version,
            player.ack if player else 0,
            now,
            _encode(player and player.id),
            b"" if lean else self.public,
            game,
            self._events if events is room.events else _encode(events),
        )


def open_step(step: Step, by: str | None) -> OpenStep:
    game = step.game
    return {"table": table_view(game, game.at), "hands": open_hands(game), "events": step.events, "by": by}


def open_steps(record: Record) -> list[OpenStep]:
    return [
        open_step(step, None if step.move is None else record.moves[step.move].get("by"))
        for step in replay(record)
    ]
