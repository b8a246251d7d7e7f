"""Several cards of one number may be played in one turn."""

from engine.cards import Face
from engine.rules.rule import SWITCH, Rule


def _same_number(first: Face, second: Face) -> bool:
    return first.is_number and second.rank == first.rank


RULE = Rule(
    "multi_play", SWITCH, False, "cards", lambda rules: {"follows": _same_number}, example=("red-5", "blue-5")
)
