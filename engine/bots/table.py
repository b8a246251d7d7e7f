"""Scores moves at a plain classic table of three or more, by a small network over what `outlook` sees."""

import json
from collections import Counter
from functools import cache
from importlib.resources import files
from math import dist, hypot

from engine.bots import leanings, outlook
from engine.bots.features import Describer
from engine.bots.memory import Memory, SideSets
from engine.bots.plain import is_plain
from engine.cards import COLORS, face_of
from engine.state import Move

# For each unit of the network: its weight, its bias, and its inputs. bench/tune_table.py writes the file.
UNITS: list[tuple[float, float, list[float]]] = json.loads(
    (files("engine.bots") / "table_weights.json").read_bytes()
)

_COLORS = COLORS["light"]
_RANKS = (*"0123456789", "skip", "reverse", "draw2")
_FACES = (*(f"{color}-{rank}" for color in _COLORS for rank in _RANKS), "wild", "wild-draw4")
_NUMBER_OF = {name: number for number, name in enumerate((*_FACES, "draw", "pass"))}
_UNITS = [(weight, 2 * bias + hypot(*inputs) ** 2, tuple(inputs)) for weight, bias, inputs in UNITS]


def is_plain_table(describer: Describer) -> bool:
    turn = describer.turn
    is_usual_turn = turn.view["color"] is not None and not turn.time_is_short
    return len(describer.rivals) > 1 and is_usual_turn and is_plain(turn.rules)


@cache
def _groups(sets: SideSets) -> list[int]:
    return [*(sets.colored[color] for color in _COLORS), sets.wilds, *(sets.ranked[rank] for rank in _RANKS)]


def _shares(cards: int, groups: list[int]) -> list[float]:
    total = cards.bit_count() or 1
    return [(cards & group).bit_count() / total for group in groups]


def _holds(describer: Describer, seat: int, groups: list[int], overall: list[float]) -> list[float]:
    """`Memory.holds` for every group at once, and sharper for the colours and the wilds."""
    memory: Memory = describer.memory
    if describer.view["open"] and describer.view["open"][seat]:
        return [memory.holds(seat, group) for group in groups]
    none = [1.0] * len(groups)
    for ruled_out, cards in Counter(memory.ruled_out[seat]).items():
        shares = _shares(memory.unseen & ~ruled_out, groups) if ruled_out else overall
        none = [so_far * (1 - share) ** cards for so_far, share in zip(none, shares, strict=True)]
    holds, hand = [1 - chance for chance in none], memory.weights_of(seat)
    leanings.fill_holds(holds, hand, len(hand), overall)
    return holds


def _score(seen: tuple[float, ...]) -> float:
    """`dist` is Python 3.11's one quick way to a dot product: 2ab = a² + b² - (a - b)²."""
    square, score = hypot(*seen) ** 2, 0.0
    for weight, start, inputs in _UNITS:
        if (doubled := start + square - dist(inputs, seen) ** 2) > 0:
            score += weight * doubled / 2
    return score


def table_scores(describer: Describer, moves: list[Move]) -> list[float]:
    view, groups = describer.view, _groups(describer.memory.sets)
    hand, shares = [_NUMBER_OF[name] for name in view["hand"]], _shares(describer.memory.unseen, groups)
    counts = [describer.counts[seat] for seat in describer.rivals]
    holds = [_holds(describer, seat, groups, shares) for seat in describer.rivals]
    scores = []
    for move in moves:
        top, seen = face_of(move.get("card") or view["top"] or "wild"), [0.0] * outlook.SIZE
        color = _COLORS.index(move.get("color") or top.color or view["color"])
        rank = _RANKS.index(top.rank) if top.color else -1
        number = _NUMBER_OF[move.get("card", move["type"])]
        outlook.look_ahead(seen, number, color, rank, hand, shares, counts, holds)
        scores.append(_score(tuple(seen)))
    return scores
