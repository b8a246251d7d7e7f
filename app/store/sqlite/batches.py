"""Runs SQLite work in shared transactions, so that many moves wait for one sync of the disk."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

BUSY_SECONDS = 2
MOST_AT_ONCE = 200


class Batches:
    """Statements run on the event loop, since a thread would wait for the GIL after each. Commits do not."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._waiting: list[tuple[Callable[[], Any], bool, asyncio.Future[Any]]] = []
        self._running: asyncio.Task[None] | None = None
        self._in_use = asyncio.Lock()

    async def run(self, work: Callable[[], T], writes: bool) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, writes, answer))
        self._running = self._running or asyncio.create_task(self._work_off())
        return await answer

    async def run_alone(self, work: Callable[[], T]) -> T:
        """For slow work that cannot be part of a transaction. It runs on the thread."""

        async def alone() -> T:
            async with self._in_use:
                return await asyncio.get_running_loop().run_in_executor(self._thread, work)

        return await asyncio.shield(alone())  # a thread cannot be cancelled

    async def empty_wal(self) -> bool:
        """False if another program is using it. It does not wait for that, since moves would wait too."""
        checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
        [(is_blocked, _, _)] = await self.run_alone(lambda: self._database.execute(checkpoint).fetchall())
        return not is_blocked

    async def close(self) -> None:
        if self._running:
            await self._running
        await self.run_alone(self._database.close)
        self._thread.shutdown()

    async def _work_off(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MOST_AT_ONCE], self._waiting[MOST_AT_ONCE:]
            for writes in (False, True):  # apart, so that a full disk fails no read
                if jobs := [(work, answer) for work, kind, answer in batch if kind == writes]:
                    async with self._in_use:
                        await self._transact(jobs, writes)
        self._running = None

    async def _transact(
        self, jobs: list[tuple[Callable[[], Any], asyncio.Future[Any]]], writes: bool
    ) -> None:
        try:
            await self._begin(writes)
            results = [work() for work, _ in jobs]
            if writes:
                await asyncio.get_running_loop().run_in_executor(self._thread, self._database.commit)
            else:
                self._database.rollback()  # a commit would fail after a read that met damage
        except Exception as error:
            with suppress(sqlite3.Error):
                self._database.rollback()
            failure = error if isinstance(error, sqlite3.Error) else sqlite3.OperationalError(error)
            for _, answer in jobs:
                if not answer.done():
                    answer.set_exception(failure)
            return
        for (_, answer), result in zip(jobs, results, strict=True):
            if not answer.done():
                answer.set_result(result)

    async def _begin(self, writes: bool) -> None:
        """A tool beside the server may hold the lock for a moment."""
        give_up = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self._database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > give_up:
                    raise
            await asyncio.sleep(0.002)
