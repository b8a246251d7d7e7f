"""This node's copy of one document, and the compare-and-set that is the only way to change it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

from app.effects import Change, Encoded
from app.live import metrics
from app.live.heartbeat import STALL_MS, Heartbeat
from app.live.right_of_way import RightOfWay
from app.store.contract import Store, Stored, StoreUnavailable, Write, write_of
from engine.refusal import Refused

MAX_TRIES = 60
GIVE_WAY_SECONDS = 0.025
NO_NEWS = b"[]"

_NOTHING = Stored(b"", b"")

log = logging.getLogger("lastcard.room")


class Versioned(Protocol):
    @property
    def version(self) -> int: ...


Document = TypeVar("Document", bound=Versioned)
_Seen = TypeVar("_Seen", contravariant=True)


class Context(NamedTuple):
    """What all documents of a node share."""

    store: Store
    heartbeat: Heartbeat
    keep_seconds: float
    lane: asyncio.Lock  # for chores
    charge: Callable[[str, int], None]  # an address, for bytes that the store has gained
    right_of_way: RightOfWay


class Owner(Protocol[_Seen]):
    def advanced(self, document: _Seen, news: bytes) -> None:
        """`news` is the events of its latest change, as JSON."""

    def stalled(self, since: int) -> None: ...

    def lost(self, why: Refused | None) -> None:
        """It is gone or unreadable or, with None, the store has fallen back to an earlier state."""


class Copy(ABC, Generic[Document]):
    """A kind of document says how it is stored by the methods that come first."""

    __slots__ = ("_context", "_lock", "_owner", "_stored", "code", "document")

    def __init__(self, code: str, context: Context, owner: Owner[Document]) -> None:
        self.code = code
        self.document: Document | None = None
        self._context, self._owner = context, owner
        self._stored = _NOTHING
        self._lock = asyncio.Lock()

    @abstractmethod
    def _decode(self, stored: Stored) -> Document:
        """Raises `Refused` if it cannot."""

    @abstractmethod
    def _encode(self, change: Change[Document]) -> Encoded: ...

    @abstractmethod
    def _missing(self) -> Refused: ...

    async def _upgraded(self, stored: Stored) -> Stored | None:
        """What the store has once an older format has been turned into today's."""
        return stored

    def _count(self, write: Write, payer: str) -> None:
        """Called for each write that this node has made."""

    async def read(self) -> Document:
        async with self._lock:
            return await self._reload()

    async def change(
        self, decide: Callable[[Document, int], Change[Document] | None], payer: str = ""
    ) -> Change[Document] | None:
        """Returns what was decided, once the store has it. `decide` is given the document and the time."""
        heartbeat = self._context.heartbeat
        async with self._lock:
            fresh, lost = self.document is None, 0
            document = self.document or await self._reload()
            while lost < MAX_TRIES:
                known, now = self._stored, heartbeat.now()
                try:
                    change = decide(document, now)
                except Refused:
                    if fresh:
                        raise
                    document, fresh = await self._reload(), True  # the copy may just be behind
                    continue
                if change is None:
                    return None
                encoded = self._encode(change)
                is_same = bool(encoded.progress) and encoded.document == known.document
                write = write_of(self.code, known.stamp, heartbeat.new_stamp(), encoded, lost > 0, is_same)
                try:
                    stored = await self._context.store.swap(write)
                except StoreUnavailable as error:
                    heartbeat.write_failed(error)
                    self._owner.stalled(now)
                    raise
                heartbeat.failed_at = None
                if heartbeat.now() - now > STALL_MS:
                    self._owner.stalled(now)
                if stored is write.new:
                    self._written(change.document, write, payer)
                    return change
                metrics.CONFLICTS.inc()
                if stored and stored.stamp == known.stamp:  # it is the turn of a writer that lost too often
                    await asyncio.sleep(GIVE_WAY_SECONDS)
                document, fresh, lost = await self._settle(stored, document, known.stamp), True, lost + 1
        raise StoreUnavailable(f"room {self.code} changed under {MAX_TRIES} writes in a row")

    def published(self, stored: Stored, after: bytes) -> bool:
        """Takes a newer document. Returns False if the message is in doubt, and the store must be asked."""
        if not stored.stamp:
            return False
        if stored.stamp == self._stored.stamp or self._context.heartbeat.is_own(stored.stamp):
            return True
        if not stored.document:
            if after != self._stored.stamp:
                return False
            stored = Stored(stored.stamp, self._stored.document, stored.progress, stored.news)
        try:
            return self._advance(self._decode(stored), stored)
        except Refused:
            return False

    def _written(self, document: Document, write: Write, payer: str) -> None:
        self._advance(document, write.new)
        self._count(write, payer)
        if write.deletes:
            log.info("Room %s was deleted by its host.", self.code)
            self._forget(self._missing())

    def _advance(self, document: Document, stored: Stored) -> bool:
        if self.document and document.version <= self.document.version:
            return False
        self.document, self._stored = document, stored
        self._owner.advanced(document, stored.news or NO_NEWS)
        return True

    async def _reload(self) -> Document:
        known, stamp = self.document, self._stored.stamp
        return await self._settle(await self._context.store.load(self.code), known, stamp)

    async def _settle(self, stored: Stored | None, known: Document | None, known_stamp: bytes) -> Document:
        """Takes the store's answer to a question that was asked while the copy was `known`."""
        if self.document and stored and stored.stamp in (known_stamp, self._stored.stamp):
            return self.document
        try:
            if not (stored := stored and await self._upgraded(stored)):
                raise self._missing()
            document = self._decode(stored)
        except Refused as refusal:
            if refusal.code != self._missing().code:
                log.error("Room %s cannot be opened: %r", self.code, refusal.__cause__ or refusal.message)
            raise self._forget(refusal) from None
        if known and document.version <= known.version:
            log.warning(
                "Room %s fell back from version %d to %d.", self.code, known.version, document.version
            )
            self.document = None
            self._owner.lost(None)
        self._advance(document, stored)
        return self.document or document

    def _forget(self, why: Refused) -> Refused:
        self.document, self._stored = None, _NOTHING
        self._owner.lost(why)
        return why
