"""What a missed "UNO!" costs. With 0, nobody has to call."""

from engine.rules.rule import Rule

RULE = Rule(
    "catch_cards",
    (0, 2, 4, 6),
    2,
    "calling",
    lambda rules: {"catch_cards": rules.catch_cards},
    unit="cards",
    example=("red-1",),
)
