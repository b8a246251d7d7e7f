"""The total that ends a game. With 0, every round is a game."""

from engine.rules.rule import Rule

RULE = Rule(
    "target_score",
    range(5001),
    0,
    "game",
    offered=(0, 2, 3, 5, 10, 100, 200, 300, 500, 1000, 2000, 5000),
    unit="points",
    changes_play=False,
)
