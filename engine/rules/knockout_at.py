"""Whoever takes a card and then holds this many is out of the round."""

from engine.rules.rule import Clash, Rule

RULE = Rule(
    "knockout_at",
    (0, *range(20, 51)),
    0,
    "ending",
    lambda rules: {"hand_limit": rules.knockout_at},
    offered=(0, 20, 25, 30, 40, 50),
    unit="cards",
    clashes=[
        Clash(
            "knockout_needs_limit",
            {"knockout_at": [0], "deck": ["knockout"]},
            "The knockout deck needs a knockout_at above 0, or its rounds would hardly end.",
        )
    ],
)
