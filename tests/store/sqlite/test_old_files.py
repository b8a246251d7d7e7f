"""A file of an earlier release is read as it is, and rebuilt once without the names that were deleted."""

import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from app.store.backups import lines_of
from app.store.contract import Stored, StoreUnfit
from app.store.sqlite.store import SqliteStore
from scripts.environment import ROOT
from tests.store.sqlite.disk import files_limited_to, name, names_on_disk

TABLES_OF_1_0 = """
PRAGMA journal_mode = WAL;
PRAGMA secure_delete = OFF;
PRAGMA foreign_keys = ON;
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, stamp BLOB NOT NULL, document BLOB NOT NULL, expires REAL NOT NULL
);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    page INTEGER NOT NULL, line BLOB NOT NULL
);
CREATE INDEX rooms_by_expiry ON rooms (expires);
CREATE INDEX log_by_page ON log (code, page);
"""
NOTES_OF_1_1 = """CREATE TABLE notes (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, name TEXT NOT NULL, text BLOB NOT NULL,
    PRIMARY KEY (code, name)
)"""
LEFT = range(0, 40, 2)


def write_old_file(path, has_notes=True, moves=30):
    """Forty rooms, each with its own name in all places. Those with odd numbers have been deleted."""
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(TABLES_OF_1_0 + (NOTES_OF_1_1 if has_notes else ""))
        for number in range(40):
            code, text = f"R{number}", b'"%b"' % name(number)
            database.execute("INSERT INTO rooms VALUES (?, ?, ?, ?)", (code, b"old", text, time.time() + 999))
            lines = [(code, page, line) for page in (3, 4) for line in (text, *[b'"move"'] * moves)]
            database.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?)", lines)
            if has_notes:
                database.execute("INSERT INTO notes VALUES (?, 'chat', ?)", (code, text))
        database.execute("DELETE FROM rooms WHERE rowid % 2 = 0")


async def assert_whole(store, has_notes=True, moves=30):
    assert {code async for code in store.codes()} == {f"R{number}" for number in LEFT}
    for number in LEFT:
        code, text = f"R{number}", b'"%b"' % name(number)
        stored, seconds, notes, pages = await store.snapshot(code)
        assert (stored, 900 < seconds < 999) == (Stored(b"old", text), True)
        assert (notes, pages) == ({"chat": text} if has_notes else {}, {3: moves + 1, 4: moves + 1})
        assert await store.read_log(code, 4) == [text, *[b'"move"'] * moves]
    await store.verify()


@pytest.mark.parametrize("has_notes", [False, True], ids=["1.0", "1.1 and 1.2"])
async def test_a_server_rebuilds_it_whole_and_can_then_erase_from_it(open_store, path, has_notes):
    write_old_file(path, has_notes)
    assert name(1) in names_on_disk(path)
    store = await open_store(serving=True)
    await assert_whole(store, has_notes)
    assert names_on_disk(path) == {*map(name, LEFT)}
    for number in LEFT:
        await store.delete(f"R{number}")
    assert names_on_disk(path) == set()


async def test_a_tool_reads_it_beside_an_older_server_and_rebuilds_it_only_alone(open_store, path):
    write_old_file(path)
    with closing(sqlite3.connect(path)) as older_server:
        older_server.execute("SELECT document FROM rooms").fetchall()
        await assert_whole(store := await open_store())
        with pytest.raises(StoreUnfit, match="Stop the other program"):
            await store.delete("R0")
    await store.delete("R0")
    assert names_on_disk(path) == {*map(name, LEFT[1:])}


async def test_a_tool_reads_around_a_damaged_index_and_a_server_leaves_the_file_alone(open_store, path):
    write_old_file(path)
    with closing(sqlite3.connect(path)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'log_by_page'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    store = await open_store()
    with pytest.raises(StoreUnfit, match="is damaged"):
        await store.ping()
    assert b"".join([line async for line in lines_of(store, "R0")]).count(b"move") == 60


each_stage = pytest.mark.parametrize("stage", ["building the copy", "writing it back"])


def limit_that_stops(stage, path):
    """The copy is smaller than the old file, and the journal of writing it back is larger."""
    return path.stat().st_size if stage == "writing it back" else 100_000


@each_stage
async def test_a_full_disk_is_named_and_loses_nothing(open_store, path, stage):
    write_old_file(path, moves=1000)
    store, limit = SqliteStore(path), limit_that_stops(stage, path)
    await store.open(Mock())
    with files_limited_to(limit), pytest.raises(StoreUnfit, match=r"must be rebuilt once.*Free some space"):
        await store.ping()
    await store.close()
    await assert_whole(await open_store(serving=True), moves=1000)


# The system kills it as soon as a file passes the limit.
DIES_REBUILDING = """
import pathlib, resource, signal, sqlite3, sys
from app.store.sqlite.old_files import rebuild
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
rebuild(sqlite3.connect(sys.argv[1], isolation_level=None), pathlib.Path(sys.argv[1]))
"""


@each_stage
async def test_a_kill_half_way_loses_nothing_and_leaves_no_copy(open_store, path, stage):
    write_old_file(path, moves=1000)
    command = [sys.executable, "-c", DIES_REBUILDING, path, str(limit_that_stops(stage, path))]
    assert subprocess.run(command, cwd=ROOT, check=False).returncode == -signal.SIGXFSZ
    left = [path.with_name(path.name + ending) for ending in (".rebuilt", "-journal")]
    assert [file.exists() for file in left] == [True, stage == "writing it back"]
    await assert_whole(await open_store(serving=True), moves=1000)
    assert (names_on_disk(path), [file.exists() for file in left]) == ({*map(name, LEFT)}, [False, False])
