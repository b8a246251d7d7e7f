"""What uvicorn's connections lack: limits on a request, and the end with no cycle that collector.py needs.

No uvicorn option bounds a request's head, or a slow reader. ASGI can send a frame only from a task, and only
as a `str`, so a socket also gets a way to send a view's bytes at once.
"""

import asyncio
import struct
import sys
from http import HTTPStatus

import httptools
import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

from app.live import metrics

MAX_HEAD_BYTES = 32 * 1024
REQUEST_SECONDS = 10
SEND_NOW = "lastcard.send_now"  # among the extensions in a socket's scope
READ_SECONDS = 15  # for which a reader may take nothing of an answer
# The socket's own parser has a lower limit, so it is given only these.
_FOR_SOCKETS = (b"host", b"connection", b"upgrade", b"sec-websocket-", b"x-forwarded-", b"cf-connecting-ip")
# How a whole text frame begins, with a length of one byte or of two: RFC 6455, 5.2
_SHORT_FRAME, _LONG_FRAME = struct.Struct("!BB").pack, struct.Struct("!BBH").pack

_unwritten: list[tuple["TidySocket", bytes]] = []


class BoundedHttp(HttpToolsProtocol):
    _head_bytes = 0  # of the request that is coming in, all but its body
    _clock: asyncio.TimerHandle | None = None
    _reader_clock: asyncio.TimerHandle | None = None
    _unread_from: int | None = None  # where the parser stopped, at an offer to switch to HTTP/2

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_clock()
        self._stop_reader_clock()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        self._reader_clock = self._reader_clock or self.loop.call_later(READ_SECONDS, self.transport.abort)
        super().pause_writing()

    def resume_writing(self) -> None:
        self._stop_reader_clock()
        super().resume_writing()

    def _stop_reader_clock(self) -> None:
        if self._reader_clock:
            self._reader_clock.cancel()
            self._reader_clock = None

    def data_received(self, data: bytes) -> None:
        # The parser keeps all that it is fed of a header, so it is fed no more than the limit leaves.
        while data and self.transport.get_protocol() is self and not self.transport.is_closing():
            if not (space := MAX_HEAD_BYTES - self._head_bytes):
                self._refuse(431, "too_large", f"The address and headers may have {MAX_HEAD_BYTES} bytes.")
                return
            piece, data = data[:space], data[space:]
            self._head_bytes += len(piece)
            self._start_clock()
            super().data_received(piece)
            if self._unread_from is not None:
                data = self._without_the_offer() + piece[self._unread_from :] + data
                self.parser, self._unread_from, self._head_bytes = httptools.HttpRequestParser(self), None, 0

    def _is_offered_another_protocol(self) -> bool:
        """As `curl --http2` does. The parser then skips the body, so the request is read again without it."""
        return self.parser.should_upgrade() and self._get_upgrade() not in (None, b"websocket")

    def _unsupported_upgrade_warning(self) -> None:
        if (stop := sys.exception()) and self._is_offered_another_protocol():
            self._unread_from = stop.args[0]

    def _without_the_offer(self) -> bytes:
        headers = b"".join(b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade")
        return b"%b %b HTTP/1.1\r\n%b\r\n" % (self.parser.get_method(), self.url, headers)

    def on_headers_complete(self) -> None:
        if not self._is_offered_another_protocol():
            super().on_headers_complete()

    def on_message_begin(self) -> None:
        self._start_clock()
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = max(0, self._head_bytes - len(body))
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self._is_offered_another_protocol():
            return
        self._head_bytes = 0
        self._stop_clock()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self._stop_clock()
        self.headers[:] = [header for header in self.headers if header[0].startswith(_FOR_SOCKETS)]
        super().handle_websocket_upgrade()
        del self.parser  # it points back here, and would leave a cycle for each socket

    def _start_clock(self) -> None:
        self._clock = self._clock or self.loop.call_later(REQUEST_SECONDS, self._time_out)

    def _stop_clock(self) -> None:
        if self._clock:
            self._clock.cancel()
            self._clock = None

    def _time_out(self) -> None:
        if self._head_bytes:
            self._refuse(408, "too_slow", f"The request did not arrive within {REQUEST_SECONDS} seconds.")
        else:
            self.transport.close()  # browsers open spare connections, and would take an answer for a page

    def _refuse(self, status: int, code: str, message: str) -> None:
        metrics.REFUSALS.labels(code).inc()
        is_answered = self.cycle and self.cycle.scope is self.scope and self.cycle.response_started
        if not is_answered and not self.transport.is_closing():
            body = msgspec.json.encode({"code": code, "message": message})
            head = (
                f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n"
                f"content-type: application/json\r\ncontent-length: {len(body)}\r\nconnection: close\r\n\r\n"
            )
            self.transport.write(head.encode() + body)
        self.transport.close()


class TidySocket(WebSocketsSansIOProtocol):
    _heard_at = 0.0

    def send_keepalive_ping(self) -> None:
        """Only after a silence. A page on a quiet line pings by itself."""
        if (early := self._heard_at + (self.ping_interval or 0) - self.loop.time()) > 0.1:
            self.ping_timer = self.loop.call_later(early, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # a generator that points back at `conn`

    async def run_asgi(self) -> None:
        self.scope["extensions"][SEND_NOW] = {"send": self._send_now}
        try:
            await super().run_asgi()
        finally:
            self.scope["extensions"].clear()  # it points back here

    def _send_now(self, text: bytes) -> bool:
        """False, with nothing sent, if the frame would have to wait for its reader."""
        if not (self.writable.is_set() and len(text) < 2**16):
            return False
        if not _unwritten:
            self.loop.call_soon(self._write_all)  # ahead of any task that is started later
        _unwritten.append((self, text))
        return True

    @staticmethod
    def _write_all() -> None:
        """The frames of one turn of the loop. In a row they cost less than between the moves."""
        frames = _unwritten.copy()
        _unwritten.clear()
        for socket, text in frames:
            if socket.conn.state is OPEN and not socket.transport.is_closing():
                size = len(text)
                head = _SHORT_FRAME(0x81, size) if size < 126 else _LONG_FRAME(0x81, 126, size)
                socket.transport.write(head + text)

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading until each frame is taken. That is needed only once frames queue up."""
        self._heard_at = self.loop.time()
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True  # so that it leaves the transport alone
            super().send_receive_event_to_app()
            self.read_paused = False
