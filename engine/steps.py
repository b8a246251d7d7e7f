"""The small steps that moves and card effects are made of. Only this file knows the ring."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.cards import FACES, Cards, Face
from engine.shuffle import shuffle
from engine.state import Event, Game, Penalty


def top_face(game: Game) -> Face | None:
    return FACES[game.side][game.discard[-1]] if game.discard else None


def seats_in(game: Game) -> list[int]:
    return [seat for seat in range(len(game.hands)) if seat not in game.out]


def seat_after(game: Game, seat: int, steps: int = 1) -> int:
    """Counts only the seats that are still in. `seat` itself may be out."""
    size = len(game.hands)
    if not game.out or len(game.out) == size:
        return (seat + steps * game.direction) % size
    way = game.direction if steps > 0 else -game.direction
    for _ in range(abs(steps)):
        while (seat := (seat + way) % size) in game.out:
            pass
    return seat


def next_seat(game: Game, steps: int = 1) -> int:
    if game.out:
        return seat_after(game, game.turn, steps)
    return (game.turn + steps * game.direction) % len(game.hands)


def begin_turn(game: Game, seat: int) -> Game:
    return replace(game, turn=seat, turns=game.turns + 1, phase="play", blocked=False, pending=None)


def with_hand(game: Game, seat: int, hand: Cards) -> tuple[Cards, ...]:
    hands = list(game.hands)
    hands[seat] = hand
    return tuple(hands)


def end_exposure(game: Game, *seats: int) -> Game:
    if not game.exposed:
        return game
    return replace(game, exposed=tuple(entry for entry in game.exposed if entry[0] not in seats))


def can_draw(game: Game) -> bool:
    return bool(game.draw or game.aside) or len(game.discard) > 1


def take(
    game: Game,
    seat: int,
    limit: int,
    why: str,
    events: list[Event],
    until: Callable[[Face], bool] | None = None,
) -> Game:
    """Draws `limit` cards (0: no limit), but stops at a face that `until` accepts, or when none is left."""
    if seat in game.out:
        return game
    faces, draw, hand = FACES[game.side], game.draw, game.hands[seat]
    held, too_many = len(hand), game.rules.book.hand_limit
    while not limit or len(hand) - held < limit:
        if not draw:
            if not (rest := game.discard[:-1] + game.aside):
                break
            draw = shuffle(rest, game.seed, game.shuffles)
            game = replace(game, discard=game.discard[-1:], aside=(), shuffles=game.shuffles + 1)
            events.append({"type": "reshuffled"})
        hand, draw = hand + draw[-1:], draw[:-1]
        if (until and until(faces[hand[-1]])) or 0 < too_many <= len(hand):
            break
    events.append({"type": "drew", "seat": seat, "count": len(hand) - held, "why": why})
    if len(hand) == held:
        return game
    if 0 < too_many <= len(hand):
        events.append({"type": "knocked_out", "seat": seat})
        game = replace(game, out=(*game.out, seat), knocked=(*game.knocked, seat), aside=game.aside + hand)
        hand = ()
    return end_exposure(replace(game, draw=draw, hands=with_hand(game, seat, hand)), seat)


def take_penalty(game: Game, seat: int, penalty: Penalty, events: list[Event]) -> Game:
    until = None if penalty.count else lambda face: face.color == game.color
    return take(game, seat, penalty.count, "penalty", events, until)


def swap_hands(game: Game, one: int, other: int, events: list[Event]) -> Game:
    hands = list(game.hands)
    hands[one], hands[other] = hands[other], hands[one]
    events.append({"type": "swapped", "seat": one, "target": other})
    return end_exposure(replace(game, hands=tuple(hands)), one, other)
