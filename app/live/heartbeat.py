"""This node's name, and what its heartbeat tells it: the store's clock, which nodes live, and of stalls."""

import logging
import secrets
import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import Protocol

from app.store.contract import NODE_SILENCE_MS, Cause, Store, StoreUnavailable

STALL_MS = 500  # a wait this long, for the store or for this process, is time in which nobody could play
AILING_MS = 3000  # how long a failed write counts against the node's health, unless another succeeds
_CLOCK_ERROR_MS = 250

log = logging.getLogger("lastcard.node")


class _OnANode(Protocol):
    @property
    def node(self) -> str: ...

    @property
    def since(self) -> int: ...


def _steady_ms() -> int:
    return time.monotonic_ns() // 10**6


class Heartbeat:
    def __init__(self, on_stall: Callable[[int], None] = lambda since: None) -> None:
        self.node = secrets.token_urlsafe(6)
        self.nodes = frozenset[str]()
        self.listed = frozenset[str]()  # the codes that all nodes have named for the public list
        self.failed_at: int | None = None  # of the latest write, if it did fail
        self.why_failed: Cause | None = None
        self._on_stall = on_stall
        self._stamp_prefix, self._stamps = f"{self.node}.".encode(), count()
        self._offset = self._beat_at = self._trust_from = self._awake_at = 0

    def now(self) -> int:
        """The store's time, in milliseconds. A stall of this process is reported before anyone acts on it."""
        steady = _steady_ms()
        before, self._awake_at = self._awake_at, steady
        if steady - before > STALL_MS and self._beat_at:
            self.distrust()
            self._on_stall(before + self._offset)
        return steady + self._offset

    def new_stamp(self) -> bytes:
        return b"%b%d" % (self._stamp_prefix, next(self._stamps))

    def is_own(self, stamp: bytes) -> bool:
        return stamp.startswith(self._stamp_prefix)

    async def beat(self, store: Store, listed: Sequence[str] = ()) -> None:
        began, asked = self.now(), _steady_ms()
        try:
            beat = await store.beat(self.node, listed)
        except StoreUnavailable:
            self.distrust()
            self._on_stall(began)
            raise
        answered = _steady_ms()
        # The store read its clock between the two, so ours moves only as far as it must.
        self._offset = min(max(self._offset, beat.now - answered), beat.now - asked)
        # That also shows a sleep of the machine, in which the steady clock stands still, and any jump.
        if self._beat_at and abs(answered + self._offset - began) > STALL_MS:
            self._on_stall(began)
        if self._beat_at and abs(beat.now - self._beat_at) > NODE_SILENCE_MS / 2:
            self.distrust()
        self._beat_at, self._awake_at = beat.now, self._awake_at if self._beat_at else answered
        self.nodes = beat.nodes if beat.now >= self._trust_from else beat.nodes | self.nodes
        self.listed = beat.listed

    def distrust(self) -> None:
        """After an outage the other nodes, too, need a moment to be heard again."""
        self._trust_from = self.now() + NODE_SILENCE_MS

    def is_dead(self, presence: _OnANode) -> bool:
        # A socket that is newer than the last beat may be on a node that has only just started.
        # One that is much newer is from before the clock was set back.
        is_new = -_CLOCK_ERROR_MS <= presence.since - self._beat_at < 10 * NODE_SILENCE_MS
        return presence.node not in self.nodes and not is_new

    def write_failed(self, error: StoreUnavailable) -> None:
        if not self.is_ailing:
            log.error("A move could not be stored. %s", error)
        self.failed_at, self.why_failed = self.now(), error.why

    @property
    def is_ailing(self) -> bool:
        return self.failed_at is not None and 0 <= self.now() - self.failed_at < AILING_MS
