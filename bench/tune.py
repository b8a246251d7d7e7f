"""Tunes the hard bot's weights by natural policy gradient, and rewrites engine/bots/weights.json.

    python -m bench.tune [--steps 40] [--rounds 6000] [--styles classic-duel,...]

It starts from the weights that are there. Its seeds are negative, so no arena run with a seed from 0 up
meets a deal that it has seen.
"""

import argparse
import json
import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine import Move, Refused, Rules, make_rules
from engine.bots import Bot, Turn, easy, normal
from engine.bots.features import Describer
from engine.bots.hard import GUESSES, WEIGHTS, candidates, forced_move
from engine.bots.match import play_out
from engine.rules import RULES
from scripts.environment import ROOT

Array = NDArray[np.float64]
Weights = Mapping[str, Sequence[float]]

STYLES = (*(f"{deck}-{size}" for deck in RULES["deck"].values for size in ("duel", "table")), "classic-teams")
SITUATIONS = 5
TRACE_DECAY = 0.85
CHUNK = 500
USUAL_SHARE = 0.6  # of the rounds; the others have house rules, drawn from the declarations


class Learner:
    """Plays by a softmax over the weights, and keeps what each choice says about them."""

    def __init__(self, names: list[str], matrix: Array) -> None:
        self.index = {name: column for column, name in enumerate(names)}
        self.matrix = matrix
        self.gradients: list[Array] = []
        self.positions: list[list[float]] = []
        self.unknown: set[str] = set()

    def __call__(self, turn: Turn) -> Move:
        if move := forced_move(turn):
            return move
        describer = Describer(turn)
        legal = candidates(describer)
        rows = np.zeros((len(legal), len(self.index)))
        for row, move in zip(rows, legal, strict=True):
            for name, value in describer.describe(move).items():
                if name in self.index:
                    row[self.index[name]] = value
                else:
                    self.unknown.add(name)
        situation = np.array(describer.situation())
        scores = rows @ (self.matrix @ situation)
        odds = np.exp(scores - scores.max())
        odds /= odds.sum()
        choice = turn.rng.choices(range(len(legal)), odds.tolist())[0]
        self.gradients.append(np.outer(rows[choice] - odds @ rows, situation).ravel())
        self.positions.append(position(describer))
        return legal[choice]


def position(describer: Describer) -> list[float]:
    """What the estimate of the chance to win is fitted on. It only steadies the gradient."""
    hand, counts = describer.hand, describer.counts
    mine, theirs = len(hand), counts[describer.leader]
    wilds = sum(face.color is None for face in hand)
    draws = sum(face.rank.startswith("draw") for face in hand)
    actions = sum(not face.is_number for face in hand)
    lead = (theirs - mine) / (theirs + mine)
    shares = [
        count / size for count in (wilds, wilds > 0, draws, actions) for size in (1, mine, mine + theirs)
    ]
    rivals = sum(1 / counts[seat] for seat in describer.rivals)
    sizes = [1 / mine, 1 / theirs, math.log(mine), math.log(theirs), mine, theirs]
    partners = sum(1 / counts[seat] for seat in describer.partners)
    pending = describer.view["pending"]["count"] if describer.view["pending"] else 0
    return [1, lead, lead**3, *sizes, rivals, partners, pending, *shares]


def training_rules(deck: str, size: str, rng: Random) -> Rules:
    fixed = {"deck": deck, "teams": 2 if size == "teams" else 0}
    if rng.random() < USUAL_SHARE:
        return make_rules(fixed)
    house = [
        rule for rule in RULES.values() if rule.group in ("penalties", "cards") or rule.name == "edition"
    ]
    while True:
        with suppress(Refused):
            return make_rules({rule.name: rng.choice(rule.values) for rule in house} | fixed)


def _guess(name: str) -> tuple[float, ...]:
    return (*GUESSES.get(name, ()), *[0.0] * SITUATIONS)[:SITUATIONS]


def play_chunk(style: str, weights: Weights, seed: int) -> tuple[Array, Array, int, set[str]]:
    """Returns the Fisher matrix, the gradient, the wins and any features that have no weight yet."""
    rng, (deck, size) = Random(seed), style.split("-")
    names, matrix = list(weights), np.array(list(weights.values()))
    learner, twin = Learner(names, matrix), Learner(names, matrix)
    ends: dict[int, float] = {}
    results: list[float] = []
    rivals: list[Bot] = [easy, normal, twin]
    wins = 0
    for number in range(CHUNK):
        rival = rng.choices(rivals, [5, 4, 1])[0]
        bots = [learner] + [rival] * (1 if size == "duel" else rng.choice([2, 3, 3, 3, 4]))
        if size == "teams":
            bots = [learner, rival, twin, rival]
        rules = training_rules(deck, size, rng)
        winner, _ = play_out(bots, rules, seed, number)
        won = winner is not None and rules.book.team_of(winner) == 0
        wins += won
        ends[len(learner.positions) - 1] = won
        results += [won] * (len(learner.positions) - len(results))
    positions, gradients = np.array(learner.positions), np.array(learner.gradients)
    chances = positions @ np.linalg.lstsq(positions, np.array(results, dtype=float), rcond=None)[0]
    advantages, target = np.zeros(len(chances)), 0.0
    for index in reversed(range(len(chances))):
        target = ends.get(index, target)
        advantages[index] = target - chances[index]
        target = TRACE_DECAY * target + (1 - TRACE_DECAY) * chances[index]
    count = len(gradients)
    return gradients.T @ gradients / count, gradients.T @ advantages / count, wins, learner.unknown


def improve(pool: ProcessPoolExecutor, style: str, weights: Weights, seeds: range, reach: float) -> Weights:
    chunks = list(pool.map(play_chunk, [style] * len(seeds), [weights] * len(seeds), seeds))
    fisher, gradient = np.mean([c[0] for c in chunks], axis=0), np.mean([c[1] for c in chunks], axis=0)
    step = np.linalg.solve(fisher + 2e-4 * np.eye(len(gradient)), gradient)
    step *= math.sqrt(2 * reach / (step @ gradient))
    matrix = np.array(list(weights.values())) + step.reshape(-1, SITUATIONS)
    print(
        f"{style}: won {sum(c[2] for c in chunks) / (CHUNK * len(seeds)):.1%} of the training rounds",
        flush=True,
    )
    unknown = {name: _guess(name) for chunk in chunks for name in chunk[3]}
    return unknown | {name: tuple(row.round(2).tolist()) for name, row in zip(weights, matrix, strict=True)}


def _first_weights(style: str) -> Weights:
    """The classic game's, softened so that other moves get tried."""
    known = WEIGHTS["classic-duel" if style.endswith("duel") else "classic-table"]
    return {name: tuple(weight / 2 for weight in row) for name, row in known.items()}


def save(styles: dict[str, Weights], path: Path) -> None:
    text = json.dumps(styles, sort_keys=True).replace("], ", "],\n").replace("}, ", "},\n")
    path.write_text(text + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Tunes the hard bot's weights.")
    parser.add_argument("--steps", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=6000, help="rounds for each step")
    parser.add_argument("--reach", type=float, default=0.02, help="how far a step may move the policy (KL)")
    parser.add_argument("--styles", default=",".join(STYLES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=ROOT / "engine/bots/weights.json")
    arguments = parser.parse_args()
    styles: dict[str, Weights] = {**WEIGHTS}
    chunks = max(1, arguments.rounds // CHUNK)
    with ProcessPoolExecutor() as pool:
        for step in range(arguments.steps):
            first = -abs(arguments.seed) * 10**6 - (step + 1) * chunks
            reach = arguments.reach * (1 - 0.8 * step / arguments.steps)
            for style in arguments.styles.split(","):
                weights = styles.get(style) or _first_weights(style)
                styles[style] = improve(pool, style, weights, range(first, first + chunks), reach)
            save(styles, arguments.output)


if __name__ == "__main__":
    main()
