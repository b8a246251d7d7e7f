"""The store contract on SQLite."""

import asyncio
import logging
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from app.effects import Redact
from app.store.contract import (
    PROGRESS_NOTE,
    ROOM_SECONDS,
    Beat,
    Listener,
    Safety,
    Snapshot,
    Stored,
    StoreUnavailable,
    StoreUnfit,
    WholeRoom,
    Write,
)
from app.store.sqlite.batches import Batches
from app.store.sqlite.faults import damaged, explained, is_damage

T = TypeVar("T")

SWEPT_AT_ONCE = 1000  # rows, which takes a few milliseconds
TRIMMED_AT_ONCE = 6000  # more than a round adds, so that trimming keeps up
SCRUB_REST = 4  # times as long as a scrub took, so that moves get most of the time

log = logging.getLogger("lastcard.store")

# On macOS only `fullfsync` reaches the disk. `secure_delete` overwrites what is deleted.
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA secure_delete = ON;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, stamp BLOB NOT NULL, document BLOB NOT NULL, expires REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS log (
    id INTEGER PRIMARY KEY, code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    page INTEGER NOT NULL, line BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS notes (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, name TEXT NOT NULL, text BLOB NOT NULL,
    PRIMARY KEY (code, name)
);
CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, filler BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires);
CREATE INDEX IF NOT EXISTS log_by_page ON log (code, page);
PRAGMA busy_timeout = 0;
"""


def _redacted(line: bytes, edit: Redact) -> bytes:
    heading = msgspec.json.decode(line)
    ids, names = heading.get("ids"), heading["players"]
    for seat, name in enumerate(names):
        if ids[seat] == edit.player if ids else name == edit.name:
            names[seat] = edit.new_name
            if ids:
                ids[seat] = edit.new_player
    return msgspec.json.encode(heading)


class SqliteStore:
    def __init__(self, path: Path, room_seconds: float = ROOM_SECONDS) -> None:
        self.name = f"SQLite at {path}"
        self._path, self._room_seconds = path, room_seconds
        self._lock: sqlite3.Connection | None = None
        self._sweeping: asyncio.Task[None] | None = None
        self._damage: StoreUnavailable | None = None  # found on opening: then it is only read
        self._scrubbing = asyncio.Lock()
        self._scrub_began = self._next_scrub = 0.0

    async def _run(self, work: Callable[[], T], writes: bool = False) -> T:
        if writes and self._damage:
            raise self._damage
        try:
            return await self._batches.run(work, writes)
        except sqlite3.Error as error:
            raise explained(self._path, error) from error

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            if self._lock or not (query.startswith("SELECT") and is_damage(error)):
                raise
        # Only an index may be damaged. A tool has the time to read the whole table, and a server has not.
        return self._database.execute(re.sub(r"FROM \w+", r"\g<0> NOT INDEXED", query), values).fetchall()

    async def exists(self) -> bool:
        try:
            return self._path.stat().st_size > 0
        except FileNotFoundError:
            return False
        except OSError as error:
            raise explained(self._path, error) from error

    async def open(self, listener: Listener) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)  # it holds everyone's cards
            self._database = sqlite3.connect(
                self._path, timeout=2, isolation_level=None, check_same_thread=False
            )
            self._set_up()
        except (sqlite3.Error, OSError) as error:
            raise explained(self._path, error) from error
        self._batches = Batches(self._database)

    def _set_up(self) -> None:
        try:
            self._database.executescript(_SCHEMA)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            self._damage = explained(self._path, error)
            # Only with this does SQLite read a file that is cut off.
            self._database.executescript("PRAGMA writable_schema = ON; SELECT 1 FROM sqlite_master")

    async def enlist(self) -> None:
        """A lock on a second file, which the system lets go of however the process ends."""
        try:
            self._lock = sqlite3.connect(f"{self._path}.lock", timeout=1, isolation_level=None)
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise explained(self._path, error) from error
            cause = "another Lastcard server is using it, and only Redis can be shared"
            raise StoreUnfit(f"{self.name}: {cause}") from None
        await self.ping()

    async def close(self) -> None:
        if self._sweeping:
            self._sweeping.cancel()
        await self._batches.close()
        if self._lock:
            self._lock.close()

    def _load(self, code: str) -> Stored | None:
        query = "SELECT stamp, CAST(document AS BLOB) FROM rooms WHERE code = ? AND expires > ?"
        for stamp, document in self._rows(query, code, time.time()):
            progress = self._rows("SELECT text FROM notes WHERE code = ? AND name = ?", code, PROGRESS_NOTE)
            return Stored(stamp, document, progress[0][0] if progress else b"")
        return None

    async def load(self, code: str) -> Stored | None:
        return await self._run(lambda: self._load(code))

    def _swap(self, write: Write) -> Stored | None:
        code, now, run = write.code, time.time(), self._database.execute
        row = (write.new.stamp, write.new.document, now + (write.seconds or self._room_seconds), code)
        if write.expected:
            change = "UPDATE rooms SET stamp = ?, document = ?, expires = ?"
            if not run(
                f"{change} WHERE code = ? AND stamp = ? AND expires > ?", (*row, write.expected, now)
            ).rowcount:
                return self._load(code)
        elif current := self._load(code):
            return current
        else:
            run("DELETE FROM rooms WHERE code = ?", (code,))
            run("INSERT INTO rooms (stamp, document, expires, code) VALUES (?, ?, ?, ?)", row)
        for page, lines in ((write.page - 1, write.closing), (write.page, write.lines)):
            for line in lines:
                run("INSERT INTO log (code, page, line) VALUES (?, ?, ?)", (code, page, line))
        for name, text in (*write.notes, (PROGRESS_NOTE, write.new.progress or None)):
            run("DELETE FROM notes WHERE code = ? AND name = ?", (code, name))
            if text is not None:
                run("INSERT INTO notes VALUES (?, ?, ?)", (code, name, text))
        if write.oldest_page:
            old = f"SELECT id FROM log WHERE code = ? AND page < ? LIMIT {TRIMMED_AT_ONCE}"
            run(f"DELETE FROM log WHERE id IN ({old})", (code, write.oldest_page))
        for redaction in write.redactions:
            self._redact(code, redaction)
        if write.deletes:
            self._expire(code)
        return write.new

    def _redact(self, code: str, edit: Redact) -> None:
        firsts = "SELECT min(id) FROM log WHERE code = ?1 AND ?2 IN (0, page) GROUP BY page"
        for row, line in self._rows(f"SELECT id, line FROM log WHERE id IN ({firsts})", code, edit.page):
            with suppress(msgspec.DecodeError, LookupError):  # one damaged round must not block the rest
                self._rows("UPDATE log SET line = ? WHERE id = ?", _redacted(line, edit), row)
        said = "code = ? AND name = ? AND json_extract(CAST(text AS TEXT), '$.player') = ?"
        for name in edit.said_in:
            self._rows(f"DELETE FROM notes WHERE {said}", code, name, edit.player)

    def _expire(self, code: str) -> None:
        self._rows("UPDATE rooms SET expires = 0 WHERE code = ?", code)

    async def swap(self, write: Write) -> Stored | None:
        stored = await self._run(lambda: self._swap(write), writes=True)
        if stored is write.new and write.erases:
            await self._scrub()
        return stored

    async def _scrub(self) -> None:
        """Takes what was deleted off the disk. Rows that have moved leave copies, so it is rebuilt."""
        asked = time.monotonic()
        async with self._scrubbing:
            if self._scrub_began > asked:
                return
            await asyncio.sleep(self._next_scrub - time.monotonic())
            self._scrub_began = time.monotonic()
            await self._sweep("VACUUM")
            self._next_scrub = time.monotonic() + SCRUB_REST * (time.monotonic() - self._scrub_began)

    def _replace(self, room: WholeRoom, expected: bytes | None) -> bool:
        code, there = room.code, self._load(room.code)
        if expected not in (None, there.stamp if there else b""):
            return False
        self._database.execute("DELETE FROM rooms WHERE code = ?", (code,))
        self._swap(Write(code, b"", room.stored, notes=[*room.notes.items()], seconds=room.seconds))
        lines = ((code, page, line) for page, lines in room.pages.items() for line in lines)
        self._database.executemany("INSERT INTO log (code, page, line) VALUES (?, ?, ?)", lines)
        return True

    async def replace(self, room: WholeRoom, expected: bytes | None) -> bool:
        return await self._run(lambda: self._replace(room, expected), writes=True)

    async def delete(self, code: str) -> None:
        await self._run(lambda: self._expire(code), writes=True)
        await self._scrub()

    async def read_log(self, code: str, page: int, start: int = 0, count: int = 0) -> list[bytes]:
        query = (
            "SELECT line FROM log WHERE code = ?1 AND page = ?2 "
            "AND (SELECT expires FROM rooms WHERE code = ?1) > ?3 ORDER BY id LIMIT ?4 OFFSET ?5"
        )
        return [
            row[0]
            for row in await self._run(lambda: self._rows(query, code, page, time.time(), count or -1, start))
        ]

    async def read_notes(self, code: str, names: Sequence[str]) -> list[bytes | None]:
        query = (
            "SELECT name, text FROM notes JOIN rooms USING (code) "
            f"WHERE code = ? AND expires > ? AND name IN ({', '.join('?' * len(names))})"
        )
        return [*map(dict(await self._run(lambda: self._rows(query, code, time.time(), *names))).get, names)]

    async def codes(self) -> AsyncIterator[str]:
        """From the index alone, so that a damaged room can still be named."""
        for (code,) in await self._run(lambda: self._rows("SELECT code FROM rooms ORDER BY code")):
            yield code

    async def verify(self) -> None:
        if self._damage:
            raise self._damage
        [(finding,)] = await self._run(lambda: self._rows("PRAGMA integrity_check(1)"))
        if finding != "ok":
            raise damaged(self._path, finding.splitlines()[-1])

    async def snapshot(self, code: str) -> Snapshot | None:
        def read() -> Snapshot | None:
            if not (found := self._rows("SELECT expires FROM rooms WHERE code = ?", code)):
                return None
            [(expires,)] = found
            # A damaged row may read as expired. The + makes the index of expiries answer, which knows better.
            if not self._rows("SELECT 1 FROM rooms WHERE expires = ? AND +code = ?", expires, code):
                raise sqlite3.DataError(f"room {code} has lost its time of expiry")
            if not (stored := self._load(code)):
                return None
            notes = self._rows(
                "SELECT name, text FROM notes WHERE code = ? AND name != ?", code, PROGRESS_NOTE
            )
            pages = self._rows(
                "SELECT page, count(*) FROM log WHERE code = ? GROUP BY page ORDER BY page", code
            )
            return Snapshot(stored, expires - time.time(), dict(notes), dict(pages))

        return await self._run(read)

    async def beat(self, node: str) -> Beat:
        if await self._run(self._expired) and (not self._sweeping or self._sweeping.done()):
            self._sweeping = asyncio.create_task(self._sweep())
        return Beat(time.time_ns() // 10**6, frozenset([node]))

    def _expired(self) -> list[tuple[str]]:
        return self._rows("SELECT code FROM rooms WHERE expires <= ? LIMIT 20", time.time())

    async def _sweep(self, *and_then: str) -> None:
        """A little at a time, with moves in between. The WAL still has the old rows, so it is emptied."""
        try:
            while await self._run(self._sweep_some, writes=True):
                await asyncio.sleep(0.01)
            await self._batches.run_alone(*and_then, "PRAGMA wal_checkpoint(TRUNCATE)")
        except (StoreUnavailable, sqlite3.Error) as error:
            log.warning("What was deleted may still be in the file of %s: %s", self.name, error)

    def _sweep_some(self) -> bool:
        expired, rows = self._expired(), SWEPT_AT_ONCE
        for (code,) in expired:
            for table in ("log", "notes"):
                some = f"SELECT rowid FROM {table} WHERE code = ? LIMIT ?"
                rows -= self._database.execute(
                    f"DELETE FROM {table} WHERE rowid IN ({some})", (code, rows)
                ).rowcount
            if not rows:
                break
            self._database.execute("DELETE FROM rooms WHERE code = ?", (code,))
        return bool(expired)

    async def ping(self) -> None:
        await self._run(lambda: self._rows("REPLACE INTO probe VALUES (1, randomblob(16384))"), writes=True)

    async def safety(self) -> Safety:
        return Safety()

    def watch(self, code: str) -> None:
        """There is no other node to hear from."""

    def unwatch(self, code: str) -> None:
        pass
