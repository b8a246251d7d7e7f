"""A skip passes a numbered penalty on, and a reverse sends it back."""

from engine.book import Facing, Reply
from engine.cards import Face, showing
from engine.core.penalties import leave_pending, pay
from engine.decks.common import turn_round
from engine.kinds import Kind, Played
from engine.rules.rule import SWITCH, Rule
from engine.state import Event, Game, Penalty
from engine.steps import next_seat


def _fits(facing: Facing, face: Face, kind: Kind) -> bool:
    return face.rank in ("skip", "reverse") and (face.color == facing.color or face.rank == facing.top.rank)


def _deflect(game: Game, played: Played, events: list[Event]) -> Game:
    assert game.pending
    [under] = showing(game.discard[-2:-1], game.side)
    penalty = Penalty(game.pending.count, game.turn, card=game.pending.card or under)
    if played.face.rank == "reverse":
        game = turn_round(game, events)
    return (pay if played.ends else leave_pending)(game, next_seat(game), penalty, events)


RULE = Rule(
    "deflect",
    SWITCH,
    False,
    "penalties",
    lambda rules: {"replies": [Reply(lambda kind: kind.draws > 0, _fits, _deflect)]},
    example=("red-draw2", "red-reverse"),
)
