"""Holds what a table's clients saw against the records that the server gives out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from bench.faults.player import Json
from bench.faults.table import TURN_SECONDS, Table
from engine import BadRecord, Record, outcome, parse_record, replay
from engine.core.views import open_hands


def problems_of(table: Table, records: dict[int, Json], tally: Counter[str]) -> Iterator[str]:
    if not table.finished:
        yield f"it got stuck, at versions {[one.state.get('version') for one in table.players]}"
    if any(len(looks) > 1 for looks in table.versions.values()):
        yield "one version looked different to two players"
    if table.lost_turns:
        yield f"{table.lost_turns} turns were lost to a stall"
    yield from _races(table, tally)

    recorded: dict[int, list[Json]] = defaultdict(list)
    for number, fields in sorted(records.items()):
        try:
            record = parse_record(fields)
        except BadRecord as error:
            yield f"round {number} has no sound record: {fields.get('message', error)}"
            continue
        tally["rounds"] += 1
        if not _ends_as_seen(record, table.endings[number]):
            yield f"round {number} does not replay to the end that its players saw"
        yield from _deadlines(record, fields["moves"], tally)
        for move in fields["moves"]:
            if "by" not in move:
                recorded[move["seat"]].append(
                    {key: value for key, value in move.items() if key not in ("seat", "at")}
                )
    tally["acknowledged moves"] += table.moves
    tally["those at a table with a far player"] += table.moves if table.far_line else 0
    if table.finished and recorded != table.acknowledged:
        yield "an acknowledged move was lost or applied twice"


def _ends_as_seen(record: Record, seen: Json) -> bool:
    *_, last = replay(record)
    end = (open_hands(last.game), last.game.winner, last.game.points, record.commit)
    return (
        end == (seen["reveal"]["hands"], seen["winner"], seen["points"], seen["commit"])
        and not outcome(record)["refused"]
    )


def _deadlines(record: Record, moves: list[Json], tally: Counter[str]) -> Iterator[str]:
    """A deadline that acted twice would end the next turn before its own time was up."""
    began = 0
    for move, (before, after) in zip(moves, pairwise(replay(record)), strict=True):
        if move.get("by") == "clock" and move["at"] - began < TURN_SECONDS * 1000:
            yield "the clock ended a turn early"
        if after.game.turns != before.game.turns:
            began = move["at"]
            tally["turns ended by the clock"] += move.get("by") == "clock"


def _races(table: Table, tally: Counter[str]) -> Iterator[str]:
    for calls in table.calls.values():
        kinds, winners = Counter(kind for kind, _ in calls), sum(won for _, won in calls)
        tally["two catches"] += winners and kinds["catch"] > 1
        tally["catch against uno"] += winners and len(kinds) > 1
        if winners > 1:
            yield f"a race for one UNO had {winners} winners"
