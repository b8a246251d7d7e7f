"""Sends every room's calls down one connection for each shard, without waiting for earlier answers.

Through redis-py's pool a move costs about a third more CPU: `bench.speed --only tricks` measures that.
"""

import asyncio
import math
from collections import deque
from contextlib import suppress
from typing import Any

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AskError, ClusterDownError, ReadOnlyError, ResponseError, TryAgainError

from app.store.topology import FAILURES, TIMEOUT_SECONDS, Topology, end_tasks


class _Pipe:
    """Redis answers in the order that it was asked. When the connection fails, so do all open calls."""

    def __init__(self, connection: AbstractConnection) -> None:
        self.broken = False
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._unsent: list[bytes] = []
        self._has_unsent = asyncio.Event()
        self._open_calls: deque[asyncio.Future[Any]] = deque()
        self._waiting_since = 0.0

    def call(self, command: tuple[Any, ...]) -> asyncio.Future[Any]:
        self._unsent.append(pack_command(command))
        self._has_unsent.set()
        if not self._open_calls:
            self._waiting_since = self._loop.time()
        self._open_calls.append(self._loop.create_future())
        return self._open_calls[-1]

    async def run(self) -> None:
        cause: Exception = ConnectionError("the connection was closed")
        try:
            await self._connection.connect()  # type: ignore[no-untyped-call]
            self._connection.socket_timeout = None  # one watchdog is cheaper than two timers for each call
            async with asyncio.TaskGroup() as group:
                for work in (self._send(), self._receive(), self._watch()):
                    group.create_task(work)
        except* FAILURES as errors:
            cause = errors.exceptions[0]
        finally:
            self.broken = True
            for answer in self._open_calls:
                if not answer.done():
                    answer.set_exception(ConnectionError(cause))
            with suppress(*FAILURES):
                await self._connection.disconnect(nowait=True)

    async def _send(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            if not self._connection.is_connected:  # redis-py would reconnect, and answers would go astray
                raise ConnectionError("the connection was lost")
            unsent, self._unsent = self._unsent, []
            await self._connection.send_packed_command(unsent, check_health=False)

    async def _receive(self) -> None:
        while True:
            try:
                reply = await self._connection.read_response(timeout=math.inf)
            except ReadOnlyError:
                raise  # it is a replica now, and the same name may lead a new connection to the primary
            except ResponseError as error:
                reply = error.with_traceback(None)
            self._waiting_since = self._loop.time()
            if not self._open_calls:
                raise ConnectionError(f"an answer to no call: {reply!r:.100}")
            answer = self._open_calls.popleft()
            if not answer.done():
                (answer.set_exception if isinstance(reply, ResponseError) else answer.set_result)(reply)

    async def _watch(self) -> None:
        while not self._open_calls or self._loop.time() - self._waiting_since < TIMEOUT_SECONDS:
            await asyncio.sleep(TIMEOUT_SECONDS / 8)
        raise TimeoutError("it does not answer")


class Pipes:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._pipes: dict[str, _Pipe] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def call(self, key: str, *command: Any) -> Any:
        """Runs a command on the shard that holds `key`."""
        shard = self._topology.shard_of(key)
        pipe = self._pipes.get(shard)
        if pipe is None or pipe.broken:
            pipe = self._pipes[shard] = _Pipe(self._topology.new_connection(key))
            task = asyncio.create_task(self._keep(pipe))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        try:
            return await pipe.call(command)
        except (AskError, TryAgainError, ClusterDownError):
            # The command was not run. redis-py follows the key to its shard, and corrects its map of them.
            return await self._topology.client.execute_command(*command)

    async def _keep(self, pipe: _Pipe) -> None:
        await pipe.run()
        with suppress(*FAILURES):
            await self._topology.refresh()  # a replica may have taken the shard over

    async def close(self) -> None:
        await end_tasks(self._tasks)
