"""How a rule is declared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.book import Answers
from engine.choices import Rules
from engine.refusal import Refused

Value = str | int | bool
Group = Literal["game", "turn", "penalties", "cards", "calling", "ending", "table"]
SWITCH = (False, True)


class Clash(NamedTuple):
    """A mix that is refused: every field in `when` has one of the values beside it."""

    why: str
    when: Mapping[str, Sequence[Value]]
    message: str


@dataclass(frozen=True)
class Rule:
    name: str
    values: Sequence[Value]
    default: Value
    group: Group
    # Asked once for each `Rules` value, and not at all while the rule is false, 0 or "off".
    answers: Callable[[Rules], Answers] | None = None
    offered: Sequence[Value] = ()  # the values that a lobby lists, where not all of them
    unit: Literal["cards", "points", "seconds", "minutes"] | None = None
    example: Sequence[str] = ()  # faces that illustrate it
    clashes: Sequence[Clash] = ()
    implies: Mapping[Value, Mapping[str, Value]] = field(default_factory=dict)  # other rules' defaults
    refuses_deal: Callable[[Rules, int], Refused | None] | None = None  # given the number of players
    changes_play: bool = True  # False: a replay comes out the same whatever its value

    def in_words(self) -> str:
        if len(self.values) < 7:
            return " or ".join(str(value).lower() for value in self.values)
        first, second, *_, last = self.values
        if isinstance(first, int) and second != first + 1:
            return f"{first} or a whole number from {second} to {last}"
        return f"a whole number from {first} to {last}"
