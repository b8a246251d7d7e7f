"""A room that goes on from a position of a finished round, with bots in the other seats."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.model.kinds import Practice
from app.room.model.members import Level
from app.room.model.room import Settings
from app.room.people import seating
from app.room.play import dealing
from engine import Game, Move, make_rules
from engine.rules import changes_in

# No clock and no longer game. None of these changes what a move does.
_LEISURELY = {"turn_seconds": 0, "round_minutes": 0, "scoring": "winner", "target_score": 0}


class Branch(NamedTuple):
    """A round up to the turn from which it is played anew."""

    heading: dict[str, Any]
    moves: Sequence[Move]
    game: Game
    levels: Sequence[Level | None]  # by seat; None for a person


def set_up(draft: Draft, name: str, key: str, branch: Branch) -> None:
    """Fills an empty room. The person gets the seat on turn, and normal bots replace other people."""
    heading, moves, game, levels = branch
    rules = make_rules({**changes_in(game.rules), **_LEISURELY, "shuffle_seats": False, "seats": len(levels)})
    draft.update(kind=Practice(), settings=Settings(rules, tuple(changes_in(rules))))
    seating.join(draft, name, key)
    draft.update_door(locked=True)
    for seat, level in enumerate(levels):
        if seat != game.turn:
            seating.add_bot(draft, level or "normal")
    person, *bots = draft.room.members
    seated = [*bots[: game.turn], person, *bots[game.turn :]]
    dealing.deal_round(draft, seated, heading["seed"], heading["first"], heading.get("head_starts", ()))
    for move in moves:  # so that the new round's record is whole
        draft.log(move)
    began = draft.now - game.at
    exposed = tuple((seat, began + since) for seat, since in game.exposed)
    draft.update_phase(
        deal=replace(draft.room.require_round().deal, at=began),
        game=replace(game, rules=rules, at=draft.now, exposed=exposed),
        moves=len(moves),
    )
