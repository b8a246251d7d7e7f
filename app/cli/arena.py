"""`lastcard arena`."""

import argparse
import json
import math
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from statistics import median

from tqdm import tqdm

from app.cli.failure import Failure
from engine import Move, Refused, Rules, make_rules
from engine.bots import BOTS, Bot, Turn
from engine.bots.match import play_out
from engine.choices import MAX_SEATS, MIN_SEATS
from engine.rules import check_deal

MAX_ROUNDS = 10_000_000
_BATCH = 100


def load_bot(name: str) -> Bot:
    if name in BOTS:
        return BOTS[name]
    module, _, function = name.partition(":")
    if not function:
        raise Failure(f"there is no bot {name!r}. Choose from {', '.join(BOTS)}, or give module:function.")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        return partial(_supervised, name, getattr(import_module(module.removesuffix(".py")), function))
    except Exception as error:
        raise Failure(f"cannot load the bot {name}: {error}") from None


def _supervised(name: str, bot: Bot, turn: Turn) -> Move:
    legal = [move.copy() for move in turn.view["legal"]]
    try:
        move = bot(turn)
    except Exception as error:
        raise Failure(f"the bot {name} raised {error!r}") from None
    if not isinstance(move, dict) or {key: value for key, value in move.items() if key != "uno"} not in legal:
        raise Failure(f"the bot {name} chose {move!r}, which is not one of view['legal']")
    return move


def _play_batch(names: list[str], rules: Rules, seed: int, numbers: range) -> list[tuple[int | None, int]]:
    bots = [*map(load_bot, names)]
    return [play_out(bots, rules, seed, number) for number in numbers]


def _team_of(winner: int, rules: Rules, bots: int) -> list[int]:
    return [index for index in range(bots) if rules.book.team_of(index) == rules.book.team_of(winner)]


def wilson_interval(wins: int, rounds: int) -> tuple[float, float]:
    """The 95% interval of a win rate."""
    z = 1.96
    middle = (wins + z * z / 2) / (rounds + z * z)
    reach = z * math.sqrt(wins * (rounds - wins) / rounds + z * z / 4) / (rounds + z * z)
    return max(0, middle - reach), min(1, middle + reach)


def _read_rules(text: str) -> Rules:
    try:
        chosen = json.loads(text.lstrip("\ufeff"))
        if not isinstance(chosen, dict):
            raise ValueError("it is not an object")
        return make_rules(chosen)
    except (ValueError, RecursionError) as error:
        raise Failure(f'--rules must be JSON such as {{"deck": "flip"}}: {error}') from None
    except Refused as refusal:
        raise Failure(f"--rules: {refusal}") from None


def run(arguments: argparse.Namespace) -> int:
    names = [name if ":" in name else name.lower() for name in arguments.bots.replace(",", " ").split()]
    rules, rounds = _read_rules(arguments.rules), arguments.rounds
    for name in names:
        load_bot(name)
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        raise Failure(f"--bots needs {MIN_SEATS} to {MAX_SEATS} names, with commas between them.")
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Failure(f"--rounds must be from 1 to {MAX_ROUNDS}.")

    try:
        check_deal(rules, len(names))
    except Refused as refusal:
        raise Failure(f"--rules: {refusal}") from None

    wins: Counter[int | None] = Counter()
    lengths: list[int] = []
    batches = [range(first, min(first + _BATCH, rounds)) for first in range(0, rounds, _BATCH)]
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(_play_batch, names, rules, arguments.seed), batches)
        with tqdm(total=rounds, unit=" rounds", leave=False, disable=None) as progress:
            for batch in results:
                for winner, moves in batch:
                    wins.update([None] if winner is None else _team_of(winner, rules, len(names)))
                    lengths.append(moves)
                progress.update(len(batch))

    if arguments.json:
        bots = [{"name": name, "wins": wins[index]} for index, name in enumerate(names)]
        print(json.dumps({"rounds": rounds, "bots": bots}))
        return 0
    print(f"{rounds} rounds of {rules.edition} {rules.deck}, seed {arguments.seed}")
    for index, name in enumerate(names):
        low, high = wilson_interval(wins[index], rounds)
        rate = f"{wins[index] / rounds:6.1%}  (95% interval {low:.1%} to {high:.1%})"
        print(f"{name:<{max(map(len, names))}}  {wins[index]:>7} wins  {rate}")
    print(f"The median round had {median(lengths):.0f} moves.")
    if wins[None]:
        print(f"{wins[None]} rounds reached the move limit, and had no winner.")
    return 0
