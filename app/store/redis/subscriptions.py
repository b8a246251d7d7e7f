"""Keeps a changing set of channels subscribed, with one connection for each shard.

redis-py's own PubSub hides a reconnect from its caller, and that is just when a room must be read again.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from redis.asyncio.connection import AbstractConnection

from app.store.redis.link import Link
from app.store.redis.topology import FAILURES, TIMEOUT_SECONDS, Topology, end_tasks

PING_SECONDS = 0.5
SILENT_SECONDS = 2 * TIMEOUT_SECONDS
RETRY_SECONDS = 0.2

log = logging.getLogger("lastcard.store")


class _Feed:
    """One connection, and the channels that were asked of it."""

    def __init__(self, connection: AbstractConnection, receive: Callable[["_Feed", Any], None]) -> None:
        self.link = Link(connection, partial(receive, self))
        self.channels: set[str] = set()
        self.unanswered = 0  # pings since anything came: cheaper than a timer for each message


class Subscriptions:
    def __init__(
        self,
        topology: Topology,
        on_message: Callable[[str, bytes], None],
        on_subscribed: Callable[[str], None],
    ) -> None:
        self.confirmed: set[str] = set()  # the channels on which Redis counts this node as a listener
        self._topology, self._on_message, self._on_subscribed = topology, on_message, on_subscribed
        self._prefix = "S" if topology.sharded else ""
        self._feeds: dict[str, _Feed] = {}
        self._stranded: set[str] = set()  # wanted, but on no feed
        self._tasks = {asyncio.create_task(self._rescue())}

    def add(self, channel: str) -> None:
        try:
            shard = self._topology.shard_of(channel)
            if shard not in self._feeds:
                self._feeds[shard] = _Feed(self._topology.new_connection(channel), self._receive)
                task = asyncio.create_task(self._keep(shard))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
        except FAILURES:
            self._stranded.add(channel)
            return
        self._feeds[shard].channels.add(channel)
        self._feeds[shard].link.send((f"{self._prefix}SUBSCRIBE", channel))

    def discard(self, channel: str) -> None:
        self._stranded.discard(channel)
        self.confirmed.discard(channel)
        for feed in self._feeds.values():
            if channel in feed.channels:
                feed.channels.remove(channel)
                feed.link.send((f"{self._prefix}UNSUBSCRIBE", channel))

    async def close(self) -> None:
        await end_tasks(self._tasks)

    async def _rescue(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            if self._stranded:
                with suppress(*FAILURES):
                    await self._topology.refresh()
                stranded, self._stranded = self._stranded, set()
                for channel in stranded:
                    self.add(channel)

    async def _keep(self, shard: str) -> None:
        feed = self._feeds[shard]
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(feed.link.run())
                group.create_task(self._ping(feed, shard))
        except* FAILURES as errors:
            log.debug("Lost the subscriptions on %s: %s", shard, errors.exceptions[0])
        finally:
            del self._feeds[shard]
            self._stranded |= feed.channels
            self.confirmed -= feed.channels

    async def _ping(self, feed: _Feed, shard: str) -> None:
        while self._topology.is_current(shard):
            await asyncio.sleep(PING_SECONDS)
            feed.unanswered += 1
            if feed.unanswered * PING_SECONDS >= SILENT_SECONDS:
                raise TimeoutError("no answer to a ping")
            feed.link.send(("PING",))
        raise ConnectionError("it is no longer the primary")

    def _receive(self, feed: _Feed, reply: Any) -> None:
        if isinstance(reply, Exception):
            raise reply
        feed.unanswered = 0
        if reply == b"PONG":
            return
        kind, channel = reply[0], reply[1].decode()
        if kind in (b"unsubscribe", b"sunsubscribe"):
            self.confirmed.discard(channel)
        if channel not in feed.channels:
            return
        if kind in (b"message", b"smessage"):
            self._on_message(channel, reply[2])
        elif kind in (b"subscribe", b"ssubscribe"):
            self.confirmed.add(channel)
            self._on_subscribed(channel)
        elif kind == b"sunsubscribe":  # its slot has moved to another shard
            feed.channels.remove(channel)
            self._stranded.add(channel)
