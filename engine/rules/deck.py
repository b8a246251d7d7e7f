"""Which cards are played with."""

from engine.decks import DECKS
from engine.rules.rule import Rule

RULE = Rule("deck", [*dict.fromkeys(deck for deck, _ in DECKS)], "classic", "game")
