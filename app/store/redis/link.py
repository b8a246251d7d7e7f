"""A connection to Redis that hands each reply to a function, so that no task must wake for it.

redis-py opens it, with TLS and the login. Pipes and subscriptions are both built on it.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hiredis import Reader, pack_command
from redis.asyncio.connection import AbstractConnection, DefaultParser
from redis.exceptions import InvalidResponse

from app.store.redis.topology import FAILURES


class Link(asyncio.Protocol):
    def __init__(self, connection: AbstractConnection, on_reply: Callable[[Any], None]) -> None:
        """An error reply comes as an exception object. Whatever `on_reply` raises ends the link."""
        self._connection, self._on_reply = connection, on_reply
        self._reader = Reader(protocolError=InvalidResponse, replyError=DefaultParser.parse_error)
        self._loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[Exception] = self._loop.create_future()
        self._transport: asyncio.WriteTransport | None = None
        self._unsent: list[bytes] = []

    def send(self, command: tuple[Any, ...]) -> None:
        """The commands of one turn of the event loop go out together."""
        if not self._unsent:
            self._loop.call_soon(self._flush)
        self._unsent.append(pack_command(command))

    async def run(self) -> None:
        """Connects, and raises the cause once the link has ended."""
        try:
            await self._connection.connect()  # type: ignore[no-untyped-call]
            assert self._connection._writer
            self._transport = self._connection._writer.transport
            if self._transport.is_closing():
                raise ConnectionError("the connection was closed")
            self._transport.set_protocol(self)
            self._flush()
            raise await self._ended
        finally:
            with suppress(*FAILURES):
                await self._connection.disconnect(nowait=True)

    def data_received(self, data: bytes) -> None:
        try:
            self._reader.feed(data)
            while not self._ended.done() and (reply := self._reader.gets()) is not False:
                self._on_reply(reply)
        except Exception as error:
            self._end(error)

    def connection_lost(self, error: Exception | None) -> None:
        self._end(ConnectionError(error or "the connection was closed"))

    def _flush(self) -> None:
        if self._transport and not self._transport.is_closing():
            self._transport.write(b"".join(self._unsent))
            self._unsent.clear()

    def _end(self, cause: Exception) -> None:
        if not self._ended.done():
            self._ended.set_result(cause)
