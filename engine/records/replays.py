"""Plays a record back."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.endings import abandon, call_time
from engine.core.moves import apply
from engine.records.record import Record, opening_of
from engine.refusal import Refused
from engine.state import Event, Game


class Step(NamedTuple):
    move: int | None  # the index in the record; None for the deal and for an end that no move brought
    game: Game
    events: list[Event]
    refusal: Refused | None = None


def replay(record: Record) -> Iterator[Step]:
    """Yields the deal, then each move. An illegal move changes nothing, and the replay goes on."""
    game, events = opening_of(record)
    yield Step(None, game, events)
    for index, move in enumerate(record.moves):
        try:
            game, events = apply(game, move)
        except Refused as refusal:
            yield Step(index, game, [], refusal)
        else:
            yield Step(index, game, events)
    if end := ending_of(record, game):
        yield end


def ending_of(record: Record, game: Game) -> Step | None:
    """The end that no move brought, if the record has one."""
    if game.phase == "over":
        return None
    if record.abandoned:
        return Step(None, abandon(game), [{"type": "abandoned"}])
    return Step(None, *call_time(game)) if record.time_up else None


def outcome(record: Record) -> dict[str, object]:
    """Where the record ends, as `lastcard replay --json` prints it."""
    refused = []
    for step in replay(record):
        if step.refusal:
            refused.append(step.move)
    game = step.game
    return {
        "hands": [list(hand) for hand in game.hands],
        "discard": list(game.discard),
        "draw": list(game.draw),
        "side": game.side,
        "color": game.color,
        "direction": game.direction,
        "turn": None if game.phase == "over" else game.turn,
        "phase": game.phase,
        "winner": game.winner,
        "points": game.points,
        "places": game.places and list(game.places),
        "refused": refused,
    }
