"""The hard bot: the move whose features score best, by weights that bench/tune.py found in self-play."""

from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from engine.bots.features import Describer, Features
from engine.bots.turn import Turn
from engine.bots.weights import WEIGHTS
from engine.cards import face_of
from engine.rules import Rules
from engine.state import Move

PATIENT_PLAYS = 150  # for each seat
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
    features: Features
    parts: Features  # what each feature adds to the score

    @property
    def score(self) -> float:
        return sum(self.parts.values())


def style_of(rules: Rules, players: int) -> str:
    """Names the set of weights for a table. A deck that has none borrows those of a similar one."""
    size = "duel" if players == 2 else "table"
    similar = "flip" if len(rules.book.deck.sides) == 2 else "classic"
    styles = (f"{rules.deck}-{'teams' if rules.teams else size}", f"{rules.deck}-{size}", f"{similar}-{size}")
    return next(style for style in styles if style in WEIGHTS)


def _parts(
    features: Features, situation: Sequence[float], weights: Mapping[str, Sequence[float]]
) -> Features:
    return {
        name: value * sum(map(mul, weights.get(name) or GUESSES.get(name, ()), situation))
        for name, value in features.items()
    }


def score(features: Features, situation: Sequence[float], weights: Mapping[str, Sequence[float]]) -> float:
    return sum(_parts(features, situation, weights).values())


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
    """It holds no card back in a round that is long, or that would be: one where a rival does so too."""
    turn, memory = describer.turn, describer.memory
    legal = turn.view["legal"]
    rival_waits = not memory.holds_back.isdisjoint(describer.rivals)
    in_a_hurry = turn.time_is_short or rival_waits or memory.plays > PATIENT_PLAYS * len(describer.counts)
    plays = [move for move in legal if "card" in move]
    return plays if in_a_hurry and plays and not turn.view["pending"] else legal


def weigh(describer: Describer, move: Move) -> Option:
    turn, features = describer.turn, describer.describe(move)
    weights = WEIGHTS[style_of(turn.rules, len(describer.others) + 1)]
    parts = _parts(features, describer.situation(), weights)
    if turn.time_is_short and "card" in move:  # when time is up, the lightest hand wins
        parts["points_left"] = -sum(describer.kinds[face].points for face in turn.left_after(move))
    return Option(move, features, parts)


def ranked(describer: Describer) -> list[Option]:
    """The best first."""
    return sorted((weigh(describer, move) for move in candidates(describer)), key=lambda one: -one.score)


def hard(turn: Turn) -> Move:
    return forced_move(turn) or ranked(Describer(turn))[0].move
