"""Each deck is a file of rows of kinds, with its editions' default rules."""

from engine.decks import classic, flip, knockout
from engine.kinds import Deck

DECKS: dict[tuple[str, str], Deck] = {
    (module.__name__.rpartition(".")[2], edition): deck
    for module in (classic, flip, knockout)
    for edition, deck in module.EDITIONS.items()
}
