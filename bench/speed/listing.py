"""What the public list costs beside rooms that are not on it."""

import asyncio
from contextlib import AsyncExitStack

from msgspec.json import decode, encode

from app.live.room.listing import CACHE_MS, MAX_LISTED
from bench.processes import Process, RedisServer
from bench.speed.load import seated
from bench.speed.stage import Stage
from bench.speed.tables import PATIENCE, LastcardTable
from bench.wire import request

UNLISTED = {"list alone": 0, "list beside": 20_000}
_VISITORS = 100  # who ask for the list each time that it is made


async def _add_unlisted_rooms(server: Process, count: int) -> None:
    for made in range(0, count, 50):
        making = (request(server.port, "/api/rooms", {"name": "Host"}) for _ in range(min(50, count - made)))
        assert {status for status, _ in await asyncio.gather(*making)} == {201}


async def _count_listed(server: Process) -> int:
    return len((await request(server.port, "/api/rooms"))[1]["rooms"])


async def _cpu_seconds_of_a_list(server: Process, redis: RedisServer, listed: int) -> float:
    """With the heartbeat that keeps it fresh."""
    before = server.cpu_seconds() + redis.cpu_seconds()
    await asyncio.sleep(CACHE_MS / 1000)
    for _ in range(_VISITORS):
        assert await _count_listed(server) == listed
    return server.cpu_seconds() + redis.cpu_seconds() - before


async def listing(stage: Stage) -> None:
    """The two servers take turns, so that both meet the same machine."""
    listed, turns, running = stage.sized(MAX_LISTED), max(2, stage.sized(20)), {}
    async with AsyncExitStack() as stack:
        for name, unlisted in UNLISTED.items():
            server, _ = running[name] = stack.enter_context(stage.running("lastcard"))
            await _add_unlisted_rooms(server, round(unlisted * stage.scale))
            for table in await stack.enter_async_context(seated(LastcardTable, server, listed)):
                number = decode(table.views[0])["ack"] + 1
                table.wires[0].send(encode({"type": "set_room", "listed": True, "id": number}))
            async with asyncio.timeout(PATIENCE):
                while await _count_listed(server) < listed:
                    await asyncio.sleep(0.1)
        spent = dict.fromkeys(running, 0.0)
        for name in [*running] * turns:
            spent[name] += await _cpu_seconds_of_a_list(*running[name], listed)
    for name, seconds in spent.items():
        stage.figures[f"{name} cpu"].append(seconds / turns / _VISITORS * 1e6)
