"""How long a missed "UNO!" can be caught."""

from engine.rules.rule import Rule

RULE = Rule(
    "catch_seconds",
    range(2, 11),
    4,
    "calling",
    lambda rules: {"catch_ms": rules.catch_seconds * 1000},
    unit="seconds",
)
