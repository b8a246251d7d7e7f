"""Which cards a player may go out on."""

from engine.book import Answers, Attempt, Bar
from engine.choices import Rules
from engine.rules.rule import Rule


def _is_last(attempt: Attempt) -> bool:
    return attempt.kind.is_last(attempt.face, attempt.hand)


_BARS = {
    "no_wild": Bar(
        lambda attempt: attempt.kind.wild and _is_last(attempt),
        "no_wild_finish",
        "By these rules a wild cannot be the last card.",
    ),
    "number": Bar(
        lambda attempt: not attempt.face.is_number and _is_last(attempt),
        "number_finish",
        "By these rules the last card must be a number.",
    ),
}


def _answers(rules: Rules) -> Answers:
    return {"bars": [_BARS[rules.finish]]} if rules.finish in _BARS else {}


RULE = Rule("finish", ("any", *_BARS), "any", "ending", _answers, example=("green-1",))
