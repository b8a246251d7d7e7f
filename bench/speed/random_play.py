"""Random play through the engine's released API. As a program it times whichever engine is on its path."""

import sys
import time
from random import Random

from engine import apply, deal, legal, make_rules


def seconds_for(steps: int, seed: int) -> float:
    rng, rules, started = Random(seed), make_rules(), time.process_time()
    game = None
    for _ in range(steps):
        if game is None or game.phase == "over":
            game, _ = deal(rules, 4, f"{rng.getrandbits(128):032x}")
        # RLCard offers a draw only when nothing fits, so the same is asked of ours.
        moves = legal(game)
        game, _ = apply(game, rng.choice([move for move in moves if "card" in move] or moves))
    return time.process_time() - started


if __name__ == "__main__":
    for line in sys.stdin:
        print(seconds_for(*map(int, line.split())), flush=True)
