"""Takes what is deleted or has expired off the disk, in small steps with moves in between.

schema.py says why a deleted row leaves nothing in the database. The WAL still has it, and so is emptied.
"""

import asyncio
import logging
import sqlite3
import time

from app.store.sqlite.batches import Batches
from app.store.sqlite.tables import Tables

SWEEP_SECONDS = 10.0
RETRY_SECONDS = 0.25

log = logging.getLogger("lastcard.store")


class Sweeper:
    def __init__(self, store_name: str, tables: Tables, batches: Batches) -> None:
        self._store_name, self._tables, self._batches = store_name, tables, batches
        self._busy = asyncio.Lock()  # so that a move waits for one step, however many erase at once

    async def erase(self, patience: float = 0) -> None:
        """Takes deleted names off the disk now. What fails is left to `keep_up`."""
        give_up = time.monotonic() + patience
        try:
            while not await self._try_to_erase():
                if time.monotonic() >= give_up:
                    self._warn("another program is reading it")
                    return
                await asyncio.sleep(RETRY_SECONDS)
        except sqlite3.Error as error:
            self._warn(error)

    async def keep_up(self) -> None:
        """Erases whether or not anyone has asked, which finishes what a crash or a tool has left undone."""
        while True:
            next_round = time.monotonic() + SWEEP_SECONDS
            try:
                if not await self._try_to_erase():
                    next_round = time.monotonic() + RETRY_SECONDS
                while time.monotonic() < next_round and await self._sweep_some():
                    await asyncio.sleep(0.005)
            except sqlite3.Error as error:
                self._warn(error)
            await asyncio.sleep(next_round - time.monotonic())

    async def _try_to_erase(self) -> bool:
        """False if a reader holds the WAL. It is emptied around each step, so little free space will do."""
        while True:
            async with self._busy:
                is_emptied = await self._batches.empty_wal()
                if not await self._batches.run(self._tables.erase_some, writes=True):
                    return is_emptied

    async def _sweep_some(self) -> bool:
        async with self._busy:
            return await self._batches.run(self._tables.sweep_some, writes=True)

    def _warn(self, cause: object) -> None:
        log.warning("What was deleted may be in %s until a server can erase it: %s.", self._store_name, cause)
