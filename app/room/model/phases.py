"""A room is in its lobby, in a round, or between two. What belongs to a phase ends with it."""

from app.room.model.results import Result
from app.room.model.story import Story
from app.room.model.value import Groups, Value
from engine import Game


class Paused(Value, frozen=True, tag="paused"):
    by: str


class Leftover(Value, frozen=True, tag="leftover"):
    """An earlier evening's game waits for those present to choose."""


class Deserted(Value, frozen=True, tag="deserted"):
    """Nobody is connected."""


Halt = Paused | Leftover  # it lasts until a player says otherwise


class Running(Value, frozen=True, tag="run", array_like=True):
    since: int
    turn_ends: int | None = None
    round_ends: int | None = None
    turn_began: int = 0  # of a turn that has no clock
    held: bool = False  # the only person is reading, so the turn and the bots wait
    heard_at: int = 0  # when the last screen reader will have told the newest move


class Stopped(Value, frozen=True, tag="stop", array_like=True):
    since: int
    why: Halt | Deserted
    turn_left: int | None = None
    round_left: int | None = None


class Deal(Value, frozen=True):
    """The part of a round that no move changes."""

    number: int
    seats: tuple[str, ...]  # member ids
    first: int
    at: int  # what the record's times count from
    logged_at: int = 0  # after a stall, the time in the record that no later move may fall below
    queue: tuple[str, ...] = ()  # if someone is on the bench: everyone, by their claim to a seat at this deal
    pauses: tuple[str, ...] = ()  # who has paused since it, once for each time


class Tally(Value, frozen=True, array_like=True):
    """What the round's result will need, and the position does not show."""

    unmoved: tuple[int, ...] = ()  # seats whose own player has made no move
    stood_in: tuple[int, ...] = ()  # those of them for which a stand-in has
    catches: Groups = ()
    story: Story | None = None  # None unless it was followed from the deal


class Contest(Value, frozen=True, array_like=True):
    """What tells a race that was lost from a mistake."""

    closed_at: int = 0  # when a move last ended an exposure
    moved_in: int = 0  # with jump-in: the version of the last move that was no call


class Hurry(Value, frozen=True):
    """Unless the host answers in time, the role is lent to who asked."""

    by: str
    until: int


class Wait(Value, frozen=True):
    """The wait for the next deal."""

    since: int  # or since the host was last heard from, or someone came
    ready: tuple[str, ...] = ()
    deals_at: int | None = None
    halt: Halt | None = None
    hurry: Hurry | None = None


class Lobby(Value, frozen=True, tag="lobby", array_like=True):
    wait: Wait


class Playing(Value, frozen=True):
    deal: Deal
    game: Game
    moves: int
    clocks: Running | Stopped
    tally: Tally = Tally()
    skipped: bool = False  # no person is left in the round, and someone asked for its end
    contest: Contest = Contest()


class Between(Value, frozen=True):
    deal: Deal
    game: Game
    moves: int
    result: Result
    wait: Wait


Phase = Lobby | Playing | Between
