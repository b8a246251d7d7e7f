"""A proxy on loopback that delays what passes, as a long or a poor line does. It keeps the order."""

import asyncio
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random


class SlowLine:
    """Its round trip and jitter may be changed at any time. Each way takes half of the round trip."""

    def __init__(self, target: int, trip_ms: float = 0, jitter_ms: float = 0) -> None:
        self.trip_ms, self.jitter_ms = trip_ms, jitter_ms  # each way is off by up to the jitter
        self.port = self.opened = 0
        self._target, self._rng = target, Random(trip_ms)
        self._silent_up_to = 0
        self._relays: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> "SlowLine":
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error: object) -> None:
        self._server.close()
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def go_silent(self) -> None:
        """As from Wi-Fi to mobile: the open connections carry nothing more, and neither end is told."""
        self._silent_up_to = self.opened

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.opened += 1
        self._relays.add(relay := asyncio.create_task(self._relay(self.opened, reader, writer)))
        relay.add_done_callback(self._relays.discard)

    async def _relay(self, number: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        ends = [writer]
        try:
            await asyncio.sleep(self.trip_ms / 1000)  # TCP's handshake
            with suppress(OSError):
                answers, onward = await asyncio.open_connection("127.0.0.1", self._target)
                ends.append(onward)
                await asyncio.gather(
                    self._carry(number, reader, onward), self._carry(number, answers, writer)
                )
        finally:
            for end in ends:
                end.close()

    async def _carry(self, number: int, source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        loop, under_way, data = asyncio.get_running_loop(), deque[bytes](), b"?"
        due, all_delivered = 0.0, asyncio.Event()

        def deliver() -> None:
            piece = under_way.popleft()
            if number > self._silent_up_to and not target.is_closing():
                target.write(piece) if piece else target.close()
            if not piece:
                all_delivered.set()

        while data:
            try:
                data = await source.read(2**16)
            except OSError:
                data = b""
            under_way.append(data)
            delay_ms = self.trip_ms / 2 + self._rng.uniform(-self.jitter_ms, self.jitter_ms)
            loop.call_at(due := max(due, loop.time() + delay_ms / 1000), deliver)
        await all_delivered.wait()


@contextmanager
def slow_line(target: int, trip_ms: float = 0, jitter_ms: float = 0) -> Iterator[SlowLine]:
    """One with a thread of its own, for a caller that has no event loop."""
    line, loop = SlowLine(target, trip_ms, jitter_ms), asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield asyncio.run_coroutine_threadsafe(line.__aenter__(), loop).result()
    finally:
        asyncio.run_coroutine_threadsafe(line.__aexit__(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
