"""The hard bot: the move that scores best, by weights that the tuners in bench/ found in play."""

import json
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from engine.bots.features import Describer
from engine.bots.table import is_plain_table, table_scores
from engine.bots.turn import Turn
from engine.cards import face_of
from engine.choices import Rules
from engine.state import Move

PATIENT_PLAYS = 150  # for each seat

# By style and feature, a weight for each number of `Describer.situation`. bench/tune.py writes the file.
WEIGHTS: dict[str, dict[str, list[float]]] = json.loads((files("engine.bots") / "weights.json").read_bytes())

# For a feature that a style has not been tuned on. Tuning starts from these, too.
GUESSES: dict[str, tuple[float, ...]] = {
    "answers_self": (10,),
    "color_comes_soon": (30,),
    "deflects": (5,),
    "extra_cards": (8,),
    "hits_partner": (-60,),
    "hits_self": (-20,),
    "knocks_self_out": (-60,),
    "no_last_card": (0, -40),
    "partner_answers": (5,),
    "partner_goes_out": (20,),
    "partner_has_color": (3,),
    "skips_partner": (-25,),
    "swaps_with_partner": (-5,),
    "victim_near_limit": (10,),
}


class Option(NamedTuple):
    move: Move
    score: float


def style_of(rules: Rules, players: int) -> str:
    """Names the set of weights for a table. A deck that has none borrows those of a similar one."""
    size = "duel" if players == 2 else "table"
    similar = "flip" if len(rules.book.deck.sides) == 2 else "classic"
    styles = (f"{rules.deck}-{'teams' if rules.teams else size}", f"{rules.deck}-{size}", f"{similar}-{size}")
    return next(style for style in styles if style in WEIGHTS)


def forced_move(turn: Turn) -> Move | None:
    """The move that needs no thought: the only one, or one that goes out."""
    legal = turn.view["legal"]
    if len(legal) == 1:
        return legal[0]
    for move in legal:
        if (
            "card" in move
            and not turn.left_after(move)
            and not turn.kind_of(face_of(move["card"])).blocked_by
        ):
            return move
    return None


def candidates(describer: Describer) -> list[Move]:
    """It holds no card back in a round that is long, or that would be: one where a rival does so too.

    It stops only once it has been seen to hold back itself, so that a rival of the same mind stops as well.
    """
    turn, memory = describer.turn, describer.memory
    legal = turn.view["legal"]
    both_wait = turn.view["seat"] in memory.holds_back and not memory.holds_back.isdisjoint(describer.rivals)
    in_a_hurry = turn.time_is_short or both_wait or memory.plays > PATIENT_PLAYS * len(describer.counts)
    plays = [move for move in legal if "card" in move]
    return plays if in_a_hurry and plays and not turn.view["pending"] else legal


def _weigh(describer: Describer, move: Move) -> float:
    """The sum of the move's features, each times its weight."""
    turn, situation = describer.turn, describer.situation()
    weights = WEIGHTS[style_of(turn.rules, len(describer.others) + 1)]
    parts = [
        value * sum(map(mul, weights.get(name) or GUESSES.get(name, ()), situation))
        for name, value in describer.describe(move).items()
    ]
    if turn.time_is_short and "card" in move:  # when time is up, the lightest hand wins
        parts.append(-sum(describer.kinds[face].points for face in turn.left_after(move)))
    return sum(parts)


def options_of(describer: Describer, moves: list[Move]) -> list[Option]:
    if is_plain_table(describer):
        return [*map(Option, moves, table_scores(describer, moves))]
    return [Option(move, _weigh(describer, move)) for move in moves]


def ranked(describer: Describer) -> list[Option]:
    """The best first."""
    return sorted(options_of(describer, candidates(describer)), key=lambda one: -one.score)


def hard(turn: Turn) -> Move:
    return forced_move(turn) or ranked(Describer(turn))[0].move
