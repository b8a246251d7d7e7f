"""A client that does as the browser does: it reconnects to any node, and resends under the same id."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from msgspec.json import decode
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from bench.wire import request

Json = dict[str, Any]
RETRY_MS = (60, 60, 60, 60, 60, 60, 100, 100, 100, 200, 200, 400, 800, 1600)


@dataclass
class World:
    ports: list[int]
    rng: Random
    players: list["Player"] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    turned_away: int = 0  # sockets that a node closed because their room is too new for it

    async def ask(self, path: str, body: object = None, token: str = "", kind: str = "rooms") -> Any:
        """Asks any node, until one answers."""
        while True:
            with suppress(OSError):
                status, answer = await request(self.rng.choice(self.ports), f"/api/{kind}{path}", body, token)
                if status != 503:
                    return answer
            await asyncio.sleep(0.1)


def open_socket(port: int, code: str) -> connect:
    url = f"ws://127.0.0.1:{port}/ws/{code}"
    return connect(url, proxy=None, compression=None, ping_interval=None, close_timeout=0.1)


class Player:
    def __init__(
        self,
        world: World,
        seat: Json,
        on_state: Callable[[Json], None] = lambda state: None,
        far_line: dict[int, int] | None = None,
    ) -> None:
        """`far_line` has, for each node's port, that of a slow line to it."""
        self.world, self.seat, self._on_state, self.far_line = world, seat, on_state, far_line or {}
        self.state: Json = {}
        self.port = 0
        self.socket: ClientConnection | None = None  # set once it has brought a state
        self.frozen = self.resent = False
        self.idle_until = 0.0  # when it last chose not to play, or could not
        self._last_id = 0
        self._clock_offset = 0.0
        self._refusal: Json = {}
        self._news = asyncio.Event()
        self._turn = asyncio.Lock()
        self._task = asyncio.create_task(self._stay_connected())
        world.players.append(self)

    def leave(self) -> None:
        self._task.cancel()
        self.world.players.remove(self)

    async def _stay_connected(self) -> None:
        failures, hello = 0, {"type": "hello", "token": self.seat["token"], "lean": True, "timed": True}
        while True:
            self.port = self.world.rng.choice(self.world.ports)
            try:
                async with open_socket(self.far_line.get(self.port, self.port), self.seat["code"]) as socket:
                    await socket.send(json.dumps(hello))
                    async for text in socket:
                        if (frame := decode(text))["type"] == "probe":
                            await socket.send('{"type":"echo"}')
                        elif frame["type"] != "pong":
                            if not self.state:
                                await socket.send(json.dumps({"type": "ping", "at": frame["now"]}))
                            self._receive(socket, frame)
                        failures = 0
            except ConnectionClosed as closed:
                self.world.turned_away += bool(closed.rcvd and closed.rcvd.reason == "newer_format")
            except (OSError, WebSocketException):
                pass
            self.socket = None
            # A far player needs half of a turn to connect, so two faults in a row keep them away for one.
            if self.far_line:
                self.idle_until = max(self.idle_until, time.monotonic())
            wait_ms = RETRY_MS[min(failures, len(RETRY_MS) - 1)] * self.world.rng.uniform(0.5, 1)
            await asyncio.sleep(wait_ms / 1000)
            failures += 1

    def _receive(self, socket: ClientConnection, frame: Json) -> None:
        if frame["type"] == "refused":
            self._refusal = frame
        else:
            if self.state and (frame["version"] < self.state["version"] or frame["ack"] < self.state["ack"]):
                self.world.problems.append(f"{self.seat['code']}: a version or an ack fell")
            frame.setdefault("room", self.state.get("room"))
            self.socket, self.state = socket, frame
            self._clock_offset = frame["now"] - time.monotonic() * 1000
            self._on_state(frame)
        self._news.set()
        self._news.clear()

    def timing(self) -> Json:
        return {"at": round(time.monotonic() * 1000 + self._clock_offset), "seen": self.state["version"]}

    async def until(self, condition: Callable[[], object]) -> None:
        while not (self.state and condition()):
            await self._news.wait()

    async def order(self, command: Json) -> bool:
        """Whether the command was acknowledged. It is sent until it is either that or refused for good."""
        async with self._turn:
            await self.until(lambda: self.socket)
            number = self._last_id = max(self._last_id, self.state["ack"]) + 1
            self.resent = False
            while True:
                await self._send_and_wait({**command, "id": number})
                if self.state["ack"] >= number:
                    return True
                if self._refusal.get("code") in ("store_unavailable", "newer_format"):
                    await asyncio.sleep(0.2)
                elif self._refusal and self._refusal["code"] != "taken_over":
                    return False
                self.resent = True

    async def _send_and_wait(self, command: Json) -> None:
        await self.until(lambda: self.socket)
        socket, self._refusal = self.socket, {}
        assert socket
        with suppress(WebSocketException):
            await socket.send(json.dumps(command))
        await self.until(
            lambda: (
                self.state["ack"] >= command["id"]
                or self._refusal.get("id") == command["id"]
                or self.socket not in (socket, None)
            )
        )

    async def time_to_resume(self, since: float) -> float:
        """Until a command is acknowledged again, on another socket."""
        dead = self.socket
        await self.until(lambda: self.socket not in (dead, None))
        await self.order({"type": "back"})
        return time.monotonic() - since
