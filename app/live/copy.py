"""This node's copy of one document, and the compare-and-set that is the only way to change it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

from app.effects import Change
from app.live import metrics
from app.live.heartbeat import STALL_MS, Heartbeat
from app.live.right_of_way import RightOfWay
from app.store.contract import Store, Stored, StoreUnavailable, Write, write_of
from engine.refusal import Refused

MAX_TRIES = 60
GIVE_WAY_SECONDS = 0.025

log = logging.getLogger("lastcard.room")


class Versioned(Protocol):
    @property
    def version(self) -> int: ...


Document = TypeVar("Document", bound=Versioned)
_Seen = TypeVar("_Seen", contravariant=True)


class Context(NamedTuple):
    """What all documents of a node stand on."""

    store: Store
    heartbeat: Heartbeat
    keep_seconds: float
    lane: asyncio.Lock  # for chores
    charge: Callable[[str, int], None]  # an address, for bytes that the store has gained
    right_of_way: RightOfWay = RightOfWay()


class Owner(Protocol[_Seen]):
    def advanced(self, room: _Seen) -> None: ...

    def stalled(self, since: int) -> None: ...

    def lost(self, why: Refused | None) -> None:
        """It is gone or unreadable or, with None, the store has fallen back to an earlier state."""


class Copy(ABC, Generic[Document]):
    """A kind of document says how it is stored by the methods that come first."""

    __slots__ = ("_context", "_lock", "_owner", "_stamp", "code", "document")

    def __init__(self, code: str, context: Context, owner: Owner[Document]) -> None:
        self.code = code
        self.document: Document | None = None
        self._context, self._owner = context, owner
        self._stamp = b""
        self._lock = asyncio.Lock()

    @abstractmethod
    def _decode(self, stored: bytes) -> Document:
        """Raises `Refused` if it cannot."""

    @abstractmethod
    def _next_version(self, document: Document) -> Document: ...

    @abstractmethod
    def _change_to(self, document: Document) -> Change: ...

    @abstractmethod
    def _missing(self) -> Refused: ...

    async def _made_whole(self, document: Document) -> Document:
        """Adds what an earlier release kept only beside the document."""
        return document

    async def read(self) -> Document:
        async with self._lock:
            return await self._reload()

    async def change(self, edit: Callable[[Document, int], Document], payer: str = "") -> Document | None:
        """Returns the new document once the store has it, or None if `edit` gave back the very same one."""
        heartbeat = self._context.heartbeat
        async with self._lock:
            fresh, lost = self.document is None, 0
            document = self.document or await self._reload()
            while lost < MAX_TRIES:
                base, stamp, now = self._next_version(document), self._stamp, heartbeat.now()
                try:
                    edited = edit(base, now)
                except Refused:
                    if fresh:
                        raise
                    document, fresh = await self._reload(), True  # the copy may just be behind
                    continue
                if edited is base:
                    return None
                write = write_of(self.code, stamp, heartbeat.new_stamp(), self._change_to(edited), lost > 0)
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
                    self._stored(edited, write, payer)
                    return edited
                metrics.CONFLICTS.inc()
                if stored and stored.stamp == stamp:  # it is the turn of a writer that has lost too often
                    await asyncio.sleep(GIVE_WAY_SECONDS)
                document, fresh, lost = await self._settle(stored, document, stamp), True, lost + 1
        raise StoreUnavailable(f"room {self.code} changed under {MAX_TRIES} writes in a row")

    def published(self, stored: Stored) -> bool:
        """Takes a newer document. Returns False if the message is in doubt, and the store must be asked."""
        if stored.stamp == self._stamp or stored.stamp.startswith(self._context.heartbeat.node.encode()):
            return True
        try:
            document = self._decode(stored.document)
        except Refused:
            return False
        return self._advance(document, stored.stamp)

    def _stored(self, document: Document, write: Write, payer: str) -> None:
        self._advance(document, write.new.stamp)
        if write.lines:
            notes = sum([len(text or b"") for _, text in write.notes]) if write.notes else 0
            self._context.charge(payer, sum(map(len, write.lines)) + notes)
        if write.deletes:
            log.info("Room %s was deleted by its host.", self.code)
            self._forget(self._missing())

    def _advance(self, document: Document, stamp: bytes) -> bool:
        if self.document and document.version <= self.document.version:
            return False
        self.document, self._stamp = document, stamp
        self._owner.advanced(document)
        return True

    async def _reload(self) -> Document:
        known, stamp = self.document, self._stamp
        return await self._settle(await self._context.store.load(self.code), known, stamp)

    async def _settle(self, stored: Stored | None, known: Document | None, known_stamp: bytes) -> Document:
        """Takes the store's answer to a question that was asked while the copy was `known`."""
        if stored is None:
            raise self._forget(self._missing())
        if stored.stamp not in (known_stamp, self._stamp) or self.document is None:
            try:
                document = await self._made_whole(self._decode(stored.document))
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
            self._advance(document, stored.stamp)
        assert self.document
        return self.document

    def _forget(self, why: Refused) -> Refused:
        self.document, self._stamp = None, b""
        self._owner.lost(why)
        return why
