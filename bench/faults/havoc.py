"""The faults."""

import asyncio
import json
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from random import Random
from typing import Any

from websockets.exceptions import WebSocketException

from bench.faults.player import Player, World, open_socket
from bench.faults.table import TURN_SECONDS, Table
from bench.processes import Process, RedisServer
from bench.wire import request
from scripts.environment import ROOT

Fault = Callable[[], Coroutine[Any, Any, None]]
QUICK_FOR_EACH_STALL = 6


class Havoc:
    def __init__(self, world: World, tables: list[Table], nodes: list[Process], redis: RedisServer) -> None:
        self.world, self.tables, self.nodes, self.redis = world, tables, nodes, redis
        self.resumptions: list[asyncio.Task[float]] = []
        self.hauntings: list[asyncio.Task[float]] = []  # how long a dead node's seat showed as connected
        self._quick: dict[str, Fault] = {
            "kill -9 a node": self.kill_node,
            "stop a node gracefully": self.stop_node,
            "cut sockets": self.cut_sockets,
            "freeze a client": self.freeze_client,
            "restart Redis": self.restart_redis,
            "drop the publish connection": self.drop_publishing,
            "flush the script cache": self.flush_scripts,
        }
        self._stalls: dict[str, Fault] = {
            "freeze a node": lambda: self.freeze(self.world.rng.choice(self.nodes)),
            "freeze Redis": lambda: self.freeze(self.redis),
            "fill the store": self.fill_store,
        }
        self.faults = self._quick | self._stalls

    def plan(self, count: int, rng: Random) -> list[str]:
        """Each kind once, and from then on fewer stalls, since each takes longer than a turn."""
        plan = rng.sample([*self.faults], len(self.faults))
        while len(plan) < count:
            batch = [*self._quick] * QUICK_FOR_EACH_STALL + [*self._stalls]
            plan += rng.sample(batch, len(batch))
        return plan[:count]

    def _connected(self) -> list[Player]:
        return [
            player for table in self.tables for player in table.players if player.socket and not player.frozen
        ]

    async def _someone(self) -> Player:
        await self.tables[0].players[0].until(self._connected)
        return self.world.rng.choice(self._connected())

    async def kill_node(self) -> None:
        port = (await self._someone()).port
        node = next(node for node in self.nodes if node.port == port)
        host = await self.world.ask("", {"name": "Witness"})
        witness, guest = (
            Player(self.world, host),
            await self.world.ask(f"/{host['code']}/players", {"name": "Gone"}),
        )

        def shown() -> list[bool]:
            return [player["connected"] for player in witness.state["room"]["players"][1:]]

        async def time_haunted() -> float:
            await witness.until(lambda: shown() == [False])
            witness.leave()
            return time.monotonic() - died

        with suppress(WebSocketException):
            async with open_socket(node.port, host["code"]) as never_returns:
                await never_returns.send(json.dumps({"type": "hello", "token": guest["token"]}))
                await never_returns.recv()
                await witness.until(lambda: shown() == [True])
                # Beside a far player, the next command may wait behind a race.
                near = [player for table in self.tables if not table.far_line for player in table.players]
                victims = [player for player in self._connected() if player.port == port and player in near]
                died = time.monotonic()
                node.kill()
                self.resumptions += [asyncio.create_task(player.time_to_resume(died)) for player in victims]
                self.hauntings.append(asyncio.create_task(time_haunted()))
                await asyncio.to_thread(node.start)

    async def upgrade(self) -> None:
        """One node after the other. The old one must turn away the players of rooms that the new one has."""
        for node in self.nodes:
            await asyncio.sleep(2)
            node.env["PYTHONPATH"] = str(ROOT)
            await self.stop_node(node)
            for _ in range(3):  # or all would stay on the node that was not stopped
                await self.cut_sockets()
                await asyncio.sleep(0.2)

    async def freeze(self, process: Process) -> None:
        with process.frozen():
            await asyncio.sleep(TURN_SECONDS + 1)

    async def fill_store(self) -> None:
        self.redis.ask("CONFIG", "SET", "maxmemory", 1)
        await asyncio.sleep(TURN_SECONDS + 1)
        for node in self.nodes:
            if (await request(node.port, "/healthz"))[0] != 503:
                self.world.problems.append("a node called itself healthy on a full store")
        self.redis.ask("CONFIG", "SET", "maxmemory", 0)

    async def stop_node(self, node: Process | None = None) -> None:
        node = node or self.world.rng.choice(self.nodes)
        if status := await asyncio.to_thread(node.stop):
            self.world.problems.append(f"a graceful stop ended with status {status}")
        await asyncio.to_thread(node.start)

    async def cut_sockets(self) -> None:
        for player in self._connected():
            if player.socket and self.world.rng.random() < 0.25:
                player.socket.transport.abort()

    async def freeze_client(self) -> None:
        player = await self._someone()
        assert player.socket
        player.idle_until = time.monotonic() + TURN_SECONDS + 2
        transport, player.frozen = player.socket.transport, True
        transport.pause_reading()

        def thaw() -> None:
            player.frozen = False
            transport.resume_reading()

        asyncio.get_running_loop().call_later(TURN_SECONDS + 2, thaw)

    async def restart_redis(self) -> None:
        self.redis.kill()
        await asyncio.sleep(self.world.rng.uniform(0, 1.5))
        await asyncio.to_thread(self.redis.start)

    async def drop_publishing(self) -> None:
        self.redis.ask("CLIENT", "KILL", "TYPE", "pubsub")

    async def flush_scripts(self) -> None:
        self.redis.ask("SCRIPT", "FLUSH")
