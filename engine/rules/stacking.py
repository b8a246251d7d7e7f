"""A numbered draw card answers a penalty, and the next player faces the sum."""

from collections.abc import Callable

from engine.book import Answers, Reply
from engine.choices import Rules
from engine.kinds import Kind
from engine.rules.rule import Rule

# Whether the second card goes on the first.
STACKS: dict[str, Callable[[Kind, Kind], bool]] = {
    "matching": lambda under, over: not under.wild and not over.wild and over.rank == under.rank,
    "same": lambda under, over: over.draws == under.draws,
    "all": lambda under, over: over.draws >= under.draws,
    "any": lambda under, over: True,
}


def _answers(rules: Rules) -> Answers:
    def stacks(under: Kind, over: Kind) -> bool:
        return bool(under.draws and over.draws) and STACKS[rules.stacking](under, over)

    return {"replies": [Reply(lambda kind: stacks(kind, kind), lambda on, _, kind: stacks(on.newest, kind))]}


RULE = Rule("stacking", ("off", *STACKS), "off", "penalties", _answers, example=("red-draw2", "green-draw2"))
