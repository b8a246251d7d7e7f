"""The engine beside RLCard's, and the hard bot late in a round beside early."""

import time
from collections import Counter
from random import Random

from rlcard.games.uno.game import UnoGame

from bench.speed.stage import Stage
from engine import apply, deal, legal, make_rules
from engine.bots import choose, hard
from engine.bots.memory import History

TURNS = 40


def _rlcard_seconds(steps: int, seed: int) -> float:
    rng, game, started = Random(seed), UnoGame(num_players=4), time.process_time()
    game.np_random.seed(seed)
    game.init_game()
    for _ in range(steps):
        if game.is_over():
            game.init_game()
        game.step(rng.choice(game.get_legal_actions()))
    return time.process_time() - started


def _lastcard_seconds(steps: int, seed: int) -> float:
    rng, rules, started = Random(seed), make_rules(), time.process_time()
    game = None
    for _ in range(steps):
        if game is None or game.phase == "over":
            game, _ = deal(rules, 4, f"{rng.getrandbits(128):032x}")
        # RLCard offers a draw only when nothing fits, so the same is asked of ours.
        moves = legal(game)
        game, _ = apply(game, rng.choice([move for move in moves if "card" in move] or moves))
    return time.process_time() - started


async def engine(stage: Stage) -> None:
    steps, ours, theirs = stage.sized(5000), 0.0, 0.0
    for seed in range(TURNS):
        ours += _lastcard_seconds(steps, seed)
        theirs += _rlcard_seconds(steps, seed)
    stage.figures["lastcard steps"].append(steps * TURNS / ours)
    stage.figures["rlcard steps"].append(steps * TURNS / theirs)


async def late_bot(stage: Stage) -> None:
    """In rounds where nobody goes out, with the history kept as a live room keeps it."""
    spent, rounds = Counter[int](), stage.sized(10)
    for seed in range(rounds):
        rng, (game, events) = Random(seed), deal(make_rules(), 4, f"{seed:032x}")
        history = History(events)
        for number in range(5000):
            started = time.process_time_ns()
            if not 100 <= number < 4900:
                choose(hard, game, history, rng)
            spent[number // 100] += time.process_time_ns() - started
            moves = legal(game)
            plays = [move for move in moves if "card" in move and len(game.hands[game.turn]) > 6]
            game, events = apply(game, rng.choice(plays or moves[-1:]))
            history += events
            if number == 4898:
                choose(hard, game, history, rng)  # a bot that plays along has read all this by now
    stage.figures["early bot"].append(spent[0] / rounds / 1e5)
    stage.figures["late bot"].append(spent[49] / rounds / 1e5)
