"""How long a round may take. The room keeps that clock, and then the lightest hand wins."""

from engine.rules.rule import Rule

RULE = Rule(
    "round_minutes",
    range(61),
    0,
    "ending",
    offered=(0, 1, 2, 3, 5, 10, 15, 20, 30, 60),
    unit="minutes",
    changes_play=False,
)
