"""A party is one value. These classes are also its stored format: see documents.py before changing them."""

from hashlib import sha256
from typing import Literal

from msgspec.structs import replace
from typing_extensions import TypedDict

from app.room.model.door import Door
from app.room.model.members import NO_NAME, Avatar, Transfer
from app.room.model.value import Value
from engine.choices import MAX_SEATS

Status = Literal["gathering", "heat", "break", "final", "over"]

MIN_GUESTS, MAX_GUESTS = 4, 200
MAX_ON_A_DEVICE = 3  # they sit together, and the smallest table holds so many


class Range(TypedDict):
    least: int
    most: int
    usual: int


NUMBERS = {
    "table_size": Range(least=3, most=MAX_SEATS, usual=5),
    "heats": Range(least=1, most=10, usual=3),
    "finalists": Range(least=2, most=MAX_SEATS, usual=4),
}
MINUTES = Range(least=1, most=240, usual=20)


class Plan(Value, frozen=True):
    table_size: int
    heats: int
    finalists: int


class Score(Value, frozen=True, array_like=True):
    """What one heat brought a guest."""

    heat: int
    table: int
    place: int  # 0: they never came
    points: int
    leftover: int


class Guest(Value, frozen=True):
    id: str  # at their tables too
    name: str | None  # None once they are forgotten
    key: str  # the hash of the token; empty for a forgotten guest who stays in the standings
    lot: int  # settles a tie that nothing else does
    scores: tuple[Score, ...] = ()
    missing: bool = False  # gets no table until they ask for the party again
    asked_at: int = 0  # noted only while they are away from their table
    device: str = ""  # for those who share one, the id of its first guest
    relaxed: bool = False
    asks_relaxed: bool = False
    avatar: Avatar | None = None  # brought from a room; any other guest's id gives theirs

    @property
    def shown_name(self) -> str:
        return self.name or NO_NAME


class Table(Value, frozen=True):
    code: str
    players: tuple[str, ...]
    reserves: tuple[str, ...] = ()  # who may take the seat of a finalist who does not come
    done: bool = False  # its result is recorded, or no longer wanted
    unseated: tuple[str, ...] = ()  # who was removed from it, and has been let back into the party


class Backlog(Value, frozen=True):
    """Tables that have yet to follow a change of their guests. Any node that sees this finishes the work."""

    version: int  # of the party, before the latest such change
    codes: tuple[str, ...]


class Connected(Value, frozen=True):
    """The guests who have a socket on one node."""

    node: str
    since: int
    guests: tuple[str, ...]


class Party(Value, frozen=True):
    format: int
    kind: Literal["party"]
    code: str
    key: str  # the hash of the organiser's token
    seed: str  # secret: the tables' codes follow from it
    made_at: int
    rules: dict[str, str | int | bool]  # as chosen, with the party's clocks
    table_size: int  # these three are as chosen. With `minutes`, 0 leaves one to `schedule.plan_of`.
    heats: int
    finalists: int
    title: str = ""
    version: int = 1
    status: Status = "gathering"
    heat: int = 0  # the latest that has begun
    guests: tuple[Guest, ...] = ()
    joins: int = 0  # guests so far, so that an id is never used twice
    tables: tuple[Table, ...] = ()  # of the latest heat, or of the final
    laid: bool = True  # each of them has its room. Until then nobody is told of them.
    since: int = 0  # when this break began, or began again
    final: tuple[str, ...] = ()  # those who played it, best first
    winners: tuple[str, ...] = ()
    transfer: Transfer | None = None  # of the organiser's role
    door: Door = Door()
    removed: tuple[Guest, ...] = ()  # oldest first
    past_keys: tuple[str, ...] = ()  # shortened, of others who gave a name and may ask to be forgotten
    connected: tuple[Connected, ...] = ()
    backlog: Backlog | None = None
    erasures: int = 0  # so far. A page that sees it rise drops the names that it has kept.
    deleted: bool = False  # and its tables are being deleted
    minutes: int = 0  # 0: it takes as long as it takes
    classroom: str = ""  # the language of its made-up names
    edition: int = 0  # how often it has been played again
    plan: Plan | None = None  # once it is settled, or cut short
    bell: int = 0  # by when it must be over
    stage_ends: int = 0  # by when this heat must, or the final
    paused_at: int = 0
    early: bool = False  # it has ended without a final


def drawn(party: Party, *about: object) -> bytes:
    """Chance that every node agrees on."""
    seed = f"{party.seed}+{party.edition}" if party.edition else party.seed
    return sha256(":".join(map(str, (seed, *about))).encode()).digest()


def with_guests(party: Party, *changed: Guest) -> Party:
    by_id = {guest.id: guest for guest in changed}
    return replace(party, guests=tuple(by_id.get(guest.id, guest) for guest in party.guests))


def with_table(party: Party, number: int, table: Table) -> Party:
    """Tables count from 1."""
    return replace(party, tables=(*party.tables[: number - 1], table, *party.tables[number:]))


def is_playing(party: Party) -> bool:
    return party.status in ("heat", "final")
