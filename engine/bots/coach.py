"""The hard bot's choice, with a reason that is true of it. A `Turn` holds no hidden card."""

from typing import NamedTuple

from engine.bots.features import Describer
from engine.bots.hard import Option, forced_move, options_of, ranked
from engine.bots.reasons import CONDITIONS, Prospect
from engine.bots.turn import Turn
from engine.state import Move

CLEARLY = 9.0  # the lead in score, which is in log odds, from which another move is worth pointing out
_NO_REASON = "best"


class Advice(NamedTuple):
    move: Move
    reason: str
    color: str | None = None  # the colour, the seat and the number that the reason speaks of
    lead: float = 0
    seat: int | None = None
    cards: int | None = None


def _explained(describer: Describer, best: Option, other: Option) -> Advice:
    prospects = Prospect(describer, best.move), Prospect(describer, other.move)
    for reason, condition in CONDITIONS:
        if about := condition(*prospects):
            return Advice(best.move, reason, about.color, best.score - other.score, about.seat, about.cards)
    return Advice(best.move, _NO_REASON, lead=best.score - other.score)


def advise(turn: Turn) -> Advice:
    describer = Describer(turn)
    if move := forced_move(turn):
        if Prospect(describer, move).goes_out:
            return Advice(move, "go_out")
        return Advice(move, "only_move" if "card" in move else "nothing_fits")
    best, *others = ranked(describer)
    if not others:
        return Advice(best.move, _NO_REASON)
    # Why this card matters more than why this colour or target for it.
    other = next((one for one in others if one.move.get("card") != best.move.get("card")), others[0])
    return _explained(describer, best, other)


def second_guess(turn: Turn, made: Move) -> Advice | None:
    """Another move, if the hard bot clearly prefers it to the one that was made, and can say why."""
    chosen = next((move for move in turn.view["legal"][::-1] if move.items() <= made.items()), None)
    if chosen is None or ("card" in chosen and not turn.left_after(chosen)):
        return None
    if move := forced_move(turn):
        return None if move == chosen else Advice(move, "go_out", lead=10 * CLEARLY)
    describer = Describer(turn)
    advice = _explained(describer, ranked(describer)[0], *options_of(describer, [chosen]))
    return advice if advice.lead >= CLEARLY and advice.reason != _NO_REASON else None
