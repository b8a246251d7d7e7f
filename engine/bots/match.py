"""One round between bots, with no clock: UNO is always called, and whoever can jump in does."""

from collections.abc import Sequence
from random import Random

from engine.bots.memory import History
from engine.bots.turn import Bot, choose
from engine.choices import Rules
from engine.core.legality import legal
from engine.core.moves import apply
from engine.dealing import deal
from engine.state import MAX_ROUND_MOVES, Event, Game, Move
from engine.steps import next_seat, seats_in


def jump_in(game: Game, seat: int) -> Move | None:
    """A way for this seat to play out of turn, if it has one. A swap takes a rival's smallest hand."""
    book = game.rules.book
    if not book.out_of_turn or seat == game.turn:
        return None
    plays = [move for move in legal(game, seat) if move["type"] == "play"]

    def cost(move: Move) -> tuple[bool, bool, int]:
        target = move.get("target", seat)
        return "more" not in move, book.team_of(target) == book.team_of(seat), len(game.hands[target])

    return min(plays, key=cost, default=None)


def _next_move(game: Game, bots: Sequence[Bot], history: list[Event], rng: Random) -> tuple[int, Move]:
    for steps in range(1, len(seats_in(game))) if game.rules.book.out_of_turn else ():
        if move := jump_in(game, next_seat(game, steps)):
            return next_seat(game, steps), move
    return game.turn, choose(bots[game.turn], game, history, rng)


def play_out(bots: Sequence[Bot], rules: Rules, seed: int, number: int) -> tuple[int | None, int]:
    """Plays round `number` of a match. Returns the winner's index in `bots`, and the number of moves.

    The seats rotate, so bots whose indexes differ by `rules.teams` are always partners.
    """
    shift = number % len(bots)
    seated = [*bots[shift:], *bots[:shift]]
    game, events = deal(rules, len(bots), f"{Random(f'deal:{seed}:{number}').getrandbits(128):032x}")
    rng, history = Random(f"bots:{seed}:{number}"), History(events)
    for moves in range(1, MAX_ROUND_MOVES + 1):
        seat, move = _next_move(game, seated, history, rng)
        game, events = apply(game, {**move, "seat": seat, "uno": True})
        history += events
        if game.winner is not None:
            return (game.winner + shift) % len(bots), moves
    return None, MAX_ROUND_MOVES
