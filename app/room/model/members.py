"""A member is a person, a bot, or one of those who has left."""

from typing import Literal

from msgspec import field

from app.room.model.value import Value

Level = Literal["easy", "normal", "hard"]
Avatar = Literal[
    "fox", "owl", "cat", "frog", "bear", "fish", "bee", "rabbit", "pig", "chick", "whale", "mouse"
]

NO_NAME = "…"  # is shown for someone who asked to be forgotten


class Online(Value, frozen=True, tag="online"):
    """The socket that holds the seat. A later socket always has a higher `since`."""

    node: str
    since: int


class Away(Value, frozen=True, tag="away"):
    """They may be back in a moment."""

    since: int
    never_came: bool = False  # they have joined, and no socket of theirs has opened


class CutOff(Value, frozen=True, tag="cut_off"):
    """Away only because their node fell silent."""

    since: int


class Absent(Value, frozen=True, tag="absent"):
    """Not waited for, and not dealt in."""


Where = Online | Away | CutOff | Absent


class InPerson(Value, frozen=True, tag="in_person"):
    timeouts: int = 0  # turns in a row that the clock finished


class StandIn(Value, frozen=True, tag="stand_in"):
    asked: bool = False  # then a mere reconnect does not end it


IN_PERSON = InPerson()


class Transfer(Value, frozen=True):
    """An offer to move a seat or a role to whoever brings the secret with this hash."""

    key: str
    until: int
    by_host: bool


class Line(Value, frozen=True, array_like=True):
    """The way to a person's screen, as last measured."""

    lag: int = 0  # there and back, in milliseconds
    is_poor: bool = False


NO_LAG = Line()


class Person(Value, frozen=True, tag="person"):
    key: str  # the hash of the token
    where: Where
    plays: InPerson | StandIn = IN_PERSON
    device: str = ""  # the same for those who share one
    known: bool = False  # has played with the host, or with someone who is known, and so may vouch
    transfer: Transfer | None = None
    line: Line = NO_LAG


class Bot(Value, frozen=True, tag="bot"):
    level: Level


class Left(Value, frozen=True, tag="left"):
    key: str = ""  # with which they come back as who they were, or ask to be forgotten
    went_freely: bool = field(default=False, name="may_return")  # or else they were removed
    known: bool = False
    ack: int = 0
    level: Level | None = None  # if it was a bot
    transfer: Transfer | None = None  # of their seat, to a new person


class Options(Value, frozen=True):
    sitting_out: bool = False
    head_start: int = 0
    relaxed: bool = False


class Feats(Value, frozen=True, array_like=True):
    rounds: int = 0
    rounds_won: int = 0
    streak: int = 0
    best_streak: int = 0
    biggest_round: int = 0
    catches: int = 0
    caught: int = 0
    wins: int = 0  # of matches


class Member(Value, frozen=True):
    id: str
    name: str | None  # None once they are forgotten
    avatar: Avatar
    who: Person | Bot | Left
    options: Options = Options()
    feats: Feats = Feats()
    was_dealt_in: bool = False  # so a record may need their name
    earlier_ids: tuple[str, ...] = ()  # of former members who were this person too

    @property
    def shown_name(self) -> str:
        return self.name or NO_NAME

    @property
    def person(self) -> Person:
        """For a member who is known to be one."""
        assert isinstance(self.who, Person)
        return self.who

    @property
    def key(self) -> str:
        """Empty unless a token opens this seat."""
        return self.who.key if isinstance(self.who, Person) else ""

    @property
    def where(self) -> Where | None:
        return self.who.where if isinstance(self.who, Person) else None

    @property
    def socket(self) -> Online | None:
        who = self.who
        return who.where if isinstance(who, Person) and isinstance(who.where, Online) else None

    @property
    def line(self) -> Line:
        who = self.who
        return who.line if isinstance(who, Person) and isinstance(who.where, Online) else NO_LAG

    @property
    def lag(self) -> int:
        return self.line.lag

    @property
    def level(self) -> Level | None:
        return None if isinstance(self.who, Person) else self.who.level

    @property
    def has_left(self) -> bool:
        return isinstance(self.who, Left)

    @property
    def was_removed(self) -> bool:
        return isinstance(self.who, Left) and not self.who.went_freely

    @property
    def is_known(self) -> bool:
        return not isinstance(self.who, Bot) and self.who.known

    @property
    def plays_in_person(self) -> bool:
        return isinstance(self.who, Person) and isinstance(self.who.plays, InPerson)

    @property
    def has_stand_in(self) -> bool:
        return not (self.plays_in_person or self.level)
