"""The only way from a room to a socket or a page."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Literal, NotRequired

from msgspec.json import Encoder
from msgspec.structs import replace
from typing_extensions import TypedDict

from app.room import clocks, fixed_tables, hosts, lineup, permissions
from app.room.devices import sharers
from app.room.history import Outcome, StandingView, outcome_of, standings_view
from app.room.matches import keeps_totals
from app.room.old_results import latest_result
from app.room.seating import avatar_of
from app.room.state import Avatar, Groups, Level, Pace, Player, Result, Room, RoomEvent, Status, running_game
from app.room.transfers import is_unattended
from engine import Event, Record, Rules, View, replay
from engine.cards import Cards
from engine.core.views import TableView, open_hands, others_only_wait, seat_view, table_view
from engine.records.replays import Step

_encode = Encoder().encode
_HEAD = b'{"type":"state","version":%d,"ack":%d,"now":%d,"you":%b,'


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
    removable: bool  # by the host
    shares: list[str]  # who else is on their device
    unattended: bool  # the seat can be asked for, or handed over


class FormerView(TypedDict):
    id: str
    name: str
    avatar: Avatar
    bot: bool


class MatchView(TypedDict):
    number: int
    winners: Sequence[str]
    standings: list[StandingView]  # once it is won
    teams: Groups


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
    waits_for_host: bool


class RoundResult(Outcome):
    seats: list[str]  # who had each
    scoring: str
    gains: list[int]  # by seat, what it added to the totals


class KnockView(TypedDict):
    number: int
    player: str


class PartyTable(TypedDict):
    code: str  # the party's
    heat: int
    number: int
    final: bool


class DailyView(TypedDict):
    day: str
    par: int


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
    private: bool
    watchers: int
    leftover: bool
    next_evening: int | None
    own_host: str  # differs from `host` while the role is only lent
    barred: list[str]  # what such a host, or that of a fixed table, may not do
    host_passes_at: int | None  # while the host is away
    former: list[FormerView]  # those in `result` who are no longer among the `players`
    party: NotRequired[PartyTable]
    daily: NotRequired[DailyView]
    turns: NotRequired[int]  # with `daily`: how many the person has finished, to set against the par
    practice: NotRequired[bool]


class GameView(View):
    deadline: int | None
    ends_at: int | None
    hurry_at: NotRequired[int]  # in a turn with no clock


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
        "waits_for_host": lineup.waits_for_host(room),
    }


def _result_view(result: Result) -> RoundResult:
    seats, gains = [*result.gains], [*result.gains.values()]
    return {**outcome_of(result), "seats": seats, "gains": gains, "scoring": result.match.scoring}


def _match_view(room: Room, result: Result | None) -> MatchView:
    won = result if room.match.winners else None
    return {
        "number": room.match.number,
        "winners": room.match.winners,
        "standings": standings_view(won.match_standings) if won else [],
        "teams": won.match_teams if won else room.partners,
    }


def _former_view(room: Room, result: Result) -> list[FormerView]:
    return [
        {"id": player.id, "name": player.name, "avatar": avatar_of(player), "bot": player.bot is not None}
        for player in room.former
        if player.id in result.scores
    ]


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
        "vouches": permissions.may_vouch(room, player),
        "removable": permissions.is_removable(room, player),
        "shares": [one.id for one in sharers(room, player)],
        "unattended": is_unattended(player),
    }


def room_view(room: Room) -> RoomView:
    coming = None if running_game(room) else _next_deal(room)
    places = {player: place for place, player in enumerate(coming["players"])} if coming else {}
    result = latest_result(room)
    view: RoomView = {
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
        "match": _match_view(room, result),
        "terms": {"scoring": room.match.scoring, "target": room.match.target, "round": room.match.rounds},
        "result": _result_view(result) if result else None,
        "next": coming,
        "chosen": room.chosen,
        "knocks": [{"number": knock.number, "player": knock.player} for knock in room.knocks],
        "held": room.held,
        "hurried": room.hurried,
        "private": room.private,
        "watchers": sum(one.count for one in room.watchers),
        "leftover": room.leftover,
        "next_evening": room.next_evening,
        "own_host": room.rightful_host or room.host,
        "barred": [*permissions.barred(room), *fixed_tables.barred(room)],
        "host_passes_at": hosts.passes_at(room),
        "former": _former_view(room, result) if result else [],
    }
    if held := room.reservation:
        view["party"] = {"code": held.party, "heat": held.heat, "number": held.number, "final": held.final}
    if daily := room.daily:
        view["daily"], view["turns"] = {"day": daily.day, "par": daily.par}, daily.turns
    if room.practice:
        view["practice"] = True
    return view


# What a move changes, and `room_view` does not read while a round runs.
_OF_A_MOVE = {"players", "version", "game", "moves", "deadline", "events", "logged", "tally", "turn_at"}
_room_as_shown = attrgetter(*(name for name in Room.__struct_fields__ if name not in _OF_A_MOVE))


def _look_the_same(players: tuple[Player, ...], before: tuple[Player, ...]) -> bool:
    if len(players) != len(before):
        return False
    for one, other in zip(players, before, strict=True):
        if one is not other and replace(one, ack=other.ack, timeouts=other.timeouts) != other:
            return False
    return True


def _clocks_view(room: Room) -> Any:
    if clocks.standstill(room) not in (None, "held"):
        return {"deadline": None, "ends_at": None}
    times = {"deadline": room.deadline, "ends_at": room.ends_at}
    return times if room.deadline or not (at := clocks.hurry_at(room)) else {**times, "hurry_at": at}


class Scene:
    """One version of a room. What its viewers share is encoded once, and what is as `before` not again."""

    __slots__ = ("_events", "_now", "_others_wait", "_room", "_shown", "_table", "_waiting", "public")

    def __init__(self, room: Room, now: int, before: "Scene | None" = None) -> None:
        self._room, self._now, self._table, self._events = room, now, b'"game":null', _encode(room.events)
        self._shown: object = _room_as_shown(room)
        is_as_before = before and room.status == "playing" and self._shown == before._shown
        if before and is_as_before and _look_the_same(room.players, before._room.players):
            self.public: bytes = before.public
        else:
            self.public = b'"room":%b,' % _encode(room_view(room))
        self._waiting: dict[int, tuple[Cards, bytes]] = before._waiting if before else {}
        if room.game:
            self._others_wait = others_only_wait(room.game)
            table = table_view(room.game, now)
            table |= _clocks_view(room)
            self._table = b'"game":%b,' % _encode(table)[:-1]

    def seen_by(
        self, player: Player | None, events: Sequence[RoomEvent], now: int, lean: bool = False
    ) -> bytes:
        """A `State`, as JSON; `lean` leaves out its `room`."""
        room, seat = self._room, player.seat if player else None
        if not (game := room.game):
            own = b""
        elif seat is None or seat == game.turn or not self._others_wait:
            own = _encode(seat_view(game, seat, self._now))[1:]
        elif (kept := self._waiting.get(seat)) and kept[0] == game.hands[seat]:
            own = kept[1]
        else:
            own = _encode(seat_view(game, seat, self._now))[1:]
            self._waiting[seat] = game.hands[seat], own
        head = _HEAD % (room.version, player.ack if player else 0, now, _encode(player and player.id))
        told = self._events if events is room.events else _encode(events)
        return b"".join((head, b"" if lean else self.public, self._table, own, b',"events":', told, b"}"))


def open_step(step: Step, by: str | None) -> OpenStep:
    game = step.game
    return {"table": table_view(game, game.at), "hands": open_hands(game), "events": step.events, "by": by}


def open_steps(record: Record) -> list[OpenStep]:
    return [
        open_step(step, None if step.move is None else record.moves[step.move].get("by"))
        for step in replay(record)
    ]
