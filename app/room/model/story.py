"""The moments of a round that its ending tells of. A `step` counts as in the round's replay."""

from typing import Literal

from app.room.model.value import Value

AwardName = Literal["revenge", "comeback", "biggest_hit", "quickest_catch", "so_close"]


class Blow(Value, frozen=True, array_like=True):
    """A penalty of `value` cards that was taken, or a catch after `value` milliseconds."""

    by: str
    target: str
    value: int
    step: int


class Peak(Value, frozen=True, array_like=True):
    """The most cards that someone has held, and when they first did."""

    cards: int
    step: int


class Story(Value, frozen=True, array_like=True):
    hits: tuple[Blow, ...] = ()
    peaks: dict[str, Peak] = {}  # only those that would make a comeback
    quickest_catch: Blow | None = None
    spun_by: str = ""  # who played the latest roulette


class Award(Value, frozen=True):
    award: AwardName
    player: str
    value: int
    step: int
    target: str | None = None


class Hits(Value, frozen=True, array_like=True):
    """All that one player did to another."""

    by: str
    target: str
    times: int
    cards: int
