"""A table whose sockets do all that a page's do: they echo probes, and ping when the line is quiet."""

import asyncio
import time
from typing import Any

from bench.speed.tables import SEATS, LastcardTable

QUIET_MS = 3100
_VERSION_AT = len(b'{"type":"state","version":')


class PageTable(LastcardTable):
    """A change of lag brings views that nobody asked for, so it goes by versions and not by counting."""

    is_timed = True

    def __init__(self, *ports: int) -> None:
        super().__init__(*ports)
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._versions = [0] * SEATS
        self._sender = self._ack = 0

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        super().close()

    def _ping(self, seat: int) -> None:
        self.wires[seat].send(b'{"type":"ping","at":%d}' % (time.time() * 1000))

    async def _greet(self, seat: int, token: str) -> None:
        self._sender = seat
        await super()._greet(seat, token)

    async def _command(self, seat: int, command: dict[str, Any], ack: int | None = None) -> None:
        self._sender, self._ack = seat, _ack_in(self.views[seat]) + 1
        await super()._command(seat, command, self._ack - 1)

    def _receive(self, seat: int, frame: bytes) -> None:
        if seat in self._timers:
            self._timers[seat].cancel()
        self._timers[seat] = asyncio.get_running_loop().call_later(QUIET_MS / 1000, self._ping, seat)
        if frame.startswith(b'{"type":"probe"'):
            self.wires[seat].send(b'{"type":"echo"}')
        elif frame.startswith(b'{"type":"refused"'):
            super()._receive(seat, frame)
        elif frame.startswith(b'{"type":"state"'):
            self.views[seat] = frame
            self._versions[seat] = int(frame[_VERSION_AT : frame.index(b",", _VERSION_AT)])
            if self._arrived and not self._arrived.done() and self._all_have_the_answer():
                self._arrived.set_result(None)

    def _all_have_the_answer(self) -> bool:
        answer, versions = self.views[self._sender], self._versions[: len(self.wires)]
        return bool(answer) and _ack_in(answer) >= self._ack and min(versions) >= versions[self._sender]


def _ack_in(view: bytes) -> int:
    return int(view[view.rindex(b":") + 1 : -1])
