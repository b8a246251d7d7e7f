"""The game that everyone knows: 108 cards."""

from engine.decks.common import PRINTED_RULES, draw, numbers, reverse, skip, wild, wild_draw
from engine.kinds import Deck, Rows

_CARDS = Rows(
    *numbers("0", copies=1),
    *numbers("123456789", copies=2),
    skip(copies=2, points=20),
    reverse(copies=2, points=20),
    draw(2, copies=2, points=20),
    wild(copies=4, points=50),
    wild_draw(4, copies=4, points=50),
)

EDITIONS = {"standard": Deck({"light": _CARDS}), "official": Deck({"light": _CARDS}, PRINTED_RULES)}
