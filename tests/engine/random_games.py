"""Seeded games under random rules, for the property tests."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from engine import Refused, apply, deal, legal, make_rules
from engine.rules import RULES, check_deal


def random_rules(rng, players=2):
    """Drawn from the declarations, so a new rule is covered without being listed. Any mix that is allowed."""
    while True:
        chosen = {
            name: rng.choice(rule.values)
            for name, rule in RULES.items()
            if rule.group == "game" or (name not in ("seats", "turn_seconds") and rng.random() < 0.6)
        }
        with suppress(Refused):
            check_deal(make_rules(chosen), players)
            return chosen


def random_game(seed, moves=150):
    """Yields each position, with the events that led to it."""
    rng = Random(seed)
    players = 2 + seed % 9
    rules, head_starts = (
        make_rules(random_rules(rng, players)),
        rng.choices(range(4), [9, 1, 1, 1], k=players),
    )
    game, events = deal(rules, players, f"{seed:032x}", rng.randrange(players), head_starts)
    for _ in range(moves):
        yield game, events
        if game.phase == "over":
            return
        at = game.at + rng.choice([0, 700, 2500])
        offered = [
            {**move, "seat": seat, "at": at} for seat in range(players) for move in legal(game, seat, at)
        ]
        eager = [move for move in offered if move["type"] != "draw"]
        game, events = apply(game, rng.choice(eager if eager and rng.random() < 0.8 else offered))


def may_see(game, seat, other):
    teams, shown = game.rules.teams, game.rules.open_hands
    is_partner = bool(teams) and seat is not None and seat % teams == other % teams
    return seat == other or shown == "all" or (shown == "partners" and is_partner)


def with_other_hidden_cards(game, seat, rng):
    """Deals out again every face that this seat cannot see. A spectator is `None`."""
    piles = [
        [card.split("/") for card in pile] for pile in (*game.hands, game.draw, game.discard, game.aside)
    ]
    *hands, draw, discard, aside = piles
    up = 0 if game.side == "light" else -1
    closed = [card for other, hand in enumerate(hands) if not may_see(game, seat, other) for card in hand]
    hidden = {up: draw + aside + closed}
    if len(game.rules.book.deck.sides) == 2:
        own = [card for hand in hands for card in hand] if seat is None else hands[seat]
        hidden[-1 - up] = draw[:-1] + discard + aside + own
    for half, cards in hidden.items():
        faces = [card[half] for card in cards]
        rng.shuffle(faces)
        for card, face in zip(cards, faces, strict=True):
            card[half] = face
    *hands, draw, discard, aside = (tuple(map("/".join, pile)) for pile in piles)
    pending = game.pending
    if pending and pending.bluff is not None:
        pending = replace(pending, bluff=not pending.bluff)
    return replace(game, hands=tuple(hands), draw=draw, discard=discard, aside=aside, pending=pending)
