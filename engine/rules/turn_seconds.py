"""How long a turn may take. 0 is no clock."""

from engine.rules.rule import Rule

RULE = Rule(
    "turn_seconds",
    (0, *range(5, 601)),
    45,
    "table",
    offered=(0, 5, 10, 15, 30, 45, 60, 120, 300, 600),
    unit="seconds",
    changes_play=False,
)
