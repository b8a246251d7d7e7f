"""This node's copy of one room, and the compare-and-set that is the only way to change it."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple, Protocol

from app.live import metrics
from app.live.pulse import STALL_MS, Pulse
from app.room import documents
from app.room.codes import no_such_room
from app.room.state import Room, next_version
from app.store.contract import Store, Stored, StoreUnavailable, Write
from engine import Refused

MAX_TRIES = 60
GIVE_WAY_SECONDS = 0.025

Edit = Callable[[Room, int], Room]  # (room, now): returns the very same room if there is nothing to change

log = logging.getLogger("lastcard.room")


class Ground(NamedTuple):
    """What all rooms of a node stand on."""

    store: Store
    pulse: Pulse
    keep_seconds: float
    lane: asyncio.Lock  # for chores
    charge: Callable[[str, int], None]  # an address, for bytes that the store has gained

    @classmethod
    def plain(cls, store: Store, pulse: Pulse) -> "Ground":
        """With no standing tables, and no limits."""
        return cls(store, pulse, 0, asyncio.Lock(), lambda address, size: None)


class Owner(Protocol):
    def advanced(self, room: Room) -> None: ...

    def stalled(self, since: int) -> None: ...

    def lost(self, why: Refused | None) -> None:
        """The room is gone or unreadable or, with None, the store has fallen back to an earlier state."""


class RoomCopy:
    __slots__ = ("_ground", "_lock", "_owner", "_stamp", "code", "room")

    def __init__(self, code: str, ground: Ground, owner: Owner) -> None:
        self.code = code
        self.room: Room | None = None
        self._ground, self._owner = ground, owner
        self._stamp = b""
        self._lock = asyncio.Lock()

    async def read(self) -> Room:
        async with self._lock:
            return await self._reload()

    async def read_log(self, round_number: int) -> list[bytes]:
        """For programs of 1.0. The server reads a log in pieces."""
        return await self._ground.store.read_log(self.code, round_number)

    async def change(self, edit: Edit, payer: str = "") -> Room | None:
        """Returns the new room once the store has it, or None if the edit changed nothing."""
        pulse = self._ground.pulse
        async with self._lock:
            fresh, lost = self.room is None, 0
            room = self.room or await self._reload()
            while lost < MAX_TRIES:
                base, stamp, now = next_version(room), self._stamp, pulse.now()
                try:
                    edited = edit(base, now)
                except Refused:
                    if fresh:
                        raise
                    room, fresh = await self._reload(), True  # the copy may just be behind
                    continue
                if edited is base:
                    return None
                write = self._write_of(edited, stamp, insists=lost > 0)
                try:
                    stored = await self._ground.store.swap(write)
                except StoreUnavailable as error:
                    pulse.write_failed(error)
                    self._owner.stalled(now)
                    raise
                pulse.failed_at = None
                if pulse.now() - now > STALL_MS:
                    self._owner.stalled(now)
                if stored is write.new:
                    self._stored(edited, write, payer)
                    return edited
                metrics.CONFLICTS.inc()
                if stored and stored.stamp == stamp:  # it is the turn of a writer that has lost too often
                    await asyncio.sleep(GIVE_WAY_SECONDS)
                room, fresh, lost = self._settle(stored, room, stamp), True, lost + 1
        raise StoreUnavailable(f"room {self.code} changed under {MAX_TRIES} writes in a row")

    def _write_of(self, room: Room, expected: bytes, insists: bool) -> Write:
        encode, is_deal = documents.encode, room.logged and not room.moves
        return Write(
            self.code,
            expected,
            Stored(self._ground.pulse.new_stamp(), encode(room)),
            room.round,
            [*map(encode, room.logged)],
            [(name, None if note is None else encode(note)) for name, note in room.notes]
            if room.notes
            else (),
            [(page, encode(heading)) for page, heading in room.headings] if room.headings else (),
            room.oldest_replay if is_deal and room.oldest_replay > 1 else 0,
            self._ground.keep_seconds if room.keep else 0,
            insists,
        )

    def published(self, stored: Stored) -> bool:
        """Takes a newer room. Returns False if the message is in doubt, and the store must be asked."""
        if stored.stamp == self._stamp or stored.stamp.startswith(self._ground.pulse.node.encode()):
            return True
        try:
            room = documents.decode(stored.document)
        except Refused:
            return False
        return self._advance(room, stored.stamp)

    def _stored(self, room: Room, write: Write, payer: str) -> None:
        self._advance(room, write.new.stamp)
        if write.lines:
            metrics.MOVES.inc(len([line for line in room.logged if "seat" in line]))
            self._ground.charge(
                payer, sum(map(len, write.lines)) + sum(len(text or b"") for _, text in write.notes)
            )

    def _advance(self, room: Room, stamp: bytes) -> bool:
        if self.room and room.version <= self.room.version:
            return False
        self.room, self._stamp = room, stamp
        self._owner.advanced(room)
        return True

    async def _reload(self) -> Room:
        known, stamp = self.room, self._stamp
        return self._settle(await self._ground.store.load(self.code), known, stamp)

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
