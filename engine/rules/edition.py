"""Standard is Lastcard's own. Official follows the printed rules."""

from engine.decks import DECKS
from engine.rules.rule import Rule

RULE = Rule("edition", [*dict.fromkeys(edition for _, edition in DECKS)], "standard", "game")
