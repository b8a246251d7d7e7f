"""Has Redis rewrite its append-only file after an erasure, since that file keeps every earlier write.

While the key `_CLEAN` is there, no rewrite is due. An erasure deletes it, and so it is still due if the node
that erased dies. It also expires after a day, which takes the rooms that have expired out of the file.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from app.store.contract import ROOM_SECONDS, StoreUnavailable
from app.store.redis.replicas import Replica, replicas_in
from app.store.redis.scripts import CLAIM_REWRITE, DROP, KEEP_REWRITE, Script
from app.store.redis.topology import FAILURES, Topology, ask, closing, info, is_forbidden

_CLEAN, _TURN = "lastcard:{rewrite}:clean", "lastcard:{rewrite}:turn"
LOOK_SECONDS = 2
TURN_SECONDS = 30  # after that, another node takes over from one that has died
_REST = 10  # times as long as a rewrite took, so that erasing cannot keep Redis rewriting
_LONGEST_REST_SECONDS = 240

log = logging.getLogger("lastcard.store")


class Rewrites:
    def __init__(self, topology: Topology, run: Callable[..., Awaitable[Any]]) -> None:
        self._topology, self._run = topology, run
        self._token = secrets.token_hex(8)

    async def make_due(self) -> None:
        await self._run(DROP, (_CLEAN,))

    async def keep_up(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            with suppress(StoreUnavailable):
                if await self._set(CLAIM_REWRITE, TURN_SECONDS, TURN_SECONDS):
                    await self._take_turn()

    async def _set(self, script: Script, clean_seconds: float, turn_seconds: float) -> Any:
        lifetimes = int(clean_seconds * 1000), int(turn_seconds * 1000)
        return await self._run(script, (_CLEAN, _TURN), self._token, *lifetimes)

    async def _take_turn(self) -> None:
        began = time.monotonic()
        try:
            for key in self._topology.key_on_each_shard():
                await self._rewrite_shard(key)
        except FAILURES as error:
            if not is_forbidden(error):  # the doctor names a missing right
                log.error("What was deleted is still in Redis's append-only file: %s", error)
            await self._set(KEEP_REWRITE, 0, TURN_SECONDS)
        else:
            rest = min(_REST * (time.monotonic() - began), _LONGEST_REST_SECONDS)
            await self._set(KEEP_REWRITE, ROOM_SECONDS, rest)

    async def _rewrite_shard(self, key: str) -> None:
        for replica in await self._rewrite(self._topology.new_connection(key)):
            address = {"host": replica.host, "port": replica.port}
            try:
                await self._rewrite(self._topology.new_connection(key, **address, redis_connect_func=None))
            except (*FAILURES, TypeError) as error:  # a primary on a Unix socket shows no way to a replica
                log.error("What was deleted is still in the file of the replica %s: %s", replica.host, error)

    async def _rewrite(self, redis: AbstractConnection) -> list[Replica]:
        """Returns its replicas. A rewrite that is under way may have begun before the erasure."""
        async with closing(redis):
            if (await self._at_rest(redis)).get("aof_enabled") != "0":
                await ask(redis, "BGREWRITEAOF")
                if (await self._at_rest(redis)).get("aof_last_bgrewrite_status") == "err":
                    raise RedisError("its rewrite failed, and its own log says why")
            return replicas_in(await info(redis, "replication"))

    async def _at_rest(self, redis: AbstractConnection) -> dict[str, str]:
        while True:
            await self._set(KEEP_REWRITE, TURN_SECONDS, TURN_SECONDS)
            facts = await info(redis, "persistence")
            if "1" not in (facts.get("aof_rewrite_in_progress"), facts.get("aof_rewrite_scheduled")):
                return facts
            await asyncio.sleep(0.1)
