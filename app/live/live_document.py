"""Any document at work on this node: it acts on its deadlines, and keeps in step with the store."""

import asyncio
import logging
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic

from app.live.copy import Context, Copy, Document
from app.store.contract import StoreUnavailable
from engine.refusal import Refused

QUIET_MS = 5000  # publishing can lose a message, so a document this quiet is read again
LONG_STALL_MS = 2000

log = logging.getLogger("lastcard.room")


class LiveDocument(ABC, Generic[Document]):
    """A kind of document gives its `Copy`, its agenda and its sockets, by the members that come first."""

    _COPY: ClassVar[type[Copy[Any]]]

    @property
    @abstractmethod
    def _has_sockets(self) -> bool: ...

    @abstractmethod
    def _due_at(self, document: Document, now: int) -> int | None:
        """When this node should next act."""

    @abstractmethod
    async def _do_what_is_due(self) -> None:
        """Also called when nothing is."""

    @abstractmethod
    def _show(self, document: Document, news: bytes, now: int) -> None: ...

    @abstractmethod
    def lost(self, why: Refused | None) -> None:
        """Closes the sockets: see `Owner`."""

    def __init__(self, code: str, context: Context, on_rest: Callable[[Any], None]) -> None:
        self.copy: Copy[Document] = self._COPY(code, context, weakref.proxy(self))  # see collector.py
        self.users = 0  # requests and sockets that hold it
        self.stalled_since: int | None = None  # until a change has made up for it
        self._context, self._heartbeat, self._on_rest = context, context.heartbeat, on_rest
        self._timer: tuple[int, asyncio.TimerHandle] | None = None
        self._tending: asyncio.Task[None] | None = None
        self._wanted = self._stale = False
        self._heard_at = self._changed_at = self._heartbeat.now()

    @property
    def at_rest(self) -> bool:
        return not (self.users or self._tending or self._wanted)

    def advanced(self, document: Document, news: bytes) -> None:
        now = self._heard_at = self._changed_at = self._heartbeat.now()
        self._show(document, news, now)
        if not self._timer or self._may_be_due_before(document, self._timer[0]):
            self._arm(now)

    def _may_be_due_before(self, document: Document, at: int) -> bool:
        return True

    def stop(self) -> None:
        """The node is stopping, and waits for this to come to rest."""

    def stalled(self, since: int) -> None:
        self.stalled_since = min(since, self.stalled_since or since)

    def check(self, now: int) -> None:
        """Called on each heartbeat. The clock may have jumped either way."""
        long_stall = self.stalled_since is not None and abs(now - self.stalled_since) > LONG_STALL_MS
        if self._wanted or (self._has_sockets and (long_stall or abs(now - self._heard_at) > QUIET_MS)):
            self.nudge(reload=True)

    def nudge(self, reload: bool = False) -> None:
        """Does whatever is due, in the background."""
        self._wanted, self._stale = True, self._stale or reload
        if not self._tending:
            self._tending = asyncio.create_task(self._tend())

    def _arm(self, now: int) -> None:
        """A timer that is early is left alone: when it finds nothing due it is armed again."""
        at = self._due_at(self.copy.document, now) if self.copy.document else None
        if at is not None and (self._timer is None or at < self._timer[0]):
            self.disarm()
            self._timer = at, asyncio.get_running_loop().call_later(max(0, at - now + 1) / 1000, self._ring)

    def disarm(self) -> None:
        if self._timer:
            self._timer[1].cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self.nudge()

    async def _tend(self) -> None:
        try:
            while self._wanted:
                self._wanted, began = False, self._heartbeat.now()
                if self._stale:
                    self._stale, self._heard_at = False, began
                    await self.copy.read()
                await self._do_what_is_due()
                self._arm(self._heartbeat.now())
        except StoreUnavailable:
            self.stalled_since = min(began, self.stalled_since or began)
            self._wanted = True  # the next heartbeat tries again
        except Refused as refusal:
            self._wanted = False
            log.debug("Room %s: %s", self.copy.code, refusal)
        except Exception:
            self._wanted = False
            log.exception("Room %s could not act on its deadline.", self.copy.code)
        finally:
            self._tending = None
            self._on_rest(self)
