"""How many cards are drawn in search of one that fits. 0 is no limit."""

from engine.rules.rule import Rule

RULE = Rule(
    "draw_limit", (1, 3, 0), 1, "turn", lambda rules: {"draw_limit": rules.draw_limit}, example=("green-3",)
)
