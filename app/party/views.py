"""The only way from a party to a socket or a page."""

from collections.abc import Container, Sequence
from functools import cached_property
from typing import Literal, NotRequired

from msgspec import Raw
from msgspec.json import encode
from typing_extensions import TypedDict

from app.party import heats, knocks
from app.party.guests import by_device, present
from app.party.schedule import plan_of
from app.party.standings import Row, Tie, standings
from app.party.state import Guest, Party, Status, Table, is_playing
from app.room.model.members import Avatar
from app.room.model.room import Room
from app.room.people.tokens import holder_of
from app.room.play import clocks
from app.room.views.room import AskerView, KnockView

NEWEST, LEADERS = 12, 5


class StandingView(TypedDict):
    player: str
    name: str
    points: int
    place: int
    wins: int
    leftover: int
    tie: Tie | None
    missing: bool
    finalist: bool  # from the last break on
    avatar: NotRequired[Avatar]  # if they brought one from a room
    relaxed: NotRequired[bool]
    asks_relaxed: NotRequired[bool]
    forgotten: NotRequired[bool]


class TableView(TypedDict):
    code: str
    players: Sequence[str]
    done: bool
    winner: str | None


class Outline(TypedDict):
    """Its size does not grow with the party's."""

    code: str
    version: int
    title: str
    status: Status
    heat: int
    heats: int
    table_size: int
    finalists: int
    rules: dict[str, str | int | bool]
    guests: int
    playing: int  # tables
    next_at: int | None  # in a break, unless it is paused or waits for guests
    winners: Sequence[str]
    locked: bool
    minutes: int | None
    ends_by: int | None  # while it runs, if it has `minutes`
    paused: bool
    early: bool  # it has ended without a final
    classroom: bool
    erasures: int  # when it rises, a name has been deleted


class DoorView(TypedDict, total=False):
    """Only the organiser gets it."""

    knocks: list[KnockView]
    askers: list[AskerView]
    undisputed: list[int]  # the numbers that one `vouch` can let in together


class Lists(TypedDict):
    tables: list[TableView]
    standings: list[StandingView]


class LastHeat(TypedDict):
    heat: int
    place: int | None  # None: they never came
    points: int


class Own(StandingView):
    last: LastHeat | None
    table: str | None
    done: bool  # their table has finished


class Caller(TypedDict):
    you: str | None
    table: str | None
    organiser: bool
    own: Own | None
    company: list[Own]  # the others on their device


class PartyView(Outline, Lists, DoorView):
    url: str
    would_win: NotRequired[Sequence[str]]  # for the organiser: if it were ended now
    now: int
    you: NotRequired[str | None]  # this and the rest: with a token
    table: NotRequired[str | None]
    organiser: NotRequired[bool]
    own: NotRequired[Own | None]
    company: NotRequired[list[Own]]
    knock: NotRequired[int | None]  # its request, while that waits
    removed: NotRequired[bool]


class PartyFrame(Outline, Caller, DoorView):
    """Of the `standings` a guest is sent the leaders and the finalists, and of the `tables` the final."""

    type: Literal["party"]
    now: int
    newest: list[str]  # the names of those who came last
    would_win: NotRequired[Sequence[str]]
    tables: list[TableView]
    standings: list[StandingView]


class Progress(TypedDict):
    code: str
    cards: dict[str, int]  # by player, once it has dealt
    ends_at: int | None


class ProgressFrame(TypedDict):
    type: Literal["progress"]
    tables: list[Progress]


def _standing(row: Row, finalists: Container[str]) -> StandingView:
    view: StandingView = {
        "player": row.guest.id,
        "name": row.guest.shown_name,
        "points": row.points,
        "place": row.place,
        "wins": row.wins,
        "leftover": row.leftover,
        "tie": row.tie,
        "missing": row.guest.missing,
        "finalist": row.guest.id in finalists,
    }
    if row.guest.avatar:
        view["avatar"] = row.guest.avatar
    if row.guest.relaxed:
        view["relaxed"] = True
    if row.guest.asks_relaxed:
        view["asks_relaxed"] = True
    return view if row.guest.name else {**view, "forgotten": True}


def door_view(party: Party, now: int, connected: Container[str]) -> DoorView:
    likely = knocks.likely_guests(party, now, connected)
    claims: list[KnockView] = []
    askers: list[AskerView] = []
    for asked, guest in likely.items():
        view: KnockView | AskerView
        if asked.player:
            claims.append(view := KnockView(number=asked.number, player=asked.player))
        else:
            askers.append(view := AskerView(number=asked.number, name=asked.name))
            if guest:
                view["player"], view["player_name"] = guest.id, guest.shown_name
        if holder_of(party.removed, asked.key):
            view["removed"] = True
    undisputed = [asked.number for asked in knocks.undisputed(party, likely, connected)]
    return {"knocks": claims, "askers": askers, "undisputed": undisputed}


def progress(room: Room) -> Progress:
    hands, running = room.game.hands if room.game else (), clocks.running(room)
    return {
        "code": room.code,
        "cards": dict(zip(room.seats, map(len, hands), strict=True)),
        "ends_at": running.round_ends if running else None,
    }


class Scene:
    """One version of a party. What its viewers share is worked out once, and only if it is asked for."""

    def __init__(self, party: Party) -> None:
        self.party = party

    @cached_property
    def _standings(self) -> list[Row]:
        return standings(self.party)

    @cached_property
    def _rows(self) -> dict[str, Row]:
        return {row.guest.key: row for row in self._standings if row.guest.key}

    @cached_property
    def _table_of(self) -> dict[str, Table]:
        tables = self.party.tables if is_playing(self.party) else ()
        return {one: table for table in tables for one in table.players if one not in table.unseated}

    @cached_property
    def _by_device(self) -> dict[str, list[Guest]]:
        return by_device(self.party)

    @cached_property
    def _finalists(self) -> list[str]:
        return heats.finalists(self.party)

    @cached_property
    def would_win(self) -> Sequence[str]:
        return heats.end(self.party).winners

    @cached_property
    def outline(self) -> Outline:
        party, plan = self.party, plan_of(self.party)
        is_running = party.status != "over" and not party.paused_at
        return {
            "code": party.code,
            "version": party.version,
            "title": party.title,
            "status": party.status,
            "heat": party.heat,
            "heats": plan.heats,
            "table_size": plan.table_size,
            "finalists": plan.finalists,
            "rules": party.rules,
            "guests": len(party.guests),
            "playing": sum(not table.done for table in party.tables) if is_playing(party) else 0,
            "next_at": heats.break_ends_at(party) if len(present(party)) >= 2 else None,
            "winners": party.winners,
            "locked": party.door.locked,
            "minutes": party.minutes or None,
            "ends_by": party.bell if party.bell and is_running else None,
            "paused": bool(party.paused_at),
            "early": party.early,
            "classroom": bool(party.classroom),
            "erasures": party.erasures,
        }

    def _tables(self) -> list[TableView]:
        party = self.party
        here = {guest.id for guest in party.guests}
        heat_winners = {
            guest.id
            for guest in party.guests
            for score in guest.scores[-1:]
            if (score.heat, score.place) == (party.heat, 1)
        }
        winners = heat_winners if party.status in ("heat", "break") else set(party.final[:1])
        return [
            {
                "code": table.code,
                "players": [one for one in table.players if one in here],
                "done": table.done,
                "winner": next((one for one in table.players if one in winners), None),
            }
            for table in party.tables
        ]

    @cached_property
    def lists(self) -> dict[str, Raw]:
        """`Lists`, encoded."""
        rows = [_standing(row, self._finalists) for row in self._standings]
        return {"tables": Raw(encode(self._tables())), "standings": Raw(encode(rows))}

    @cached_property
    def _short_lists(self) -> Lists:
        rows = [] if self.party.status == "gathering" else self._standings
        named = {*self._finalists, *self.party.winners}
        leaders = [row for at, row in enumerate(rows) if at < LEADERS or row.guest.id in named]
        tables = self._tables() if self.party.status == "final" else []
        return {"tables": tables, "standings": [_standing(row, self._finalists) for row in leaders]}

    def row_of(self, key: str) -> Row | None:
        return self._rows.get(key)

    def table_of(self, key: str) -> Table | None:
        row = self._rows.get(key)
        return self._table_of.get(row.guest.id) if row else None

    def on_device_of(self, key: str) -> Sequence[Guest]:
        """This guest too."""
        row = self._rows.get(key)
        return self._by_device.get(row.guest.device, (row.guest,)) if row else ()

    def _own(self, key: str) -> Own:
        row, table = self._rows[key], self.table_of(key)
        last: LastHeat | None = None
        for score in row.guest.scores[-1:]:
            last = {"heat": score.heat, "place": score.place or None, "points": score.points}
        code, done = (table.code, table.done) if table else (None, False)
        return {**_standing(row, self._finalists), "last": last, "table": code, "done": done}

    def caller(self, key: str) -> Caller:
        own = self._own(key) if key in self._rows else None
        return {
            "you": own["player"] if own else None,
            "table": own["table"] if own else None,
            "organiser": key == self.party.key,
            "own": own,
            "company": [self._own(guest.key) for guest in self.on_device_of(key) if guest.key != key],
        }

    def frame(self, key: str, is_organiser: bool, is_whole: bool, now: int) -> dict[str, object]:
        """A `PartyFrame`."""
        latest = self.party.guests[: -NEWEST - 1 : -1] if self.party.status == "gathering" else ()
        lists = self.lists if is_whole else self._short_lists
        newest = [guest.shown_name for guest in latest]
        frame = {"type": "party", "now": now, **self.outline, **self.caller(key), "newest": newest, **lists}
        return {**frame, "organiser": True, "would_win": self.would_win} if is_organiser else frame
