"""A round's record, from the lines of its log: a heading, the moves, and how it ended if not by a move.

A heading has the `ids` of those who were dealt in, and no names.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from app.room.model.room import Room
from engine import Move, Record, make_rules
from engine.records.record import RECORD_FORMAT, format_for


def has_replay(room: Room, number: int) -> bool:
    return room.oldest.replay <= number <= room.finished_rounds


def record_from(lines: Sequence[Any], names: dict[str, str]) -> dict[str, Any]:
    """`names` is by id, in seat order."""
    heading, *moves = lines
    ending = moves.pop() if moves and "seat" not in moves[-1] else {}
    record_format = format_for(opening_record(heading, ending, moves[-1:]))
    players = {"players": [*names.values()], "ids": [*names]}
    return {"format": record_format, **heading, **players, **ending, "moves": moves}


def opening_record(heading: dict[str, Any], ending: dict[str, bool], moves: list[Move]) -> Record:
    """The server's own lines need no checking."""
    rules, head_starts = make_rules(heading["rules"]), tuple(heading.get("head_starts", ()))
    record = Record(RECORD_FORMAT, rules, heading["seed"], tuple(heading["ids"]), heading["first"], moves)
    return replace(record, commit=heading["commit"], head_starts=head_starts, **ending)
