"""Four sockets at one table of each server. A move is done when the last of them has its view."""

import asyncio
import secrets
import time
from abc import ABC, abstractmethod
from functools import partial
from random import Random
from typing import Any

from msgspec.json import decode, encode

from bench.wire import BINARY, Wire, request

SEATS = 4
PATIENCE = 60

_rng = Random(1)


class Table(ABC):
    def __init__(self, *ports: int) -> None:
        """With several ports, the seats take turns among them."""
        self.port, self._ports = ports[0], ports
        self.wires: list[Wire] = []
        self.views = [b""] * SEATS
        self._missing = 0
        self._arrived: asyncio.Future[None] | None = None

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def step(self) -> bool:
        """Sends one command. Returns whether it was a move, and not the deal of a new round."""

    def close(self) -> None:
        for wire in self.wires:
            wire.close()

    async def _sit(self, path: str) -> None:
        seat = len(self.wires)
        port = self._ports[seat % len(self._ports)]
        self.wires.append(await Wire.open(port, path, partial(self._receive, seat)))

    def _receive(self, seat: int, frame: bytes) -> None:
        self.views[seat] = frame
        self._missing -= 1
        if self._arrived and not self._arrived.done():
            if frame.startswith(b'{"type":"refused"'):
                self._arrived.set_exception(RuntimeError(frame))
            elif not self._missing:
                self._arrived.set_result(None)

    async def _exchange(self, seat: int, frame: bytes, answers: int = SEATS, *kind: int) -> None:
        self._missing, self._arrived = answers, asyncio.get_running_loop().create_future()
        self.wires[seat].send(frame, *kind)
        async with asyncio.timeout(PATIENCE):
            await self._arrived


class FloorTable(Table):
    async def open(self) -> None:
        name = secrets.token_hex(6)
        for _ in range(SEATS):
            await self._sit(f"/ws/{name}")

    async def step(self) -> bool:
        await self._exchange(_rng.randrange(SEATS), b'{"id":17,"type":"play","card":"green-7"}')
        return True


class LastcardTable(Table):
    people, is_timed = SEATS, False

    async def open(self) -> None:
        _, host = await request(self.port, "/api/rooms", {"name": "Player 1", "rules": {"turn_seconds": 600}})
        self.code, tokens = host["code"], [host["token"]]
        for number in range(2, self.people + 1):
            _, guest = await request(
                self.port, f"/api/rooms/{self.code}/players", {"name": f"Player {number}"}
            )
            tokens.append(guest["token"])
        for seat, token in enumerate(tokens):
            await self._sit(f"/ws/{self.code}")
            await self._greet(seat, token)
        await self._prepare()

    async def _greet(self, seat: int, token: str) -> None:
        hello = {"type": "hello", "token": token, "lean": True, "timed": self.is_timed}
        await self._exchange(seat, encode(hello), seat + 1)

    async def _prepare(self) -> None:
        await self._command(0, {"type": "start"})

    async def _command(self, seat: int, command: dict[str, Any], ack: int | None = None) -> None:
        number = (decode(self.views[seat])["ack"] if ack is None else ack) + 1
        await self._exchange(seat, encode({**command, "id": number}), self.people)

    def _choose(self, game: dict[str, Any]) -> Any:
        return {
            **_rng.choice([move for move in game["legal"] if "card" in move] or game["legal"]),
            "uno": True,
        }

    async def step(self) -> bool:
        turn = decode(self.views[0])["game"]["turn"]
        if turn is None:
            await self._command(0, {"type": "start"})
            return False
        state = decode(self.views[turn])
        timing = {"at": round(time.time() * 1000), "seen": state["version"]}
        await self._command(turn, self._choose(state["game"]) | timing, state["ack"])
        return True


class EndlessTable(LastcardTable):
    """Nobody goes out, so that a round gets long while the hands stay of the usual size."""

    def _choose(self, game: dict[str, Any]) -> Any:
        return game["legal"][-1] if len(game["hand"]) < 4 else super()._choose(game)

    async def end(self) -> None:
        await self._command(0, {"type": "end_round"})


class StandingTable(LastcardTable):
    async def add_rounds(self, count: int) -> None:
        """Plays one round out and keeps the table. The host ends the others at once, which is quicker."""
        while await self.step():
            pass
        await self._command(0, {"type": "set_room", "keep": True, "title": "Sundays"})
        for kind in ("end_round", "start") * (count - 1):
            await self._command(0, {"type": kind})


class HardBotTable(LastcardTable):
    """One person against three hard bots. It plays by itself."""

    people, pace = 1, "normal"
    playing, changes = False, 0

    async def _prepare(self) -> None:
        for _ in range(SEATS - self.people):
            await self._command(0, {"type": "add_bot", "level": "hard"})
        await self._command(0, {"type": "set_room", "pace": self.pace})
        await super()._prepare()
        self.playing = True
        for seat in range(self.people):
            self._receive(seat, self.views[seat])

    def _receive(self, seat: int, frame: bytes) -> None:
        super()._receive(seat, frame)
        if not self.playing or (state := decode(frame))["type"] != "state":
            return
        self.changes += seat == 0
        if (state["game"]["turn"] or 0) == seat:
            command = self._choose(state["game"]) if state["game"]["legal"] else {"type": "start"}
            self.wires[seat].send(encode({**command, "id": state["ack"] + 1}))


class MixedTable(HardBotTable):
    people, pace = 2, "fast"


class ColyseusTable(Table):
    """Speaks the little of Colyseus's protocol that the game needs."""

    JOIN, MESSAGE = b"\x0a", b"\x0d"
    turn = 0

    async def open(self) -> None:
        way = "create/cards"
        for seat in range(SEATS):
            _, offer = await request(self.port, f"/matchmake/{way}", {})
            room = offer["room"]
            way = f"joinById/{room['roomId']}"
            self._missing, self._arrived = 1, asyncio.get_running_loop().create_future()
            await self._sit(f"/{room['processId']}/{room['roomId']}?sessionId={offer['sessionId']}")
            await self._arrived
            await self._exchange(seat, self.JOIN, 1, BINARY)

    async def step(self) -> bool:
        move = self.MESSAGE + b"\xa4move" + bytes([_rng.randrange(128)])
        await self._exchange(self.turn, move, SEATS, BINARY)
        self.turn = (self.turn + 1) % SEATS
        return True


class BoardgameTable(Table):
    """Speaks the little of Socket.IO that boardgame.io needs."""

    async def open(self) -> None:
        self._match = secrets.token_hex(6)
        for seat in range(SEATS):
            await self._sit("/socket.io/?EIO=4&transport=websocket")
            await self._exchange(seat, b"40/cards,", 1)
            await self._exchange(seat, self._event("sync", self._match, str(seat), None, SEATS), 1)

    def _event(self, *parts: object) -> bytes:
        return b"42/cards," + encode(parts)

    def _receive(self, seat: int, frame: bytes) -> None:
        if frame == b"2":
            self.wires[seat].send(b"3")
        elif frame.startswith((b"40/cards", b'42/cards,["sync"', b'42/cards,["update"')):
            super()._receive(seat, frame)

    def _state(self, seat: int) -> Any:
        content = decode(self.views[seat].removeprefix(b"42/cards,"))[2]
        return content.get("state", content)

    async def step(self) -> bool:
        seat = int(self._state(0)["ctx"]["currentPlayer"])
        state = self._state(seat)
        top = state["G"]["top"]
        fitting = [card for card in state["G"]["hand"] if card % 4 == top % 4 or card >> 3 == top >> 3]
        move = {"type": "play", "args": [_rng.choice(fitting)]} if fitting else {"type": "draw", "args": []}
        action = {"type": "MAKE_MOVE", "payload": {**move, "playerID": str(seat)}}
        await self._exchange(seat, self._event("update", action, state["_stateID"], self._match, str(seat)))
        return True
