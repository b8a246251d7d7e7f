"""Sends every room's calls down one connection for each shard, without waiting for earlier answers.

Through redis-py's pool a move costs about a third more CPU: `bench.speed --only tricks` measures that.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AskError, ClusterDownError, ReadOnlyError, ResponseError, TryAgainError

from app.store.redis.link import Link
from app.store.redis.replicas import Replicas
from app.store.redis.topology import FAILURES, TIMEOUT_SECONDS, Topology, end_tasks


class _Pipe:
    """Redis answers in the order that it was asked. When the connection fails, so do all open calls."""

    def __init__(self, connection: AbstractConnection, patience: float, saw_a_replica: asyncio.Event) -> None:
        self.broken = False
        self.replicas = Replicas(self.call, saw_a_replica)
        self._link, self._patience = Link(connection, self._answer), patience
        self._loop = asyncio.get_running_loop()
        self._open_calls: deque[asyncio.Future[Any]] = deque()
        self._waiting_since = 0.0

    def call(self, command: tuple[Any, ...]) -> asyncio.Future[Any]:
        if self.broken:
            raise ConnectionError("the connection was lost")
        self._link.send(command)
        if not self._open_calls:
            self._waiting_since = self._loop.time()
        self._open_calls.append(answer := self._loop.create_future())
        return answer

    async def run(self) -> None:
        cause: Exception = ConnectionError("the connection was closed")
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._link.run())
                group.create_task(self._watch())
        except* FAILURES as errors:
            cause = errors.exceptions[0]
        finally:
            self.broken = True
            for answer in self._open_calls:
                if not answer.done():
                    answer.set_exception(ConnectionError(cause))

    def _answer(self, reply: Any) -> None:
        is_error = isinstance(reply, Exception)
        # After READONLY it is a replica, and the same name may lead a new connection to the primary.
        if is_error and (isinstance(reply, ReadOnlyError) or not isinstance(reply, ResponseError)):
            raise reply
        if not self._open_calls:
            raise ConnectionError(f"an answer to no call: {reply!r:.100}")
        self._waiting_since = self._loop.time()
        answer = self._open_calls.popleft()
        if not answer.done():
            (answer.set_exception if is_error else answer.set_result)(reply)

    async def _watch(self) -> None:
        """One watchdog is cheaper than a timer for each call."""
        while not self._open_calls or self._loop.time() - self._waiting_since < self._patience:
            await asyncio.sleep(TIMEOUT_SECONDS / 8)
        raise TimeoutError("it does not answer")


def _unless_cancelled(future: asyncio.Future[bool]) -> Callable[[bool], None]:
    return lambda result: None if future.done() else future.set_result(result)


class Pipes:
    def __init__(self, topology: Topology, patience: float = TIMEOUT_SECONDS) -> None:
        self._topology, self._patience = topology, patience
        self._saw_a_replica = asyncio.Event()
        self._pipes: dict[str, _Pipe] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def _pipe(self, shard: str, key: str) -> _Pipe:
        pipe = self._pipes.get(shard)
        if pipe is None or pipe.broken:
            connection = self._topology.new_connection(key)
            pipe = self._pipes[shard] = _Pipe(connection, self._patience, self._saw_a_replica)
            task = asyncio.create_task(self._keep(pipe))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return pipe

    def replicas(self, key: str) -> Replicas:
        return self._pipe(self._topology.shard_of(key), key).replicas

    async def call(self, key: str, *command: Any, copied: bool = False) -> Any:
        """Runs a command on the shard that holds `key`. With `copied`, it waits for the replicas too."""
        shard = self._topology.shard_of(key)
        pipe, copy = self._pipe(shard, key), None
        answer = pipe.call(command)
        if copied and pipe.replicas.may_lag:
            copy = asyncio.get_running_loop().create_future()
            pipe.replicas.when_copied(key, _unless_cancelled(copy))
        try:
            reply = await answer
        except (AskError, TryAgainError, ClusterDownError):
            # The command was not run. redis-py follows the key to its shard, and corrects its map of them.
            reply = await self._topology.client.execute_command(*command)
            for other in self._topology.key_on_each_shard() if copied else ():
                await self.call(other, "PING", copied=True)
            return reply
        # A replica also leaves when it is promoted, and then it will never get this.
        if copy and not (await copy and self._topology.shard_of(key) == shard):
            raise ConnectionError("its replica may not have the write")
        return reply

    async def _keep(self, pipe: _Pipe) -> None:
        await pipe.run()
        with suppress(*FAILURES):
            await self._topology.refresh()  # a replica may have taken the shard over

    async def close(self) -> None:
        await end_tasks(self._tasks)
