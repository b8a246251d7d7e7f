"""What every WebSocket does: it waits for a hello, reads frames within the limits, and closes."""

import asyncio
import re
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import ClassVar

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from app.live import metrics
from app.live.viewer import CLOSE_FOR, Close, Viewer
from app.store.contract import StoreUnavailable
from app.web.connection import SEND_NOW
from app.web.limits.rates import address_of
from app.web.services import services_of
from app.web.socket import frames
from app.web.socket.schema import Refusal
from engine import Refused

HELLO_SECONDS = 10

_GONE = (OSError, RuntimeError)  # the second is how a send after a close is reported


class Sockets:
    """A middleware, and a task for each socket, so that no frame passes through the framework's layers."""

    def __init__(self, app: ASGIApp, kind: type["Connection"]) -> None:
        self._app, self._kind = app, kind

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not (path := self._kind.PATH.fullmatch(scope["path"])):
            await self._app(scope, receive, send)
            return
        await receive()
        with suppress(*_GONE):
            await send({"type": "websocket.accept"})
        connection = self._kind(HTTPConnection(scope), receive, send)
        await asyncio.create_task(connection.serve(path["code"]))
        connection.release()


class Connection(ABC):
    PATH: ClassVar[re.Pattern[str]]

    def __init__(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._settings, self._node, self._limits = services_of(request)
        extension = request.scope.get("extensions", {}).get(SEND_NOW, {})  # only `lastcard serve` has it
        self._viewer = Viewer(self, address_of(request), *extension.values())
        self._patience = asyncio.timeout(HELLO_SECONDS)
        self._serving = True
        self._caller = object()
        self._frame_id: int | None = None

    async def send(self, text: str) -> None:
        with suppress(*_GONE):
            await self._send({"type": "websocket.send", "text": text})

    async def close(self, code: int, reason: str) -> None:
        with suppress(*_GONE):
            await self._send({"type": "websocket.close", "code": code, "reason": reason})

    def hang_up(self, seconds: float) -> None:
        if self._serving and not self._patience.expired():
            self._patience.reschedule(asyncio.get_running_loop().time() + seconds)

    def release(self) -> None:
        """Breaks the cycle with the viewer, so that the socket's memory is freed at once."""
        del self._viewer

    async def serve(self, typed_code: str) -> None:
        try:
            async with self._patience:
                await self._sit_and_play(typed_code)
            return
        except WebSocketDisconnect:
            return
        except TimeoutError:
            ending = Close.NO_HELLO, "no_hello"
        except StoreUnavailable:
            ending = Close.TRY_LATER, "store_unavailable"
        except Refused as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            ending = CLOSE_FOR[refusal.code], "party" if refusal.why == "party" else refusal.code
        finally:
            self._serving = False
            self._viewer.drop()
        if not self._viewer.closed:
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await self.close(*ending)

    @abstractmethod
    async def _sit_and_play(self, typed_code: str) -> None: ...

    async def _hello(self) -> frames.Hello:
        while not isinstance(frame := await self._next_frame(), frames.Hello):
            self._refuse(Refused("hello_first", 'The first frame must be {"type": "hello"}.'))
        self._patience.reschedule(None)
        self._viewer.lean, self._viewer.screen_pass = bool(frame.lean), frame.screen or ""
        return frame

    async def _next_frame(self) -> frames.ClientFrame:
        """Refuses frames until one is well formed and within the limits."""
        while True:
            message = await self._receive()
            if message["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            if self._viewer.closed:
                continue
            self._frame_id = None
            try:
                return self._read(message.get("text"))
            except Refused as refusal:
                self._refuse(refusal)

    def _read(self, text: str | None) -> frames.ClientFrame:
        try:
            if text is None:
                raise Refused("bad_frame", "Frames are JSON text, not binary.")
            fields = frames.read_object(text.encode(), "bad_frame")
            self._frame_id = frames.id_in(fields)
        finally:
            self._limits.commands.spend(self._caller)
        return frames.frame_in(fields)

    def _refuse(self, refusal: Refused) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        frame = Refusal(type="refused", id=self._frame_id, code=refusal.code, message=refusal.message)
        self._viewer.tell({**frame, "why": refusal.why} if refusal.why else frame)
        if refusal.code == "too_fast":
            try:
                self._limits.overruns.spend(self._caller)
            except Refused:
                self._viewer.close(Close.TOO_FAST, "too_fast")
