"""What is erased leaves every file of the store, and erasing costs only what the room costs."""

import asyncio
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from random import Random

import pytest

from app.effects import Delete, Encoded, Erase, Log, Note
from app.store.contract import Stored, WholeRoom, Write, write_of
from app.store.sqlite import sweeper, tables
from app.store.sqlite.tables import ADDED_AT_ONCE, SWEPT_AT_ONCE
from scripts.environment import ROOT
from tests.store.sqlite.disk import files_limited_to, name, names_on_disk, until_only

STAMP = b"stamp"


@pytest.fixture(autouse=True)
def _sweep_often(monkeypatch):
    monkeypatch.setattr(sweeper, "SWEEP_SECONDS", 0.1)


def make(store, code, document, *effects):
    return store.swap(write_of(code, b"", STAMP, Encoded(document, effects)))


def change(store, code, document, *effects):
    return store.swap(write_of(code, STAMP, STAMP, Encoded(document, effects)))


def rows_in(path, table):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


class Churn:
    """Changes rooms at random, and knows what they hold. Each text has a name that no other has."""

    def __init__(self, store, seed):
        self.store, self.rng, self.numbers = store, Random(seed), count()
        self.rooms = {}  # for each code: its document, notes and first lines, by their place

    def text(self):
        before, after = (b"x" * self.rng.choice([0, 10, 40, 200, 900, 3000]) for _ in range(2))
        return before + name(next(self.numbers)) + after

    def names(self):
        texts = b"".join(text for room in self.rooms.values() for text in room.values() if text)
        return {*re.findall(rb"Name\d{6}", texts)}

    async def step(self, code):
        chance, document, moves = self.rng.random(), self.text(), [b"move"] * self.rng.randrange(20)
        if code not in self.rooms:
            self.rooms[code] = {"document": document}
            await make(self.store, code, document)
        elif chance < 0.03:
            del self.rooms[code]
            await change(self.store, code, document, Delete())
        elif chance < 0.06:
            room = self.rooms[code] = {"document": document, "n0": self.text(), 0: self.text()}
            whole = WholeRoom(code, Stored(STAMP, document), 500, {"n0": room["n0"]}, {0: [room[0], *moves]})
            await self.store.replace(whole, STAMP)
        else:
            room, note = self.rooms[code], f"n{self.rng.randrange(12)}"
            page = 1 + max((place for place in room if isinstance(place, int)), default=0)
            room |= {"document": document, note: self.text() if chance < 0.8 else None, page: self.text()}
            await change(self.store, code, document, Note(note, room[note]), Log(page, [room[page], *moves]))


@pytest.mark.parametrize("seed", range(3))
async def test_after_an_erasure_the_files_hold_only_the_names_that_are_stored(open_store, path, seed):
    store = await open_store(serving=True)
    churn = Churn(store, seed)
    await make(store, "eraser", b"{}")
    for _ in range(5):
        for _ in range(12):
            await asyncio.gather(
                *(churn.step(f"room{number}") for number in churn.rng.sample(range(150), 50))
            )
        await change(store, "eraser", b"{}", Erase())
        assert names_on_disk(path) - churn.names() == set()
    assert len(names_on_disk(path)) > 1000
    await store.verify()


async def test_a_reader_holds_up_no_write_and_the_name_goes_once_it_has_finished(open_store, path, caplog):
    store = await open_store(serving=True)
    await make(store, "A", name(1))
    with closing(sqlite3.connect(path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM rooms")
        await change(store, "A", name(2), Erase())
        assert (name(1) in names_on_disk(path), "another program is reading" in caplog.text) == (True, True)
        reader.rollback()
        await until_only({name(2)}, path)


async def test_a_tool_that_deletes_a_room_waits_for_a_reader(open_store, path):
    store = await open_store()
    await make(store, "A", name(1), Note("chat", name(2)), Log(1, [name(3), b"move"]))
    with closing(sqlite3.connect(path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM rooms")
        deleting = asyncio.create_task(store.delete("A"))
        await asyncio.wait([deleting], timeout=0.3)
        assert (deleting.done(), await store.load("A")) == (False, None)
        reader.rollback()
        await deleting
        assert names_on_disk(path) == set()


DIES_BEFORE_ERASING = """
import os, sqlite3, sys
from app.store.sqlite.tables import Tables
database = sqlite3.connect(sys.argv[1], isolation_level=None)
Tables(database, 0).discard("A")
os._exit(0)
"""


@pytest.mark.parametrize("server", ["is running", "starts later"])
async def test_a_server_finishes_an_erasure_that_a_crash_has_cut_short(open_store, path, server):
    store = await open_store(serving=server == "is running")
    await make(store, "A", name(1), Note("chat", name(2)), Log(1, [name(3), b"move"]))
    subprocess.run([sys.executable, "-c", DIES_BEFORE_ERASING, path], cwd=ROOT, check=True)
    if server == "starts later":
        assert len(names_on_disk(path)) == 3
        await open_store(serving=True)
    await until_only(set(), path)


async def test_a_large_room_is_erased_with_little_free_space(open_store, path):
    """No file may grow, and the WAL is much smaller than the room."""
    store, wal_sizes = await open_store(), []
    await make(store, "A", b"{}", *(Note(f"n{number}", name(number)) for number in range(2000)))
    await change(store, "A", b"{}", Erase())
    with files_limited_to(path.stat().st_size):
        deleting = asyncio.create_task(store.delete("A"))
        while not deleting.done():
            wal_sizes.append(path.with_name(f"{path.name}-wal").stat().st_size)
            await asyncio.sleep(0)
    assert (names_on_disk(path), 0 < max(wal_sizes) < 200_000 < path.stat().st_size / 10) == (set(), True)


async def test_an_erasure_that_the_disk_refuses_is_tried_again(open_store, path, caplog):
    store = await open_store(serving=True)
    await make(store, "filler", b"x" * 500_000)
    await make(store, "A", name(1), Erase())
    with files_limited_to(400_000):  # the WAL has room, and the end of the database cannot be written
        await change(store, "A", name(2), Erase())
        assert (name(1) in names_on_disk(path), "What was deleted may be in" in caplog.text) == (True, True)
    await until_only({name(2)}, path)


async def test_the_sweep_goes_in_small_steps_with_moves_between_them(open_store, path):
    store = await open_store()
    for code in "ABC":
        await store.swap(Write(code, b"", Stored(STAMP, b"{}"), 1, [b"line"] * 4 * SWEPT_AT_ONCE, seconds=-1))
    await store.enlist()
    left = [12 * SWEPT_AT_ONCE]
    while left[-1]:
        await make(store, f"new{len(left)}", b"{}")
        left.append(rows_in(path, "log"))
    assert len({*left}) > 6


def large_room():
    return WholeRoom("A", Stored(b"new", name(2)), 500, {}, {7: [name(3), *[b"move"] * 10 * ADDED_AT_ONCE]})


async def test_a_large_room_is_replaced_in_steps_and_shows_only_at_the_last(open_store):
    store, seen = await open_store(), []
    await make(store, "A", name(1))
    replacing = asyncio.create_task(store.replace(large_room(), STAMP))
    while not replacing.done():
        seen.append((await store.load("A")).document)
    assert (replacing.result(), seen.count(name(1)) > 6) == (True, True)
    assert await store.read_log("A", 7) == large_room().pages[7]


@pytest.mark.parametrize("fate", ["loses", "is interrupted"])
async def test_a_replace_that_does_not_finish_leaves_no_name(open_store, path, monkeypatch, fate):
    monkeypatch.setattr(tables, "DRAFT_SECONDS", 1)
    store = await open_store(serving=True)
    await make(store, "A", name(1))
    replacing = asyncio.create_task(store.replace(large_room(), STAMP))
    while not rows_in(path, "log"):
        await store.load("A")
    if fate == "loses":
        await store.swap(Write("A", STAMP, Stored(b"other", name(1))))
        assert not await replacing
    else:
        replacing.cancel()
    await until_only({name(1)}, path)
