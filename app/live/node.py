"""One server process: its live documents, and the heartbeat that keeps them in step with the store."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from typing import Any, TypeVar

from app.effects import Encoded
from app.live import metrics
from app.live.copy import Context
from app.live.days import Days
from app.live.heartbeat import STALL_MS, Heartbeat
from app.live.live_document import LiveDocument
from app.live.right_of_way import RightOfWay
from app.live.room.listing import Listing
from app.live.room.live_room import LiveRoom
from app.room.codes import ALPHABET, CODE_LENGTH, is_decent
from app.room.model.room import Room
from app.store.contract import Safety, Store, Stored, StoreUnavailable, Write, write_of

BEAT_SECONDS = 1.0
CHECKED_AT_ONCE = 50
HEALTH_MS = 200  # how long one probe answers for, so that asking cannot wear the disk

_Live = TypeVar("_Live", bound=LiveDocument[Any])

log = logging.getLogger("lastcard.node")


class Node:
    def __init__(
        self, store: Store, keep_seconds: float = 0, charge: Callable[[str, int], None] = lambda *_: None
    ) -> None:
        self.store = store
        self.heartbeat = Heartbeat(self._stalled)
        self.listing = Listing(store, self.heartbeat)
        self.lane = asyncio.Lock()
        self.days = Days()
        self._context = Context(store, self.heartbeat, keep_seconds, self.lane, charge, RightOfWay())
        # By code and kind: until it is read, nobody knows which kind a code belongs to.
        self._live: dict[str, dict[type, LiveDocument[Any]]] = {}
        self._watched: set[str] = set()
        self._listed: list[str] = []  # for the next heartbeat to name
        self._healthy_at, self._safety = 0, Safety()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.store.open(self)
        tasks = []
        try:
            await self.store.enlist()
            await self.heartbeat.beat(self.store)
            tasks += [asyncio.create_task(work) for work in (self._keep_beating(), self._stay_awake())]
            tasks.append(asyncio.create_task(self.days.keep_ready(self.heartbeat.now, self.lane)))
            yield
            await self._let_rooms_rest()
        finally:
            for task in tasks:
                task.cancel()
            await self.store.close()

    async def _let_rooms_rest(self) -> None:
        """Each is telling the store that its players have gone, so that their clocks stop."""
        for _ in range(100):
            for live in self._with_codes(self._live):
                live.stop()
            if not self._live or self.heartbeat.is_ailing:
                return
            await asyncio.sleep(0.05)

    async def check_health(self) -> Safety:
        """Raises unless a move can be stored."""
        if self.heartbeat.is_ailing:
            raise StoreUnavailable("the latest write failed", self.heartbeat.why_failed)
        if abs(self.heartbeat.now() - self._healthy_at) > HEALTH_MS:
            try:
                await self.store.ping()
            except StoreUnavailable as error:
                self.heartbeat.write_failed(error)
                raise
            self._healthy_at = self.heartbeat.now()
            self._safety = await self.store.safety()
        return self._safety

    async def create(self, make: Callable[[str, int], Encoded]) -> Write:
        """Stores what `make` makes of the time, and of a code that no other document has."""
        while True:
            if not is_decent(code := "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))):
                continue
            write = write_of(code, b"", self.heartbeat.new_stamp(), make(code, self.heartbeat.now()))
            try:
                if await self.store.swap(write) is write.new:
                    return write
            except StoreUnavailable as error:
                self.heartbeat.write_failed(error)
                raise

    @contextmanager
    def use(self, kind: type[_Live], code: str) -> Iterator[_Live]:
        kinds = self._live.setdefault(code, {})
        if not isinstance(live := kinds.get(kind), kind):
            live = kinds[kind] = kind(code, self._context, self._drop_if_at_rest)
        live.users += 1
        try:
            yield live
        finally:
            live.users -= 1
            self._drop_if_at_rest(live)

    def room(self, code: str) -> AbstractContextManager[LiveRoom]:
        return self.use(LiveRoom, code)

    def watch(self, code: str) -> None:
        """Follows other nodes' changes to a room, for as long as it is in use."""
        if code not in self._watched:
            self._watched.add(code)
            self.store.watch(code)
            metrics.ROOMS.inc()

    def _with_codes(self, codes: Iterable[str]) -> list[LiveDocument[Any]]:
        return [live for code in codes if code in self._live for live in self._live[code].values()]

    def _drop_if_at_rest(self, live: LiveDocument[Any]) -> None:
        code = live.copy.code
        kinds = self._live.get(code, {})
        if not (live.at_rest and kinds.get(type(live)) is live):
            return
        live.disarm()
        del kinds[type(live)]
        if not kinds:
            del self._live[code]
        if not kinds and code in self._watched:
            self._watched.remove(code)
            self.store.unwatch(code)
            metrics.ROOMS.dec()

    def published(self, code: str, stored: Stored, after: bytes) -> None:
        try:
            for live in self._with_codes([code]):
                if not live.copy.published(stored, after):
                    live.nudge(reload=True)
        except Exception:  # every room's messages share one connection
            log.exception("Room %s could not be shown.", code)

    def subscribed(self, code: str) -> None:
        for live in self._with_codes([code]):
            live.nudge(reload=True)

    def _stalled(self, since: int) -> None:
        for live in self._with_codes(self._live):
            live.stalled(since)

    async def _stay_awake(self) -> None:
        """Reads the clock so often that any longer gap is a stall."""
        while True:
            await asyncio.sleep(STALL_MS / 4000)
            self.heartbeat.now()

    async def _keep_beating(self) -> None:
        down = False
        while True:
            await asyncio.sleep(BEAT_SECONDS / 4 if down else BEAT_SECONDS)
            metrics.new_moves.count_in()
            nodes = self.heartbeat.nodes
            try:
                await self.heartbeat.beat(self.store, self._listed)
            except StoreUnavailable as error:
                if not down:
                    log.error("The store is down, and games wait. %s", error)
                down = True
                continue
            if down:
                log.info("The store is back.")
                self.heartbeat.failed_at = None
            if dead := nodes - self.heartbeat.nodes:
                log.info("Node %s has gone.", ", ".join(dead))
            await self._check_rooms(nudge=bool(dead) or down)
            down = False

    async def _check_rooms(self, nudge: bool) -> None:
        """A few at a time, so that no move waits behind the reads of hundreds of quiet rooms."""
        codes, listed = [*self._live], []
        for start in range(0, len(codes), CHECKED_AT_ONCE):
            now = self.heartbeat.now()
            for live in self._with_codes(codes[start : start + CHECKED_AT_ONCE]):
                live.check(now)
                if nudge:
                    live.nudge()
                if isinstance(room := live.copy.document, Room) and room.door.is_listed:
                    listed.append(room)
            await asyncio.sleep(0)
        self._listed = [room.code for room in self.listing.chosen_from(listed)]
