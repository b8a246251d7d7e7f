"""The tables for which the hard bot has a network."""

from functools import lru_cache

from engine.choices import Rules
from engine.rules import RULES, changes_in

# These change too little of what a move is worth to need other weights.
_MILD_RULES = {"catch_cards", "catch_seconds", "hand_size", "jump_in", "must_play", "opening", "play_drawn"}


@lru_cache(512)
def is_plain(rules: Rules) -> bool:
    return all(name in _MILD_RULES or not RULES[name].changes_play for name in changes_in(rules))
