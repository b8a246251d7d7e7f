"""One socket's place in a room, and its outbox."""

import asyncio
from collections.abc import Callable
from enum import IntEnum
from typing import Protocol

import msgspec

from app.room.model.members import NO_LAG, Line, Online
from app.room.views.scene import Scene

MAX_WAITING = 64  # events, and frames other than views
STALL_MS = 30_000

_encode = msgspec.json.Encoder().encode


class Close(IntEnum):
    LEFT = 1000
    RECONNECT = 1012
    TRY_LATER = 1013
    BAD_TOKEN = 4401
    REMOVED = 4403
    NO_SUCH_ROOM = 4404
    NO_HELLO = 4408
    TAKEN_OVER = 4409
    TOO_FAST = 4429
    UNREADABLE = 4500


CLOSE_FOR = {
    "bad_token": Close.BAD_TOKEN,
    "private": Close.REMOVED,
    "no_such_room": Close.NO_SUCH_ROOM,
    "too_fast": Close.TOO_FAST,
    "too_many_spectators": Close.TOO_FAST,
    "room_unreadable": Close.UNREADABLE,
    "newer_format": Close.TRY_LATER,
    "store_unavailable": Close.TRY_LATER,
}


class Socket(Protocol):
    async def send(self, text: str) -> None:
        """Waits while the other end does not read. Does nothing once it has gone."""

    async def close(self, code: int, reason: str) -> None: ...

    def hang_up(self, seconds: float) -> None:
        """Stops serving the socket after this long, even if it never takes what is waiting."""


def _with_events_of(replaced: bytes, view: bytes) -> bytes:
    old, new = (msgspec.json.decode(frame) for frame in (replaced, view))
    return _encode({**new, "events": (old["events"] + new["events"])[-MAX_WAITING:]})


class Viewer:
    """The newest view replaces one that is still waiting, so a slow phone holds up nobody.

    `send_now` sends a frame if the socket can take it at once. Only the others wait for a task to send them.
    """

    def __init__(
        self, socket: Socket, address: str = "", send_now: Callable[[bytes], bool] = lambda frame: False
    ) -> None:
        self.address = address
        self.lean = False  # leaves out a `room` or a `may` that it has sent before
        self.you: str | None = None  # the member's id; a spectator has none, and no key
        self.key = ""
        self.online: Online | None = None
        self.line: Line | None = NO_LAG  # None until it is measured: that of the seat's last socket stands
        self.screen_pass = ""  # with which a member invited this spectator
        self.leaving = 0  # the id of a `leave` that is under way
        self._socket, self._send_now = socket, send_now
        self._view = b""
        self._parts_in_view = self._parts_sent = b"", b""
        self._notes: tuple[bytes, ...] = ()
        self._ending: tuple[Close, str] | None = None
        self._writer: asyncio.Task[None] | None = None
        self._is_done = False
        self._since = 0

    @property
    def closed(self) -> bool:
        return self._ending is not None

    def show(self, scene: Scene, ack: int) -> None:
        sight = scene.sights.get(self.you) or scene.sight_of(self.you)
        parts = sight.lasting
        if self.lean and parts is self._parts_sent:
            lasting = b""
        else:
            lasting = b"".join([part for part in parts if not (self.lean and part in self._parts_sent)])
        view = scene.frame(sight, lasting, ack)
        if not self._writer and self._send_now(view):
            self._parts_sent = parts
            return
        if not self._view:
            self._since = scene.now
        else:
            view = _with_events_of(self._view, view)
            if scene.now - self._since > STALL_MS:
                self.close(Close.RECONNECT, "stalled")
        self._view, self._parts_in_view = view, parts
        self._wake()

    def tell(self, frame: object) -> None:
        note = _encode(frame)
        if self._writer or not self._send_now(note):
            self._notes = (*self._notes, note)[-MAX_WAITING:]
            self._wake()

    def close(self, code: Close, reason: str) -> None:
        if not self._ending:
            self._ending = (code, reason)
            self._socket.hang_up(2)
            self._wake()

    def drop(self) -> None:
        """The socket has gone."""
        self._view, self._notes, self._is_done = b"", (), True
        if self._writer:
            self._writer.cancel()
            self._writer = None  # its traceback points back here: see collector.py

    def _wake(self) -> None:
        if not (self._writer or self._is_done):
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        while self._view or self._notes:
            if self._view:
                frame, self._view, self._parts_sent = self._view, b"", self._parts_in_view
            else:
                frame, self._notes = self._notes[0], self._notes[1:]
            await self._socket.send(frame.decode())
        if self._ending:
            self._is_done = True
            await self._socket.close(*self._ending)
        self._writer = None
