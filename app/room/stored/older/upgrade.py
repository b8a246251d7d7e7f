"""Upgrades a room together with all that lies beside it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from app.room.model.results import Result
from app.room.model.room import Room
from app.room.stored.cards import rules_from, unpacked
from app.room.stored.formats import reading
from app.room.stored.notes import result_note
from app.room.stored.older.format_2 import OldRoom, Player, from_format_1
from app.room.stored.older.names import Names
from app.room.stored.older.results import completed, with_result_on_the_table
from app.room.stored.older.rooms import member_from, room_from
from engine.core.endings import finish

_DAMAGE = (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError)


class Upgraded(NamedTuple):
    room: Room
    notes: dict[str, bytes]
    headings: dict[int, bytes]  # the first line of each page of the log


def upgrade(document: bytes, notes: Mapping[str, bytes], headings: Mapping[int, bytes]) -> Upgraded:
    """One damaged note or heading is kept as it is, and does not block the rest."""
    read: dict[str, Any] = {}
    for name, text in notes.items():
        with suppress(*_DAMAGE):
            kind = {"round": Result, "person": Player}.get(name.partition(":")[0], Any)
            read[name] = msgspec.json.decode(text, type=kind)
    with reading("room"):
        room, results = _room_and_results(document, [one for one in read.values() if isinstance(one, Result)])
        names = Names(room, [member_from(one) for one in read.values() if isinstance(one, Player)])
        new_headings = {**headings}
        for number, line in headings.items():
            with suppress(*_DAMAGE):
                new_headings[number] = msgspec.json.encode(names.heading(number, msgspec.json.decode(line)))
        new_notes = names.chat(read) | {result_note(result.number): result for result in results}
        for name in read:
            if name.startswith("leaver:"):
                names.leaver(name.removeprefix("leaver:"), read[name])
    encoded = {name: msgspec.json.encode(note) for name, note in (new_notes | names.notes()).items()}
    return Upgraded(names.room(), {name: notes[name] for name in notes.keys() - read} | encoded, new_headings)


def _room_and_results(document: bytes, stored: list[Result]) -> tuple[Room, list[Result]]:
    old = msgspec.json.decode(document, type=OldRoom)
    rules = rules_from(old.rules)
    game = old.game and unpacked(old.game, rules, len(old.seats))
    if old.format == 1:
        if game and game.winner is not None:
            game = finish(replace(game, out=(game.winner,)), [])
        old = from_format_1(old, game)
    results = [*filter(None, [old.inherited]), *sorted(stored, key=lambda result: result.number)]
    history = shown = completed(results)
    if game and old.status != "playing" and not old.spare.result:
        shown = completed(with_result_on_the_table(results, old, game))
    return room_from(old, rules, game, shown), history
