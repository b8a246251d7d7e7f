"""The shared store, for any number of nodes."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import msgspec
from redis.exceptions import NoPermissionError, NoScriptError

from app.store.contract import (
    NODE_SILENCE_MS,
    ROOM_SECONDS,
    Beat,
    Listener,
    Snapshot,
    Stored,
    StoreUnavailable,
    StoreUnfit,
    WholeRoom,
    Write,
)
from app.store.pipes import Pipes
from app.store.rights import NEEDED_SETTINGS, missing_rights, warn_of_settings
from app.store.scripts import BEAT, DELETE, FIELDS, PROBE, READ_LOG, REPLACE, SNAPSHOT, SWAP, Script
from app.store.subscriptions import Subscriptions
from app.store.topology import FAILURES, discover, without_secrets

__all__ = ["NEEDED_SETTINGS", "SWAP", "RedisStore", "Script", "room_key"]


def room_key(code: str) -> str:
    """Also the room's channel. The braces put all keys of a room on one Cluster shard."""
    return f"lastcard:{{{code}}}"


def _keys(code: str) -> tuple[str, str]:
    key = room_key(code)
    return key, key + ":log"


def _code(key: str) -> str:
    return key[key.index("{") + 1 : -1]


def _stored(fields: list[bytes | None]) -> Stored | None:
    return Stored(fields[0], fields[1] or b"") if fields[0] else None


def _rare_parts(write: Write) -> bytes:
    erases = write.headings or write.oldest_page or write.redactions or write.deletes
    if not (write.notes or write.insists or write.closing or erases):
        return b""
    parts = {
        "notes": [(name, text and text.decode()) for name, text in write.notes],
        "headings": [(page, line.decode()) for page, line in write.headings],
        "oldest_page": write.oldest_page,
        "insists": write.insists,
        "closing": [line.decode() for line in write.closing],
        "redactions": write.redactions,
        "deletes": write.deletes,
    }
    return msgspec.json.encode({name: part for name, part in parts.items() if part})


class RedisStore:
    def __init__(self, url: str, room_seconds: float = ROOM_SECONDS) -> None:
        self.name = f"Redis at {without_secrets(url)}"
        self._url, self._room_seconds = url, room_seconds

    @contextmanager
    def _failing_by_name(self) -> Iterator[None]:
        try:
            yield
        except NoPermissionError as error:
            raise StoreUnfit(f"{self.name}: {error}") from error
        except (*FAILURES, ValueError) as error:
            raise StoreUnavailable(f"{self.name}: {error}") from error

    async def exists(self) -> bool:
        with self._failing_by_name():
            topology = await discover(self._url)
            try:
                return bool(await anext(topology.client.scan_iter(match="lastcard:*", count=1000), None))
            finally:
                await topology.close()

    async def open(self, listener: Listener) -> None:
        def on_message(channel: str, message: bytes) -> None:
            """All databases of a Redis share its channels, so a message begins with its database's label.

            Releases up to 1.1 cannot decode such a message, and read the room again. Theirs have no label
            and could be from any database, so they too only make us read it again.
            """
            if message.startswith(self._label):
                _, stamp, document = message.split(b" ", 2)
                listener.published(_code(channel), Stored(stamp, document))
            elif not message.startswith(b"@"):
                listener.published(_code(channel), Stored(b"unlabelled", b""))

        with self._failing_by_name():
            self._topology = await discover(self._url)
        self._label = b"@%d " % self._topology.database
        self._pipes = Pipes(self._topology)
        self._subscriptions = Subscriptions(
            self._topology, on_message, lambda channel: listener.subscribed(_code(channel))
        )

    async def enlist(self) -> None:
        with self._failing_by_name():
            missing = await missing_rights(self._topology)
        if missing:
            raise StoreUnfit(f"{self.name}: its user needs these rights: {' '.join(missing)}")
        await warn_of_settings(self._topology)

    async def close(self) -> None:
        await self._subscriptions.close()
        await self._pipes.close()
        await self._topology.close()

    async def _run(self, script: Script, keys: tuple[str, ...], *arguments: object) -> Any:
        try:
            try:
                return await self._pipes.call(keys[0], "EVALSHA", script.sha, len(keys), *keys, *arguments)
            except NoScriptError:  # a restart, a failover or SCRIPT FLUSH emptied the cache; EVAL refills it
                return await self._pipes.call(keys[0], "EVAL", script.source, len(keys), *keys, *arguments)
        except FAILURES as error:
            raise StoreUnavailable(f"{self.name}: {error}") from error

    async def load(self, code: str) -> Stored | None:
        return _stored(await self._run(FIELDS, (room_key(code),), "stamp", "document"))

    async def swap(self, write: Write) -> Stored | None:
        keys, lifetime = _keys(write.code), int((write.seconds or self._room_seconds) * 1000)
        listening = int(keys[0] in self._subscriptions.confirmed)
        settings = (lifetime, int(self._topology.sharded), listening, write.page, _rare_parts(write))
        answer = await self._run(SWAP, keys, write.expected, *write.new, *settings, self._label, *write.lines)
        return write.new if answer == 1 else _stored(answer)

    async def replace(self, room: WholeRoom, expected: bytes | None) -> bool:
        fields: dict[str, bytes | int] = {"stamp": room.stored.stamp, "document": room.stored.document}
        fields |= {f"note:{name}": text for name, text in room.notes.items()}
        log: list[bytes] = []
        for page, lines in room.pages.items():
            fields[f"page:{page}"] = len(log)
            log += lines
        condition = (int(expected is None), expected or b"")
        settings = (int(room.seconds * 1000), int(self._topology.sharded), len(fields))
        pairs = chain.from_iterable(fields.items())
        return bool(await self._run(REPLACE, _keys(room.code), *condition, *settings, *pairs, *log))

    async def delete(self, code: str) -> None:
        await self._run(DELETE, _keys(code), int(self._topology.sharded))

    async def read_log(self, code: str, page: int, start: int = 0, count: int = 0) -> list[bytes]:
        return list(await self._run(READ_LOG, _keys(code), page, start, count))

    async def read_notes(self, code: str, names: Sequence[str]) -> list[bytes | None]:
        fields = [f"note:{name}" for name in names]
        return list(await self._run(FIELDS, (room_key(code),), *fields)) if fields else []

    async def codes(self) -> AsyncIterator[str]:
        seen = set()  # a scan may give a key twice
        with self._failing_by_name():
            async for key in self._topology.client.scan_iter(match=room_key("*"), count=1000):
                if key not in seen:
                    seen.add(key)
                    yield _code(key.decode())

    async def verify(self) -> None:
        """Redis checks its own files, and does not start on a damaged one."""

    async def snapshot(self, code: str) -> Snapshot | None:
        pairs, ms_left, length = await self._run(SNAPSHOT, _keys(code))
        fields = {name.decode(): value for name, value in zip(pairs[::2], pairs[1::2], strict=True)}
        if "stamp" not in fields:
            return None
        starts = sorted(
            (int(name[5:]), int(start)) for name, start in fields.items() if name.startswith("page:")
        )
        ends = [*(start for _, start in starts[1:]), int(fields.get("dropped", 0)) + length]
        return Snapshot(
            Stored(fields["stamp"], fields.get("document", b"")),
            ms_left / 1000 if ms_left > 0 else self._room_seconds,
            {name[5:]: text for name, text in fields.items() if name.startswith("note:")},
            {page: end - start for (page, start), end in zip(starts, ends, strict=False)},
        )

    async def beat(self, node: str) -> Beat:
        now, nodes = await self._run(BEAT, ("lastcard:nodes",), node, NODE_SILENCE_MS)
        return Beat(now, frozenset(name.decode() for name in nodes))

    async def ping(self) -> None:
        with self._failing_by_name():
            keys = self._topology.key_on_each_shard()
        for key in keys:
            await self._run(PROBE, (key,))

    def watch(self, code: str) -> None:
        self._subscriptions.add(room_key(code))

    def unwatch(self, code: str) -> None:
        self._subscriptions.discard(room_key(code))
