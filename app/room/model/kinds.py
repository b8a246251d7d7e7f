"""The kinds of room. What each does differently is in app/room/kinds/."""

from app.room.model.members import Member
from app.room.model.value import Value


class Casual(Value, frozen=True, tag="casual"):
    pass


class CalendarEntry(Value, frozen=True):
    id: int
    begins: int
    revision: int = 0


class StandingTable(Value, frozen=True, tag="standing"):
    next_evening: int | None = None
    entry: CalendarEntry | None = None  # the latest: calendars still have it when the date is taken away


class PartyTable(Value, frozen=True, tag="party"):
    party: str
    heat: int
    number: int
    deals_by: int
    final: bool = False
    awaited: tuple[str, ...] = ()  # who has never come
    reserves: tuple[Member, ...] = ()
    closed: bool = False  # its one round is over, or will never be dealt
    gone: dict[str, int] = {}  # who was away when it closed, and since when
    party_version: int = 0  # which it has followed, if it has had to since it was made
    ends_by: int = 0  # at a party that must end in time
    resumed_at: int = 0
    classroom: bool = False
    edition: int = 0  # the party's


class Daily(Value, frozen=True, tag="daily"):
    day: str
    par: int
    seed: str
    turns: int = 0  # that the person has finished in the latest round
    practice: bool = False  # its maker had their first try in another room


class Practice(Value, frozen=True, tag="practice"):
    """Its one round goes on from a position of another room."""


Kind = Casual | StandingTable | PartyTable | Daily | Practice
