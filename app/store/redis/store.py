"""The store contract on Redis: it runs the scripts, and tells a node what others have written."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import msgspec
from redis.exceptions import NoScriptError, ResponseError

from app.store.contract import (
    NODE_SILENCE_MS,
    PROGRESS_NOTE,
    ROOM_SECONDS,
    Beat,
    Listener,
    Risk,
    Safety,
    Snapshot,
    Stored,
    StoreUnfit,
    WholeRoom,
    Write,
)
from app.store.redis import durability
from app.store.redis.faults import explained
from app.store.redis.pipes import Pipes
from app.store.redis.rewrites import Rewrites
from app.store.redis.rights import SAFEGUARDS, TRIAL_KEY, missing_rights
from app.store.redis.scripts import (
    BEAT,
    DELETE,
    FIELDS,
    FORBIDDEN,
    PROBE,
    READ_LOG,
    REPLACE,
    SNAPSHOT,
    SWAP,
    Script,
)
from app.store.redis.subscriptions import Subscriptions
from app.store.redis.topology import FAILURES, Watched, discover, end_tasks, is_forbidden
from app.store.redis.urls import read_url
from app.store.redis.writes import READ_AGAIN, label_of, read_message, swap_arguments

STORED_FIELDS = ("stamp", "document", f"note:{PROGRESS_NOTE}", "news")
_REPLACE_SECONDS = 120  # Redis takes a few seconds for each 100 MB of a room
_NODES = "lastcard:nodes"
_LISTED = f"lastcard:{{{_NODES}}}:listed"  # the braces put it on the Cluster shard of `_NODES`


def room_key(code: str) -> str:
    """Also the room's channel. The braces put all keys of a room on one Cluster shard."""
    return f"lastcard:{{{code}}}"


def _keys(code: str) -> tuple[str, str]:
    key = room_key(code)
    return key, key + ":log"


def _code(key: str) -> str:
    return key[key.index("{") + 1 : -1]


def stored_in(fields: list[bytes | None]) -> Stored | None:
    """From the values of `STORED_FIELDS`."""
    return Stored(*[field or b"" for field in fields]) if fields[0] else None


class RedisStore:
    def __init__(self, url: str, room_seconds: float = ROOM_SECONDS, may_forget: bool = False) -> None:
        self._url, public_url = read_url(url)
        self.name = f"Redis at {public_url}"
        self._room_seconds, self._may_forget = room_seconds, may_forget
        self._tasks: set[asyncio.Task[None]] = set()

    @contextmanager
    def _failing_by_name(self) -> Iterator[None]:
        try:
            yield
        except (*FAILURES, ValueError, TypeError) as error:  # the last two are for a URL's options
            raise explained(self.name, error) from error

    async def exists(self) -> bool:
        with self._failing_by_name():
            topology = await discover(self._url)
            try:
                return bool(await anext(topology.client.scan_iter(match="lastcard:*", count=1000), None))
            finally:
                await topology.close()

    async def open(self, listener: Listener) -> None:
        with self._failing_by_name():
            self._topology = await discover(self._url)
        self._listener = listener
        self._label = label_of(self._topology.database)
        self._pipes, self._patient_pipes = Pipes(self._topology), Pipes(self._topology, _REPLACE_SECONDS)
        self._rewrites = Rewrites(self._topology, self._run)
        self._subscriptions = Subscriptions(
            self._topology, self._on_message, lambda channel: listener.subscribed(_code(channel))
        )

    def _on_message(self, channel: str, message: bytes) -> None:
        if not (heard := read_message(message, self._label)):
            return

        def tell(is_copied: bool) -> None:
            self._listener.published(_code(channel), *(heard if is_copied else READ_AGAIN))

        try:
            replicas = self._pipes.replicas(channel)
        except FAILURES:
            tell(False)
            return
        if replicas.may_lag:  # another node's write holds the acks of this node's players too
            replicas.when_copied(channel, tell)
        else:
            tell(True)

    async def enlist(self) -> None:
        with self._failing_by_name():
            if missing := await missing_rights(self._topology):
                raise StoreUnfit(f"{self.name}: its user needs these rights: {' '.join(missing)}")
            await self.ping()
            if not self._may_forget and (risks := await durability.known_risks(self._topology)):
                raise StoreUnfit(f"{self.name}: {durability.refusal(risks)}")
            await self._misses_a_replica()  # so that a replica that is there now is missed later
        self._tasks.add(asyncio.create_task(self._rewrites.keep_up()))

    async def safety(self) -> Safety:
        forbidden = await self._run(FORBIDDEN, (TRIAL_KEY,), msgspec.json.encode(SAFEGUARDS))
        with self._failing_by_name():
            risks: list[Risk] = [
                *chain.from_iterable((await durability.known_risks(self._topology)).values())
            ]
            if risks and self._may_forget:
                risks = ["may_forget"]
            if await self._misses_a_replica():
                risks.append("replica_gone")
        return Safety([*dict.fromkeys(risks)], [f"+{name.decode()}" for name in forbidden])

    async def _misses_a_replica(self) -> bool:
        shards = [self._pipes.replicas(key) for key in self._topology.key_on_each_shard()]
        try:
            for replicas in shards:
                await replicas.count()
        except ResponseError as error:
            if not is_forbidden(error):
                raise
            return False  # nobody knows, and the missing right is reported
        has_sentinels = isinstance(self._topology, Watched)
        return any(one.are_missed or (has_sentinels and not one.keeping_up) for one in shards)

    async def close(self) -> None:
        await end_tasks(self._tasks)
        await self._subscriptions.close()
        await self._pipes.close()
        await self._patient_pipes.close()
        await self._topology.close()

    async def _run(self, script: Script, keys: tuple[str, ...], *values: object, copied: bool = False) -> Any:
        call = (self._patient_pipes if script is REPLACE else self._pipes).call
        try:
            try:
                return await call(keys[0], "EVALSHA", script.sha, len(keys), *keys, *values, copied=copied)
            except NoScriptError:  # a restart, a failover or SCRIPT FLUSH emptied the cache; EVAL refills it
                return await call(keys[0], "EVAL", script.source, len(keys), *keys, *values, copied=copied)
        except FAILURES as error:
            raise explained(self.name, error) from error

    async def _erase(self, script: Script, keys: tuple[str, ...], *values: object) -> Any:
        """A rewrite is due before, in case this node dies, and after, in case one began in between."""
        await self._rewrites.make_due()
        answer = await self._run(script, keys, *values, copied=True)
        await self._rewrites.make_due()
        return answer

    async def load(self, code: str) -> Stored | None:
        return stored_in(await self._run(FIELDS, (room_key(code),), *STORED_FIELDS, copied=True))

    async def swap(self, write: Write) -> Stored | None:
        keys = _keys(write.code)
        listening = keys[0] in self._subscriptions.confirmed
        values = swap_arguments(write, self._room_seconds, self._label, self._topology.sharded, listening)
        answer = await (
            self._erase(SWAP, keys, *values) if write.erases else self._run(SWAP, keys, *values, copied=True)
        )
        return write.new if answer == 1 else stored_in(answer)

    async def replace(self, room: WholeRoom, expected: bytes | None) -> bool:
        fields: dict[str, bytes | int] = {"stamp": room.stored.stamp, "document": room.stored.document}
        notes = {**room.notes, PROGRESS_NOTE: room.stored.progress}
        fields |= {f"note:{name}": text for name, text in notes.items()}
        log: list[bytes] = []
        for page, lines in room.pages.items():
            fields[f"page:{page}"] = len(log)
            log += lines
        condition = (int(expected is None), expected or b"")
        settings = (int(room.seconds * 1000), int(self._topology.sharded), len(fields))
        pairs = chain.from_iterable(fields.items())
        return bool(
            await self._run(REPLACE, _keys(room.code), *condition, *settings, *pairs, *log, copied=True)
        )

    async def delete(self, code: str) -> None:
        await self._erase(DELETE, _keys(code), int(self._topology.sharded))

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
        notes = {name[5:]: text for name, text in fields.items() if name.startswith("note:")}
        return Snapshot(
            Stored(fields["stamp"], fields.get("document", b""), notes.pop(PROGRESS_NOTE, b"")),
            ms_left / 1000 if ms_left > 0 else self._room_seconds,
            notes,
            {page: end - start for (page, start), end in zip(starts, ends, strict=False)},
        )

    async def beat(self, node: str, listed: Sequence[str] = ()) -> Beat:
        now, nodes, codes = await self._run(BEAT, (_NODES, _LISTED), node, NODE_SILENCE_MS, *listed)
        return Beat(now, frozenset(map(bytes.decode, nodes)), frozenset(map(bytes.decode, codes)))

    async def ping(self) -> None:
        with self._failing_by_name():
            keys = self._topology.key_on_each_shard()
        for key in keys:
            await self._run(PROBE, (key,))

    def watch(self, code: str) -> None:
        self._subscriptions.add(room_key(code))

    def unwatch(self, code: str) -> None:
        self._subscriptions.discard(room_key(code))
