"""Whoever holds or draws a card that fits must play."""

from engine.rules.rule import SWITCH, Rule

RULE = Rule(
    "must_play",
    SWITCH,
    False,
    "turn",
    lambda rules: {"must_play": True, "must_play_drawn": True},
    example=("yellow-5",),
)
