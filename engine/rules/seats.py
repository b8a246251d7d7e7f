"""How many may play."""

from engine.choices import MAX_SEATS, MIN_SEATS
from engine.rules.rule import Rule

RULE = Rule("seats", range(MIN_SEATS, MAX_SEATS + 1), 6, "table", changes_play=False)
