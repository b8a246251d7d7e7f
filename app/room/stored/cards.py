"""A game as it is stored: a letter for each card, and only the rules that differ from the defaults."""

from functools import cache, lru_cache
from itertools import product
from operator import itemgetter

from msgspec.structs import astuple

from app.room.stored.formats import Unknown
from engine import Game, Refused, Rules, make_rules
from engine.cards import Cards
from engine.kinds import Deck
from engine.rules import changes_in

_FIRST_LETTER = ord("#")
_SELDOM = 7  # a game's last fields, which are left out while they have their defaults
_UNUSED = Game.__struct_defaults__[-_SELDOM:]

_Pile = str | Cards  # a letter for each card, or else their names
ChosenRules = dict[str, str | int | bool]


class StoredGame(Game, frozen=True):
    rules: ChosenRules | None  # type: ignore[assignment] # None: those of the room
    hands: tuple[_Pile, ...]  # type: ignore[assignment]
    discard: _Pile  # type: ignore[assignment]
    draw: _Pile  # type: ignore[assignment]


class GameArray(StoredGame, frozen=True, array_like=True):
    """Without the names of its fields, since each move stores it."""


@cache
def _letters(deck: Deck) -> tuple[dict[str, str], dict[str, str]]:
    """Each card's letter, and the card for a letter or a name. The letters' order is a stored format."""
    cards = map("/".join, product(*(sorted({*deck.faces(side)}) for side in deck.sides)))
    letters = {card: chr(number) for number, card in enumerate(cards, _FIRST_LETTER)}
    return letters, {letter: card for card, letter in letters.items()} | {card: card for card in letters}


def rules_from(chosen: ChosenRules) -> Rules:
    return _rules(*chosen.items())


@lru_cache(512)
def _rules(*chosen: tuple[str, object]) -> Rules:
    try:
        return make_rules(dict(chosen))
    except Refused as refusal:
        raise Unknown(refusal) from None


def packed(game: Game, room_rules: Rules) -> tuple[object, ...]:
    """It reads back as a `GameArray`."""
    fields = astuple(game)
    rules, seed, hands, discard, draw, *rest = fields[:-_SELDOM] if fields[-_SELDOM:] == _UNUSED else fields
    letters, chosen = _letters(rules.book.deck)[0], None if rules is room_rules else changes_in(rules)
    try:
        *hands, discard, draw = [
            "".join(itemgetter(*pile)(letters)) if pile else "" for pile in (*hands, discard, draw)
        ]
    except KeyError:  # a made-up position keeps its cards' names
        return chosen, *fields[1:]
    return chosen, seed, hands, discard, draw, *rest


def unpacked(stored: StoredGame, room_rules: Rules, seats: int) -> Game:
    chosen, seed, hands, discard, draw, *rest = astuple(stored)
    rules = room_rules if chosen is None else rules_from(chosen)
    if len(hands) != seats or not 0 <= stored.turn < seats:
        raise ValueError("the players do not match the hands")
    if stored.side not in rules.book.deck.sides:
        raise ValueError("the deck has no such side")
    card_of = _letters(rules.book.deck)[1].__getitem__
    try:
        *hands, discard, draw, _ = [
            tuple(map(card_of, pile)) for pile in (*hands, discard, draw, stored.aside)
        ]
    except KeyError as error:
        raise Unknown(f"the card {error}") from None
    return Game(rules, seed, tuple(hands), discard, draw, *rest)
