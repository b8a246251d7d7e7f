"""This node's copy of one room, and the compare-and-set that is the only way to change it."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from app.live import metrics
from app.live.pulse import Pulse
from app.room import documents
from app.room.codes import no_such_room
from app.room.state import Room, next_version
from app.store.contract import Store, Stored, StoreUnavailable, Write
from engine import Refused

MAX_TRIES = 50

Edit = Callable[[Room, int], Room]  # (room, now): returns the very same room if there is nothing to change

log = logging.getLogger("lastcard.room")


class Owner(Protocol):
    def advanced(self, room: Room) -> None: ...

    def lost(self, why: Refused | None) -> None:
        """The room is gone or unreadable or, with None, the store has fallen back to an earlier state."""


class Replica:
    __slots__ = ("_lock", "_owner", "_pulse", "_stamp", "_store", "code", "room")

    def __init__(self, code: str, store: Store, pulse: Pulse, owner: Owner) -> None:
        self.code = code
        self.room: Room | None = None
        self._store, self._pulse, self._owner = store, pulse, owner
        self._stamp = b""
        self._lock = asyncio.Lock()

    async def read(self) -> Room:
        async with self._lock:
            return await self._reload()

    async def read_log(self, round_number: int) -> list[bytes]:
        return await self._store.read_log(self.code, round_number)

    async def change(self, edit: Edit) -> Room | None:
        """Returns the new room once the store has it, or None if the edit changed nothing."""
        async with self._lock:
            fresh = self.room is None
            room = self.room or await self._reload()
            for _ in range(MAX_TRIES):
                base, stamp = next_version(room), self._stamp
                try:
                    edited = edit(base, self._pulse.now())
                except Refused:
                    if fresh:
                        raise
                    room, fresh = await self._reload(), True  # the copy may just be behind
                    continue
                if edited is base:
                    return None
                new = Stored(self._pulse.new_stamp(), documents.encode(edited))
                lines = [*map(documents.encode, edited.logged)]
                stored = await self._store.swap(Write(self.code, stamp, new, edited.round, lines))
                if stored is new:
                    self._stored(edited, new.stamp)
                    return edited
                metrics.CONFLICTS.inc()
                room, fresh = self._settle(stored, room, stamp), True
        raise StoreUnavailable(f"room {self.code} changed under {MAX_TRIES} writes in a row")

    def published(self, stored: Stored) -> bool:
        """Takes a newer room. Returns False if the message is in doubt, and the store must be asked."""
        if stored.stamp == self._stamp or stored.stamp.startswith(self._pulse.node.encode()):
            return True
        try:
            room = documents.decode(stored.document)
        except Refused:
            return False
        return self._advance(room, stored.stamp)

    def _stored(self, room: Room, stamp: bytes) -> None:
        self._advance(room, stamp)
        if moves := sum("seat" in line for line in room.logged):
            metrics.MOVES.inc(moves)

    def _advance(self, room: Room, stamp: bytes) -> bool:
        if self.room and room.version <= self.room.version:
            return False
        self.room, self._stamp = room, stamp
        self._owner.advanced(room)
        return True

    async def _reload(self) -> Room:
        known, stamp = self.room, self._stamp
        return self._settle(await self._store.load(self.code), known, stamp)

    def _settle(self, stored: Stored | None, known: Room | None, known_stamp: bytes) -> Room:
        """Takes the store's answer to a question that was asked while the copy was `known`."""
        if stored is None:
            raise self._forget(no_such_room())
        if stored.stamp not in (known_stamp, self._stamp) or self.room is None:
            try:
                room = documents.decode(stored.document)
            except Refused as refusal:
                log.error("Room %s cannot be opened: %r", self.code, refusal.__cause__ or refusal.message)
                raise self._forget(refusal) from None
            if known and room.version <= known.version:
                log.warning(
                    "Room %s fell back from version %d to %d.", self.code, known.version, room.version
                )
                self.room = None
                self._owner.lost(None)
            self._advance(room, stored.stamp)
        assert self.room
        return self.room

    def _forget(self, why: Refused) -> Refused:
        self.room, self._stamp = None, b""
        self._owner.lost(why)
        return why
