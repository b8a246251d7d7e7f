"""The WebSocket: hello, then commands."""

import asyncio
import re
import time
from contextlib import ExitStack, suppress

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from app.live import metrics
from app.live.party.live_party import at_a_table, forget_at_party
from app.live.room.live_room import LiveRoom
from app.live.viewer import CLOSE_FOR, Close, Viewer
from app.room.codes import as_code, read_code
from app.room.commands.command import Command, Cost
from app.room.commands.moves import Catch
from app.room.commands.own_seat import Forget
from app.room.model.kinds import PartyTable
from app.room.model.room import Room
from app.room.people.tokens import key_of
from app.store.contract import StoreUnavailable
from app.web.connection import SEND_NOW
from app.web.limits.rates import address_of
from app.web.services import services_of, store_unavailable
from app.web.socket import frames
from app.web.socket.schema import Pong, Refusal
from engine import Refused
from engine.core.legality import exposed_seats

HELLO_SECONDS = 10

_GONE = (OSError, RuntimeError)  # the second is how a send after a close is reported


class Sockets:
    """A middleware, and a task for each socket, so that no frame passes through the framework's layers."""

    _PATH = re.compile("/ws/(?P<code>[^/]+)")

    def _connection_type(self) -> type["Connection"]:
        return Connection

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not (path := self._PATH.fullmatch(scope["path"])):
            await self._app(scope, receive, send)
            return
        await receive()
        with suppress(*_GONE):
            await send({"type": "websocket.accept"})
        connection = self._connection_type()(HTTPConnection(scope), receive, send)
        await asyncio.create_task(connection.serve(path["code"]))
        connection.release()


class Connection:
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

    async def _sit_and_play(self, typed_code: str) -> None:
        address = self._viewer.address
        await self._limits.space_for_socket(address)
        with ExitStack() as held:
            held.enter_context(self._limits.socket(address))
            token = await self._hello()
            self._limits.requests.spend(address)
            is_no_guess = bool(token) or self._limits.venues.knows(address, as_code(typed_code))
            with self._limits.guessing(address, is_no_guess, bool(self._viewer.screen_pass)):
                code = read_code(typed_code)
                live = held.enter_context(self._node.room(code))
                held.callback(live.dismiss, self._viewer)
                await (live.seat(self._viewer, key_of(token)) if token else live.spectate(self._viewer))
            self._node.watch(code)
            self._notice_a_party(live, held)
            held.enter_context(metrics.SOCKETS.track_inprogress())
            while True:
                frame = await self._next_frame()
                try:
                    if isinstance(frame, frames.Ping):
                        self._viewer.tell(Pong(type="pong", now=self._node.heartbeat.now()))
                    elif isinstance(frame, frames.Hello):
                        raise Refused("bad_frame", "This socket has already said hello.")
                    else:
                        await self._command(live, frame)
                except Refused as refusal:
                    self._refuse(refusal)

    def _notice_a_party(self, live: LiveRoom, held: ExitStack) -> None:
        room, viewer = live.copy.document, self._viewer
        if room and isinstance(room.kind, PartyTable) and viewer.key:
            self._limits.welcome(viewer.address, room.code, viewer.key)
            self._limits.welcome(viewer.address, room.kind.party)
            held.enter_context(at_a_table(self._node, room.kind.party, viewer.key))

    async def _hello(self) -> str | None:
        while not isinstance(frame := await self._next_frame(), frames.Hello):
            self._refuse(Refused("hello_first", 'The first frame must be {"type": "hello"}.'))
        self._patience.reschedule(None)
        self._viewer.lean, self._viewer.screen_pass = bool(frame.lean), frame.screen or ""
        return frame.token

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

    async def _command(self, live: LiveRoom, command: Command) -> None:
        started, viewer, room, cost = time.perf_counter(), self._viewer, live.copy.document, None
        if viewer.you is None:
            raise Refused("spectator", "Spectators cannot do that. Take a seat first.")
        is_new = room and command.id > room.acks.get(viewer.you, 0)
        if room and is_new and type(command) is Catch:
            self._wait_out_a_miss(room, command.target)
        if room and is_new and (cost := command.cost(room)):
            self._require_allowance(cost)
        try:
            if room and is_new and type(command) is Forget:
                viewer.leaving = command.id
                if await forget_at_party(self._node, room, viewer.key):
                    return
            await live.command(viewer, command)
        except StoreUnavailable:
            raise store_unavailable() from None
        except Refused as refusal:
            if refusal.code == "missed_catch":
                self._limits.missed_catches.exhaust(viewer.key)
            raise
        if is_new and command.is_move:
            metrics.new_moves.seconds.append(time.perf_counter() - started)
        if cost == "standing_table":
            self._limits.standing_tables.charge(viewer.address, 1)

    def _require_allowance(self, cost: Cost) -> None:
        limits, address = self._limits, self._viewer.address
        match cost:
            case "talk":
                limits.talk.spend(self._viewer.key)
            case "deal":
                limits.stored.check(address)
            case "erasure":
                limits.costly.spend(address)
            case "standing_table":
                if not self._settings.keep_days:
                    raise Refused("no_standing_tables", "This server keeps no standing tables.")
                limits.standing_tables.check(address)

    def _wait_out_a_miss(self, room: Room, target: int) -> None:
        try:
            self._limits.missed_catches.check(self._viewer.key)
        except Refused:
            # Another miss starts the pause again. Otherwise hammering would hit now and then by luck.
            if not room.game or target not in exposed_seats(room.game, self._node.heartbeat.now()):
                self._limits.missed_catches.exhaust(self._viewer.key)
            raise Refused("catch_paused", "After a missed catch you must wait two seconds.") from None
