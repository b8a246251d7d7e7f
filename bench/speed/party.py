"""A whole party on one process, beside ordinary rooms, and beside as many guests in parties of twenty."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.json import decode, encode

from app.party.terms import CLOCKS
from bench.processes import Process
from bench.speed.stage import Stage
from bench.speed.tables import PATIENCE, LastcardTable
from bench.wire import Wire, request

TABLE_SIZE, SMALL_PARTY = 5, 20
ARRIVAL_SECONDS, PACED_SECONDS, MOVE_SECONDS = 20, 24, 1.5


class _OneRound(LastcardTable):
    def __init__(self, port: int, code: str) -> None:
        super().__init__(port)
        self.code, self.views, self.people = code, [], 0

    async def take(self, token: str, on_news: Callable[[bytes], None] | None = None) -> Wire:
        seat, self.people = self.people, self.people + 1
        self.views.append(b"")

        def receive(frame: bytes) -> None:
            if on_news and frame.startswith(b'{"type":"party"'):
                on_news(frame)
            else:
                self._receive(seat, frame)

        self.wires.append(wire := await Wire.open(self.port, f"/ws/{self.code}", receive))
        wire.send(encode({"type": "hello", "token": token, "lean": True}))
        return wire

    def is_dealt(self) -> bool:
        return bool(self.views) and all(view and b'"game":null' not in view for view in self.views)

    async def step(self) -> bool:
        """False once the round is over."""
        if (turn := decode(self.views[0])["game"]["turn"]) is None:
            return False
        seat, state = next(
            one for one in enumerate(map(decode, self.views)) if one[1]["game"]["seat"] == turn
        )
        await self._command(seat, self._choose(state["game"]), state["ack"])
        return True


async def _until(condition: Any) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


@dataclass
class _Phone:
    token: str
    wire: Wire | None = None
    table: str | None = None
    has_heard: bool = False  # on this socket


class _Party:
    """Its guests do as the page does: each holds one socket, which is their table's once they have one."""

    def __init__(self, server: Process) -> None:
        self.port = server.port
        self.tables: dict[str, _OneRound] = {}
        self.phone_bytes = self.strays = self.seated = 0
        self._wires: list[Wire] = []
        self._moving: dict[str, asyncio.Lock] = {}
        self._tasks: list[asyncio.Task[None]] = []

    async def gather(self, guests: int, seconds: float) -> None:
        _, made = await request(self.port, "/api/parties", {"table_size": TABLE_SIZE})
        self._code, self._token = made["code"], made["token"]
        await self._listen({"screen": "on"}, lambda frame: None)
        for number in range(guests):
            await asyncio.sleep(seconds / guests)
            _, seat = await request(
                self.port, f"/api/parties/{self._code}/players", {"name": f"Guest {number}"}
            )
            phone = _Phone(seat["token"])
            phone.wire = await self._listen({"token": phone.token}, partial(self._hear, phone))

    async def _listen(self, hello: dict[str, str], on_frame: Any) -> Wire:
        self._wires.append(wire := await Wire.open(self.port, f"/ws/{self._code}/party", on_frame))
        wire.send(encode({"type": "hello", **hello}))
        return wire

    def _hear(self, phone: _Phone, text: bytes) -> None:
        frame = decode(text)
        self.phone_bytes += len(text)
        is_playing = frame["status"] == "heat" and frame["table"] == phone.table and not frame["own"]["done"]
        self.strays += is_playing and phone.has_heard
        phone.has_heard = True
        if frame["table"] not in (None, phone.table):
            phone.table, phone.has_heard = frame["table"], False
            self._tasks.append(asyncio.create_task(self._sit_down(frame["table"], phone)))

    async def _sit_down(self, code: str, phone: _Phone) -> None:
        table = self.tables.setdefault(code, _OneRound(self.port, code))
        if phone.wire:
            phone.wire.close()
        async with self._moving.setdefault(code, asyncio.Lock()):
            phone.wire = await table.take(phone.token, partial(self._hear, phone))
        phone.wire.send(encode({"type": "follow", "party": self._code, "token": phone.token}))
        self._wires.append(phone.wire)
        self.seated += 1

    async def begin(self, command: str) -> float:
        """Returns the seconds until everyone holds their cards."""
        self.tables, self.seated = {}, 0
        began = time.perf_counter()
        _, view = await request(
            self.port, f"/api/parties/{self._code}/commands", {"type": command}, self._token
        )
        seats = sum(len(table["players"]) for table in view["tables"])
        await _until(lambda: self.seated == seats and all(table.is_dealt() for table in self.tables.values()))
        return time.perf_counter() - began

    async def status(self) -> str:
        return str((await request(self.port, f"/api/parties/{self._code}"))[1]["status"])

    def close(self) -> None:
        for wire in self._wires:
            wire.close()


async def _ordinary_room(server: Process, people: int) -> _OneRound:
    _, host = await request(server.port, "/api/rooms", {"name": "Guest 0", "rules": CLOCKS})
    table, path = _OneRound(server.port, host["code"]), f"/api/rooms/{host['code']}/players"
    guests = [(await request(server.port, path, {"name": f"Guest {one}"}))[1] for one in range(1, people)]
    for seat in (host, *guests):
        await table.take(seat["token"])
        await _until(lambda: table.views[-1])
    table.wires[0].send(encode({"id": 1, "type": "start"}))
    await _until(table.is_dealt)
    return table


class _Meter:
    """The CPU that a server spends on moves."""

    def __init__(self, server: Process) -> None:
        self.server, self.seconds, self.moves = server, 0.0, 0

    async def play(self, tables: Sequence[_OneRound], moves: int, pause: float = 0) -> int:
        """So many moves at each table that has not finished. Returns how many were made."""

        async def play_at(number: int, table: _OneRound) -> int:
            await asyncio.sleep(pause * number / len(tables))
            for made in range(moves):
                if not await table.step():
                    return made
                await asyncio.sleep(pause)
            return moves

        before = self.server.cpu_seconds()
        made = sum(await asyncio.gather(*(play_at(*one) for one in enumerate(tables))))
        self.seconds, self.moves = self.seconds + self.server.cpu_seconds() - before, self.moves + made
        return made

    @property
    def microseconds(self) -> float:
        return self.seconds / self.moves * 1e6


async def party(stage: Stage) -> None:
    small_parties, figures = stage.sized(10), stage.figures
    with (
        stage.running("lastcard") as (large_server, _),
        stage.running("lastcard") as (small_server, _),
        stage.running("lastcard") as (plain_server, _),
    ):
        servers = {"party": large_server, "small party": small_server, "room": plain_server}
        large, small = _Party(large_server), [_Party(small_server) for _ in range(small_parties)]
        quick, paced = ({name: _Meter(server) for name, server in servers.items()} for _ in range(2))
        before = {name: server.cpu_seconds() for name, server in servers.items()}
        guests, seconds, waits = SMALL_PARTY * small_parties, ARRIVAL_SECONDS * stage.scale, []
        await asyncio.gather(
            large.gather(guests, seconds), *(one.gather(SMALL_PARTY, seconds) for one in small)
        )
        for command in ("start", "next", "next", "next"):  # three heats, and the final
            rooms = []
            waits.append(await large.begin(command))
            for one in small:
                await one.begin(command)
            for table in large.tables.values():
                rooms.append(await _ordinary_room(plain_server, table.people))
            tables = {
                "party": [*large.tables.values()],
                "small party": [table for one in small for table in one.tables.values()],
                "room": rooms,
            }
            if command == "start":
                moves = stage.sized(round(PACED_SECONDS / MOVE_SECONDS))
                await asyncio.gather(
                    *(paced[name].play(tables[name], moves, MOVE_SECONDS) for name in servers)
                )
            while sum([await quick[name].play(tables[name], 10) for name in servers]):
                pass
            statuses = {await one.status() for one in (large, *small)}
            for table in rooms:
                table.close()
        assert statuses == {"over"}, statuses
        for name, parties in (("party", [large]), ("small party", small)):
            own = servers[name].cpu_seconds() - before[name] - quick[name].seconds - paced[name].seconds
            figures[f"{name} own ms"].append(own / guests * 1000)
            figures[f"{name} bytes"].append(sum(one.phone_bytes for one in parties) / guests)
            for one in parties:
                one.close()
    for name in servers:
        figures[f"{name} move"].append(quick[name].microseconds)
        figures[f"{name} paced move"].append(paced[name].microseconds)
    figures["party seated ms"].append(max(waits) * 1000)
    figures["party strays"].append(large.strays)
