"""Each line of fixtures/format-3/rooms.jsonl is a room of format-2-full in format 3. Never edit it."""

import json

import pytest

from app.room.stored import documents
from app.room.stored.older.upgrade import upgrade
from scripts.environment import ROOT
from tests.room.stored.test_rooms_of_1_2 import ROOMS, as_stored

STORED = [*map(json.loads, (ROOT / "tests/fixtures/format-3/rooms.jsonl").read_bytes().splitlines())]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["of"])
def test_a_room_of_format_3_opens_as_the_room_that_it_was_made_from(stored):
    old = ROOMS[stored["of"]]
    notes = {name: as_stored(note) for name, note in old["notes"].items()}
    headings = {int(page): as_stored(lines[0]) for page, lines in old["log"].items()}
    room, _, headings = upgraded = upgrade(as_stored(old["room"]), notes, headings)
    assert documents.decode(as_stored(stored["document"]), as_stored(stored["progress"])) == room

    chat = [json.loads(note) for name, note in upgraded.notes.items() if name.startswith("chat:")]
    assert not any("players" in json.loads(heading) for heading in headings.values())
    assert not any("name" in line for line in chat)
