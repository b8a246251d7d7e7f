"""A game as it is stored: a letter for each card, and only the rules that differ from the defaults."""

from functools import cache, lru_cache
from itertools import product
from operator import itemgetter

from msgspec.structs import astuple, replace

from app.room.stored.formats import Unknown
from engine import Game, Refused, Rules, make_rules
from engine.cards import Cards
from engine.kinds import Deck
from engine.rules import changes_in

_FIRST_LETTER = ord("#")

_Pile = str | Cards  # a letter for each card, or else their names
ChosenRules = dict[str, str | int | bool]


class StoredGame(Game, frozen=True):
    rules: ChosenRules | None  # type: ignore[assignment] # None: those of the room
    hands: tuple[_Pile, ...]  # type: ignore[assignment]
    discard: _Pile  # type: ignore[assignment]
    draw: _Pile  # type: ignore[assignment]


@cache
def _letters(deck: Deck) -> tuple[dict[str, str], dict[str, str]]:
    """Each card's letter, and the way back. Their order, which follows from the deck, is a stored format."""
    cards = map("/".join, product(*(sorted({*deck.faces(side)}) for side in deck.sides)))
    letters = {card: chr(number) for number, card in enumerate(cards, _FIRST_LETTER)}
    return letters, {letter: card for card, letter in letters.items()}


def rules_from(chosen: ChosenRules) -> Rules:
    return _rules(*chosen.items())


@lru_cache(512)
def _rules(*chosen: tuple[str, object]) -> Rules:
    try:
        return make_rules(dict(chosen))
    except Refused as refusal:
        raise Unknown(refusal) from None


def packed(game: Game, room_rules: Rules) -> Game:
    """It encodes as a `StoredGame`."""
    rules = None if game.rules is room_rules else changes_in(game.rules)
    letters = _letters(game.rules.book.deck)[0]
    try:
        *hands, discard, draw = [
            "".join(itemgetter(*pile)(letters)) if pile else ""
            for pile in (*game.hands, game.discard, game.draw)
        ]
    except KeyError:  # a made-up position
        return replace(game, rules=rules)
    return replace(game, rules=rules, hands=hands, discard=discard, draw=draw)


def unpacked(stored: StoredGame, room_rules: Rules, seats: int) -> Game:
    rules = room_rules if stored.rules is None else rules_from(stored.rules)
    letters, cards = _letters(rules.book.deck)
    if len(stored.hands) != seats or stored.turn not in range(seats):
        raise ValueError("the players do not match the hands")
    if stored.side not in rules.book.deck.sides:
        raise ValueError("the deck has no such side")

    def unpack(pile: _Pile) -> Cards:
        try:
            if isinstance(pile, str):
                return tuple(map(cards.__getitem__, pile))
            return tuple([cards[letters[card]] for card in pile])
        except KeyError as error:
            raise Unknown(f"the card {error}") from None

    *hands, discard, draw, aside = map(unpack, (*stored.hands, stored.discard, stored.draw, stored.aside))
    whole = replace(stored, rules=rules, hands=tuple(hands), discard=discard, draw=draw, aside=aside)
    return Game(*astuple(whole))
