"""The engine beside RLCard's and release 1.0's, and the hard bot late in a round beside early."""

import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rlcard.games.uno.game import UnoGame

from bench import released
from bench.speed import random_play
from bench.speed.stage import Stage
from engine import apply, deal, legal, make_rules
from engine.bots import choose, hard
from engine.bots.memory import History
from scripts.environment import ROOT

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


@contextmanager
def _engine_in(folder: Path) -> Iterator[Callable[[int, int], float]]:
    command, env = [sys.executable, "-P", random_play.__file__], {**os.environ, "PYTHONPATH": str(folder)}
    with subprocess.Popen(
        command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def seconds_for(steps: int, seed: int) -> float:
            assert child.stdout
            print(steps, seed, file=child.stdin, flush=True)
            return float(child.stdout.readline())

        yield seconds_for


async def engine(stage: Stage) -> None:
    steps, seconds = stage.sized(5000), {"lastcard": 0.0, "released": 0.0, "rlcard": 0.0}
    with (
        TemporaryDirectory() as folder,
        _engine_in(ROOT) as ours,
        _engine_in(released.unpack(Path(folder))) as old,
    ):
        for seed in range(TURNS):
            for name, seconds_for in zip(seconds, (ours, old, _rlcard_seconds), strict=True):
                seconds[name] += seconds_for(steps, seed)
    for name, spent in seconds.items():
        stage.figures[f"{name} steps"].append(steps * TURNS / spent)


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
