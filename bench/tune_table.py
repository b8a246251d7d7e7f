"""Trains the hard bot's network for the plain classic table, and rewrites engine/bots/table_weights.json.

    pip install -e '.[tune]'
    python -m bench.tune_table [--steps 8000] [--afresh]

It is a policy gradient. A second network, the critic, estimates the chance to win, which steadies it.
Its deals come from NumPy's generator, so the arena meets none of them.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np
from numba import njit

from bench.table_rounds import CRITIC_SIZE, Array, Lessons, play_rounds
from engine.bots import table
from engine.bots.outlook import SIZE
from scripts.environment import ROOT

UNITS, CRITIC_UNITS = 40, 48
ROUNDS_A_STEP = 384
EASY_SHARE = 0.75  # of the rounds; the others are against the normal bot
TRACE_DECAY = 0.75
MOST_ROWS = 100_000


class Network:
    """One layer of rectified units, which learns by Adam."""

    def __init__(self, inputs: Array, biases: Array, outputs: Array) -> None:
        self.parts = (inputs.astype("f4"), biases.astype("f4"), outputs.astype("f4"))
        self._means, self._squares = ([np.zeros_like(part) for part in self.parts] for _ in range(2))
        self._steps = 0

    @classmethod
    def at_random(cls, size: int, units: int, rng: np.random.Generator) -> "Network":
        inputs = rng.normal(0, size**-0.5, (units, size))
        return cls(inputs, 0.3 - inputs.sum(axis=1) / 2, np.resize([0.2, -0.2], units))

    def scores(self, rows: Array) -> Array:
        inputs, biases, outputs = self.parts
        self._rows, self._units = rows, np.maximum(rows @ inputs.T + biases, 0)
        return np.asarray(self._units @ outputs)

    def climb(self, slopes: Array, rate: float) -> None:
        """Moves each of the latest scores along its slope."""
        slopes, outputs = slopes.astype("f4"), self.parts[2]
        active = (self._units > 0) * slopes[:, None]
        gradients = (
            active.T @ self._rows * outputs[:, None],
            active.sum(axis=0) * outputs,
            slopes @ self._units,
        )
        self._steps += 1
        for part, mean, square, gradient in zip(
            self.parts, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient**2 - square)
            part += rate * mean / (np.sqrt(square / (1 - 0.995**self._steps)) + 1e-6)


@njit
def surprises(chances: Array, results: Array) -> Array:
    """How much better each choice turned out than the critic expected."""
    found, target = np.zeros_like(chances), 0.0
    for index in range(len(chances) - 1, -1, -1):
        if results[index] >= 0:
            target = results[index]
        found[index] = target - chances[index]
        target = TRACE_DECAY * target + (1 - TRACE_DECAY) * chances[index]
    return found


def learn(player: Network, critic: Network, lessons: Lessons, rate: float, curiosity: float) -> None:
    choices = lessons.filled[0]
    starts, sizes = lessons.starts[:choices], np.diff(lessons.starts[: choices + 1])
    chances = 1 / (1 + np.exp(-critic.scores(lessons.positions[:choices])))
    surprise = surprises(chances, lessons.results)
    critic.climb(surprise, 0.003)

    scores = player.scores(lessons.rows[: lessons.starts[choices]])
    scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
    scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes)
    odds = np.exp(scores)
    entropy = -np.add.reduceat(odds * scores, starts)
    slopes = -odds * (np.repeat(surprise + curiosity * entropy, sizes) + curiosity * scores)
    slopes[lessons.chosen[:choices]] += surprise
    player.climb(slopes, rate)


def save(player: Network, path: Path) -> None:
    inputs, biases, outputs = (part.astype(float).round(3).tolist() for part in player.parts)
    units = [*zip(outputs, biases, inputs, strict=True)]
    path.write_text(json.dumps(units).replace("], ", "],\n") + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the hard bot's network for the classic table.")
    parser.add_argument("--steps", type=int, default=8000, help=f"of {ROUNDS_A_STEP} rounds each")
    parser.add_argument("--rate", type=float, default=0.006, help="of learning at first; it falls to 0")
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=ROOT / "engine/bots/table_weights.json")
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    critic, player = Network.at_random(CRITIC_SIZE, CRITIC_UNITS, rng), Network.at_random(SIZE, UNITS, rng)
    if not arguments.afresh:
        outputs, biases, inputs = map(np.array, zip(*table.UNITS, strict=True))
        player = Network(inputs, biases, outputs)
    rows, positions = np.zeros((MOST_ROWS, SIZE), "f4"), np.zeros((MOST_ROWS, CRITIC_SIZE), "f4")
    starts, chosen, results = np.zeros((3, MOST_ROWS), int)
    lessons = Lessons(rows, starts, chosen, positions, results, np.zeros(1, int))
    for step in range(1, arguments.steps + 1):
        left, warm = 1 - step / arguments.steps, min(1, step / 200)  # the critic needs a start
        play_rounds(ROUNDS_A_STEP, rng.integers(2**31), 0, EASY_SHARE, player.parts, lessons, 1.0)
        learn(player, critic, lessons, arguments.rate * left * warm, 0.004 * left)
        if step % 500 == 0 or not left:
            won = play_rounds(20_000, rng.integers(2**31), 4, 1.0, player.parts, lessons, 0.0)
            print(
                f"step {step}, {time.process_time():.0f} s: won {won:.1%} against three easy bots", flush=True
            )
            save(player, arguments.output)


if __name__ == "__main__":
    main()
