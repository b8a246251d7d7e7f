"""The shuffle and the deal."""

from collections.abc import Sequence

from engine.cards import Cards
from engine.choices import MAX_HEAD_START, MAX_SEATS, MIN_SEATS, Rules
from engine.refusal import Refused
from engine.rules import check_deal
from engine.shuffle import shuffle
from engine.state import Event, Game

_SMALLEST_HAND = 2


def deal(
    rules: Rules, players: int, seed: str, first: int = 0, head_starts: Sequence[int] = ()
) -> tuple[Game, list[Event]]:
    """Starts a round. The same arguments always give the same cards."""
    if not MIN_SEATS <= players <= MAX_SEATS or not 0 <= first < players:
        raise Refused("bad_deal", f"A round needs {MIN_SEATS} to {MAX_SEATS} seats, and first among them.")
    if head_starts and (len(head_starts) != players or {*head_starts} - {*range(MAX_HEAD_START + 1)}):
        raise Refused("bad_deal", f"head_starts needs a number from 0 to {MAX_HEAD_START} for each seat.")
    check_deal(rules, players)
    book = rules.book
    sides = [shuffle(book.deck.faces(side), seed, number) for number, side in enumerate(book.deck.sides)]
    cards = sides[0] if len(sides) == 1 else tuple(map("/".join, zip(*sides, strict=True)))
    sizes = [max(_SMALLEST_HAND, book.hand_size - fewer) for fewer in head_starts or [0] * players]
    hands, draw = _deal_out(cards, sizes, first)
    events: list[Event] = [{"type": "dealt", "seat": first}]
    return book.opening(Game(rules, seed, hands, (), draw, turn=first, turns=1), events), events


def _deal_out(cards: Cards, sizes: list[int], first: int) -> tuple[tuple[Cards, ...], Cards]:
    """Every seat gets a card in the first laps. Then the deal passes over those that have their number."""
    seats, laps = len(sizes), min(sizes)
    dealt = cards[: -seats * laps - 1 : -1]
    hands, pile = [dealt[(seat - first) % seats :: seats] for seat in range(seats)], cards[: -len(dealt)]
    for lap in range(laps, max(sizes)):
        for seat in (*range(first, seats), *range(first)):
            if lap < sizes[seat]:
                hands[seat], pile = hands[seat] + pile[-1:], pile[:-1]
    return tuple(hands), pile
