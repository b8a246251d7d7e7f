"""How long moves wait on SQLite while people at other tables delete their names and their rooms."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec.json import decode, encode

from bench.speed.load import flat_out, paced, seated
from bench.speed.stage import Stage
from bench.speed.tables import PATIENCE, LastcardTable, StandingTable
from bench.wire import request

SIZES = {"20 MB": 20 * 10**6, "1 GB": 10**9}
_COPIES = (
    "INSERT INTO rooms SELECT id + :by, id + :by, stamp, progress, expires FROM rooms WHERE id <= :last",
    "INSERT INTO notes SELECT room + :by, name, padding, text FROM notes WHERE room <= :last",
    "INSERT INTO log SELECT NULL, room + :by, page, padding, line FROM log WHERE room <= :last",
)


def _grow(path: Path, size: int) -> None:
    """Copies the rooms that have been played, under other codes, until the file has this size."""
    with closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)) as database:
        [(last,)] = database.execute("SELECT max(id) FROM rooms")
        by = 0
        while path.stat().st_size < size:
            by += last
            for statement in _COPIES:
                database.execute(statement, {"by": by, "last": last})
            database.execute("PRAGMA wal_checkpoint")


async def _erase(table: LastcardTable, seat: int, command: str) -> None:
    """Returns once the room no longer shows the name of whoever has that seat."""
    table.wires[seat].send(encode({"type": command, "id": decode(table.views[seat])["ack"] + 1}))
    async with asyncio.timeout(PATIENCE):
        while f"Player {seat + 1}" in str(await request(table.port, f"/api/rooms/{table.code}")):
            await asyncio.sleep(0.05)


async def _erase_all(tables: Sequence[LastcardTable]) -> None:
    for table in tables:
        await _erase(table, 1, "forget")
        await _erase(table, 0, "delete_room")
        await asyncio.sleep(0.2)


async def _longest_wait(tables: Sequence[LastcardTable], seconds: float) -> float:
    latencies, errors = await paced(tables, 100, seconds)
    assert not errors
    return max(latencies)


async def erasure(stage: Stage) -> None:
    """It goes on for longer than the erasures, so that it also meets the sweep of the deleted rooms' logs."""
    seconds = max(1, 25 * stage.scale)
    for name, size in SIZES.items():
        with stage.running("sqlite") as (server, _):
            async with (
                seated(LastcardTable, server, stage.sized(30)) as rooms,
                seated(StandingTable, server, 1) as [standing],
            ):
                await asyncio.gather(
                    flat_out(rooms, len(rooms) * 400), standing.add_rounds(stage.sized(1000))
                )
                await asyncio.to_thread(_grow, server.folder / "rooms.sqlite3", stage.sized(size))
                async with seated(LastcardTable, server, 10) as others:
                    alone = await _longest_wait(others, seconds)
                    beside, _erased = await asyncio.gather(
                        _longest_wait(others, seconds), _erase_all([standing, *rooms])
                    )
        stage.figures[f"wait at {name}"].append(alone)
        stage.figures[f"erasure wait at {name}"].append(beside)
