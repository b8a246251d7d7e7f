"""What every trial needs: fresh servers, and somewhere to put its samples."""

import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from bench import released
from bench.processes import DURABLE, IDLE_NODE, Process, RedisServer, free_port, lastcard, program
from bench.speed.figures import Figures
from bench.speed.load import Contender, costs, flat_out, seated
from bench.speed.tables import BoardgameTable, ColyseusTable, FloorTable, LastcardTable, Table

KINDS: dict[str, type[Table]] = {
    "lastcard": LastcardTable,
    "floor": FloorTable,
    "boardgame": BoardgameTable,
    "colyseus": ColyseusTable,
}


@dataclass
class Stage:
    figures: Figures
    scale: float  # 1 is the full size
    durable: bool
    view_bytes: int = 0

    def sized(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def _server(self, name: str, folder: Path, redis: RedisServer) -> Process:
        if name in ("lastcard", "sqlite"):
            return lastcard(folder, redis.url if name == "lastcard" else "", entry=IDLE_NODE)
        if name == released.RELEASE:
            return lastcard(folder, redis.url, PYTHONPATH=str(released.unpack(folder)))
        if name not in KINDS:
            return lastcard(folder, redis.url, entry=("-m", "bench.speed.plain_node", name))
        port = free_port()
        floor = [sys.executable, "-m", "bench.speed.peers.floor", str(port), str(self.view_bytes)]
        peer = [program("node"), str(Path(__file__).parent / f"peers/{name}.cjs"), str(port)]
        env = {"REDIS_URL": redis.url, "NODE_ENV": "production"}
        return Process(floor if name == "floor" else peer, port, folder, env)

    @contextmanager
    def running(self, name: str) -> Iterator[tuple[Process, RedisServer]]:
        """One of `KINDS`, the last release, Lastcard on "sqlite", or Lastcard without one of its tricks."""
        with (
            TemporaryDirectory() as folder,
            RedisServer(Path(folder), *(DURABLE if self.durable else ())) as redis,
            self._server(name, Path(folder), redis) as server,
        ):
            yield server, redis

    async def measure_view(self) -> None:
        """The floor sends frames of this size."""
        with self.running("lastcard") as (server, _):
            async with seated(LastcardTable, server, 40) as tables:
                sizes = []
                for _turn in range(100):
                    await flat_out(tables, len(tables))
                    sizes += [len(view) for table in tables for view in table.views]
        self.view_bytes = round(mean(sizes))
        self.figures["view bytes"].append(self.view_bytes)

    @asynccontextmanager
    async def warmed_up(self, name: str, count: int) -> AsyncIterator[Contender]:
        with self.running(name) as (server, redis):
            async with seated(KINDS.get(name, LastcardTable), server, self.sized(count)) as tables:
                await flat_out(tables, self.sized(5000))  # for a just-in-time compiler's sake
                yield Contender(server, redis, tables)

    async def compare(self, contenders: dict[str, Contender], moves: int) -> None:
        for name, spent in (await costs(contenders, moves)).items():
            for figure, sample in zip(
                ("cpu", "redis cpu", "round trips", "redis bytes", "rate"), spent, strict=True
            ):
                self.figures[f"{name} {figure}"].append(sample)
