"""Finds the Redis behind a URL: one server, a Sentinel group or a Cluster."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError, RedisClusterException, RedisError, ResponseError

from app.store.redis.sentinels import Sentinels

TIMEOUT_SECONDS = 2.0
FAILURES = (RedisError, RedisClusterException, OSError)
_PROBE = "lastcard:{{probe{}}}:probe"


def _options() -> dict[str, Any]:
    return {
        # A write that is sent again would meet itself as a conflict. Players' resends are the retry.
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "protocol": 2,
        # A Redis that turns us away says why and hangs up. A second write would fail before that is read.
        "driver_info": None,
    }


def is_forbidden(error: Exception) -> bool:
    """By the user's rights or, as hosted services do it, by taking the command away."""
    return isinstance(error, NoPermissionError) or "unknown command" in str(error)


@asynccontextmanager
async def closing(connection: AbstractConnection) -> AsyncIterator[AbstractConnection]:
    try:
        yield connection
    finally:
        await connection.disconnect(nowait=True)


async def ask(connection: AbstractConnection, *command: Any) -> Any:
    await connection.send_command(*command)
    return await connection.read_response()


def facts_in(text: bytes) -> dict[str, str]:
    """From an answer to INFO."""
    return dict(line.split(":", 1) for line in text.decode(errors="replace").splitlines() if ":" in line)


async def info(connection: AbstractConnection, section: str) -> dict[str, str]:
    """Empty where INFO is forbidden."""
    try:
        return facts_in(await ask(connection, "INFO", section))
    except ResponseError as error:
        if not is_forbidden(error):
            raise
        return {}


async def end_tasks(tasks: set[asyncio.Task[None]]) -> None:
    """redis-py waits with `wait_for`, which in Python 3.11 can swallow a cancel.

    So it is said until heard.
    """
    pending = set(tasks)
    while pending:
        for task in pending:
            task.cancel()
        _, pending = await asyncio.wait(pending, timeout=0.05)


class Single:
    sharded = False

    def __init__(self, client: Redis) -> None:
        self.client = client

    @property
    def database(self) -> int:
        return int(self.client.connection_pool.connection_kwargs.get("db", 0))

    def shard_of(self, key: str) -> str:
        return "primary"

    def is_current(self, shard: str) -> bool:
        return True

    def key_on_each_shard(self) -> list[str]:
        return [_PROBE.format("")]

    def new_connection(self, key: str, **changes: Any) -> AbstractConnection:
        pool = self.client.connection_pool
        return pool.connection_class(**pool.connection_kwargs | changes)

    async def refresh(self) -> None:
        """A new connection finds the primary by itself."""

    async def close(self) -> None:
        await self.client.aclose()


async def _insist_on_primary(connection: AbstractConnection) -> None:
    """The last step of Redis's Sentinel client spec: a Sentinel that is behind may name a replica."""
    await connection.on_connect()
    try:
        role = (await ask(connection, "ROLE"))[0]
    except NoPermissionError:  # the manual's rights lack it, and HELLO needs none
        facts = await ask(connection, "HELLO", 2)
        role = facts[facts.index(b"role") + 1]
    if role != b"master":
        raise RedisError("the Sentinels name a replica as the primary")


def _primary_client(sentinels: Sentinels) -> Redis:
    return Redis.from_url(sentinels.primary_url, redis_connect_func=_insist_on_primary, **_options())


class Watched(Single):
    """The primary that the Sentinels name. An old one takes writes for seconds more, and loses them."""

    def __init__(self, sentinels: Sentinels) -> None:
        super().__init__(_primary_client(sentinels))
        self._sentinels, self._address = sentinels, sentinels.primary
        self._tasks = {asyncio.create_task(self._follow())}

    async def _follow(self) -> None:
        while await self._sentinels.news():
            if self._sentinels.primary != self._address:
                old, self._address = self.client, self._sentinels.primary
                self.client = _primary_client(self._sentinels)
                with suppress(*FAILURES):
                    await old.aclose()

    def shard_of(self, key: str) -> str:
        if self._sentinels.is_failing_over:
            raise ConnectionError("Sentinel is choosing a new primary")
        return self._address

    def is_current(self, shard: str) -> bool:
        return shard == self._address

    async def refresh(self) -> None:
        self._sentinels.forget_the_silent()

    async def close(self) -> None:
        await end_tasks(self._tasks | self._sentinels.tasks)
        await self._sentinels.close()
        await super().close()


class Cluster:
    sharded = True
    database = 0  # a cluster has no other

    def __init__(self, client: RedisCluster) -> None:
        self.client = client

    def shard_of(self, key: str) -> str:
        return self.client.nodes_manager.get_node_from_slot(self.client.keyslot(key)).name

    def is_current(self, shard: str) -> bool:
        return True  # a shard itself ends the subscriptions to a slot that it loses

    def key_on_each_shard(self) -> list[str]:
        keys = [_PROBE.format(number) for number in range(20 * len(self.client.get_primaries()))]
        return [*{self.shard_of(key): key for key in keys}.values()]

    def new_connection(self, key: str, **changes: Any) -> AbstractConnection:
        node = self.client.nodes_manager.get_node_from_slot(self.client.keyslot(key))
        return node.connection_class(**node.connection_kwargs | changes)

    async def refresh(self) -> None:
        await self.client.initialize()
        await self.client.nodes_manager.initialize()

    async def close(self) -> None:
        await self.client.aclose()


Topology = Single | Cluster


async def discover(url: str) -> Topology:
    if url.startswith(("redis+sentinel://", "rediss+sentinel://")):
        return Watched(await Sentinels(url, _options).start())
    client = Redis.from_url(url, **_options())
    clustered = True  # so that the client is closed if the question fails, too
    try:
        # Unlike INFO, it needs no right.
        clustered = b"cluster" in await client.execute_command("HELLO", 2)  # type: ignore[no-untyped-call]
    finally:
        if clustered:
            await client.aclose()
    return Cluster(await RedisCluster.from_url(url, **_options())) if clustered else Single(client)
