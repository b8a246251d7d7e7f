"""The store contract on SQLite."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import TypeVar

from app.store.contract import (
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
from app.store.sqlite import old_files
from app.store.sqlite.batches import Batches
from app.store.sqlite.faults import damaged, explained, is_damage, not_rebuilt
from app.store.sqlite.schema import NEW_FILE, SETTINGS, TABLES
from app.store.sqlite.sweeper import Sweeper
from app.store.sqlite.tables import Tables

T = TypeVar("T")

DELETE_PATIENCE = 60  # seconds; a tool waits for a reader, since no server may be there to try again

log = logging.getLogger("lastcard.store")


class SqliteStore:
    def __init__(self, path: Path, room_seconds: float = ROOM_SECONDS) -> None:
        self.name = f"SQLite at {path}"
        self._path, self._room_seconds = path, room_seconds
        self._lock: sqlite3.Connection | None = None
        self._sweeping: asyncio.Task[None] | None = None
        self._damage: StoreUnavailable | None = None  # found on opening: then it is only read

    async def _read(self, work: Callable[[], T]) -> T:
        try:
            return await self._batches.run(work, writes=False)
        except sqlite3.Error as error:
            raise explained(self._path, error) from error

    async def _write(self, work: Callable[[], T]) -> T:
        if self._damage:
            raise self._damage
        if self._tables.are_old:
            await self._batches.run_alone(self._rebuild)
        try:
            return await self._batches.run(work, writes=True)
        except sqlite3.Error as error:
            raise explained(self._path, error) from error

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
            self._tables = Tables(self._database, self._room_seconds)
            if not self._tables.are_old:
                old_files.copy_path(self._path).unlink(missing_ok=True)
        except (sqlite3.Error, OSError) as error:
            raise explained(self._path, error) from error
        self._batches = Batches(self._database)
        self._sweeper = Sweeper(self.name, self._tables, self._batches)

    def _set_up(self) -> None:
        try:
            self._database.executescript(NEW_FILE + SETTINGS)
            tables = old_files.OLD_NOTES if old_files.is_old(self._database) else TABLES
            self._database.executescript(f"{tables} PRAGMA busy_timeout = 0")
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            self._damage = explained(self._path, error)
            # Only with this does SQLite read a file that is cut off.
            self._database.executescript("PRAGMA writable_schema = ON; SELECT 1 FROM sqlite_master")

    def _rebuild(self) -> None:
        if not self._tables.are_old:
            return
        log.warning("%s is from an earlier release, and is rebuilt once.", self.name)
        try:
            old_files.rebuild(self._database, self._path)
            self._tables.read_layout()
        except (sqlite3.Error, OSError) as error:
            raise not_rebuilt(self._path, error) from error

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
        self._tables.salvages = False
        await self.ping()
        self._sweeping = asyncio.create_task(self._sweeper.keep_up())

    async def close(self) -> None:
        if self._sweeping:
            self._sweeping.cancel()
        await self._batches.close()
        if self._lock:
            self._lock.close()

    async def load(self, code: str) -> Stored | None:
        return await self._read(lambda: self._tables.load(code))

    async def swap(self, write: Write) -> Stored | None:
        stored = await self._write(lambda: self._tables.swap(write))
        if write.erases and stored is write.new:
            await self._sweeper.erase()
        return stored

    async def replace(self, room: WholeRoom, expected: bytes | None) -> bool:
        steps, is_replaced = self._tables.replace(room, expected), None
        while is_replaced is None:
            is_replaced = await self._write(lambda: next(steps))
        return is_replaced

    async def delete(self, code: str) -> None:
        await self._write(lambda: self._tables.discard(code))
        await self._sweeper.erase(DELETE_PATIENCE)

    async def read_log(self, code: str, page: int, start: int = 0, count: int = 0) -> list[bytes]:
        return await self._read(lambda: self._tables.read_log(code, page, start, count))

    async def read_notes(self, code: str, names: Sequence[str]) -> list[bytes | None]:
        return await self._read(lambda: self._tables.read_notes(code, names))

    async def codes(self) -> AsyncIterator[str]:
        for code in await self._read(self._tables.codes):
            yield code

    async def verify(self) -> None:
        if self._damage:
            raise self._damage
        [(finding,)] = await self._read(lambda: [*self._database.execute("PRAGMA integrity_check(1)")])
        if finding != "ok":
            raise damaged(self._path, finding.splitlines()[-1])

    async def snapshot(self, code: str) -> Snapshot | None:
        return await self._read(lambda: self._tables.snapshot(code))

    async def beat(self, node: str, listed: Sequence[str] = ()) -> Beat:
        await self._read(lambda: self._tables.load(""))  # so that it fails or waits when the store does
        return Beat(time.time_ns() // 10**6, frozenset([node]), frozenset(listed))

    async def ping(self) -> None:
        await self._write(
            lambda: [*self._database.execute("REPLACE INTO probe VALUES (1, randomblob(16384))")]
        )

    async def safety(self) -> Safety:
        return Safety()

    def watch(self, code: str) -> None:
        """There is no other node to hear from."""

    def unwatch(self, code: str) -> None:
        pass
