"""Holds answers back until the replicas of a Redis have them too, so that a failover loses nothing."""

import asyncio
import logging
import math
import re
import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from app.store.redis.scripts import PROBE
from app.store.redis.topology import FAILURES, facts_in, is_forbidden

BEHIND_SECONDS = 2  # a replica that is silent or behind for longer is not waited for
_WAIT_MS = 250  # one WAIT blocks the connection, so it is short, and is said again
_RECOUNT_SECONDS = 0.2
_FORBIDDEN_SECONDS = 10  # until a right that was missing is tried again

log = logging.getLogger("lastcard.store")


class Replica(NamedTuple):
    host: str
    port: int
    is_online: bool
    offset: int
    silent_seconds: int  # may be -1


def replicas_in(facts: dict[str, str]) -> list[Replica]:
    """From the answer to INFO replication."""
    lines = (line for name, line in facts.items() if re.fullmatch(r"slave\d+", name))
    return [
        Replica(one["ip"], int(one["port"]), one["state"] == "online", int(one["offset"]), int(one["lag"]))
        for one in (dict(re.findall(r"(\w+)=([^,]*)", line)) for line in lines)
    ]


class Replicas:
    """Those of the Redis at the end of one connection. What comes during one WAIT shares the next."""

    def __init__(self, call: Callable[[tuple[Any, ...]], asyncio.Future[Any]], seen: asyncio.Event) -> None:
        self.keeping_up: list[Replica] = []
        self.are_missed = False
        self._call, self._seen = call, seen  # `seen` outlasts a failover, and so this connection
        self._recount_at = -math.inf
        self._offsets: deque[tuple[float, int]] = deque()  # when the primary had written how much
        self._waiting: list[Callable[[bool], None]] = []
        self._key = ""
        self._task: asyncio.Task[None] | None = None

    @property
    def may_lag(self) -> bool:
        return bool(self._task or self.keeping_up) or time.monotonic() >= self._recount_at

    def when_copied(self, key: str, tell: Callable[[bool], None]) -> None:
        """Tells True once they have all that Redis was sent so far, or False if it fails. In order."""
        self._key = key
        self._waiting.append(tell)
        self._task = self._task or asyncio.create_task(self._work_off())

    async def count(self) -> int:
        """Returns how much the primary has written."""
        facts = facts_in(await self._call(("INFO", "replication")))
        written, now = int(facts.get("master_repl_offset", 0)), time.monotonic()
        self._offsets.append((now, written))
        due = self._written_by(now - BEHIND_SECONDS)
        self.keeping_up = [
            one
            for one in replicas_in(facts)
            if one.is_online and one.silent_seconds <= BEHIND_SECONDS and one.offset >= due
        ]
        if self.keeping_up:
            self._seen.set()
        # Redis keeps a backlog for an hour after its last replica has left.
        is_expected = self._seen.is_set() or facts.get("repl_backlog_active") == "1"
        were_missed, self.are_missed = self.are_missed, is_expected and not self.keeping_up
        if self.are_missed and not were_missed:
            log.warning("No replica of Redis keeps up. Play goes on, but a failover would lose moves.")
        self._recount_at = now + (0 if self.are_missed else _RECOUNT_SECONDS)
        return written

    def _written_by(self, moment: float) -> int:
        while len(self._offsets) > 1 and self._offsets[1][0] < moment:
            self._offsets.popleft()
        then, written = self._offsets[0]
        return written if then < moment else 0

    async def _work_off(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                is_copied = await self._catch_up()
                for tell in batch:
                    tell(is_copied)
        finally:
            self._task = None

    async def _catch_up(self) -> bool:
        try:
            if not self.keeping_up and time.monotonic() >= self._recount_at:
                await self.count()
            if self.keeping_up:
                await self._wait()
        except FAILURES as error:
            if not is_forbidden(error):
                return False
            self.keeping_up, self._recount_at = [], time.monotonic() + _FORBIDDEN_SECONDS
        return True

    async def _wait(self) -> None:
        """WAIT counts from this connection's last write, so one more write makes it cover other nodes' too.

        Later writes move that mark on. So behind a slow link, it is the offsets that end the wait.
        """
        write = self._call(("EVAL", PROBE.source, 1, f"{self._key}:probe"))
        write.add_done_callback(asyncio.Future.exception)  # a full Redis refuses it, and every move too
        written = await self.count()
        while any(one.offset < written for one in self.keeping_up):
            wanted = len(self.keeping_up)
            if await self._call(("WAIT", wanted, _WAIT_MS)) >= wanted:
                return
            await self.count()
