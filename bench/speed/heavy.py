"""A quiet table beside one address that asks for all that the limits allow.

As a program, this is that address: heavy PORT PATH read|unread.
"""

import asyncio
import subprocess
import sys
from contextlib import suppress

from bench.processes import Process
from bench.speed.figures import percentile
from bench.speed.load import flat_out, paced, seated
from bench.speed.stage import Stage
from bench.speed.tables import EndlessTable, LastcardTable, StandingTable

AT_ONCE = 120
HABITS = {
    "unread replays": ("{long}/rounds/1/steps", "unread"),
    "replays": ("{long}/rounds/1/steps", "read"),
    "advice": ("{long}/rounds/1/advice", "read"),
    "history": ("{old}/history", "read"),
}


async def _ask_for_ever(port: int, path: str, reads: bool) -> None:
    while True:
        with suppress(OSError):
            reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=("127.0.0.2", 0))
            writer.write(f"GET /api/rooms/{path} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n".encode())
            print((await reader.readline())[9:12].decode(), flush=True)
            while reads and await reader.read(2**16):
                pass
            await asyncio.sleep(1 if reads else 60)
            writer.close()


async def _pester(port: int, path: str, reads: bool) -> None:
    await asyncio.gather(*(_ask_for_ever(port, path, reads) for _ in range(AT_ONCE)))


async def _quiet_table(stage: Stage, server: Process) -> tuple[float, int]:
    """Its p99, and the most memory that the server had."""
    async with seated(LastcardTable, server, 10) as tables:
        playing, most = asyncio.create_task(paced(tables, 100, max(2, 10 * stage.scale))), 0
        while not playing.done():
            most = max(most, server.memory_bytes())
            await asyncio.wait([playing], timeout=0.25)
    assert not playing.result().errors
    return percentile(playing.result().latencies, 99), most


async def heavy(stage: Stage) -> None:
    with stage.running("lastcard") as (server, _):
        async with seated(EndlessTable, server, 1) as [long], seated(StandingTable, server, 1) as [old]:
            await asyncio.gather(flat_out([long], stage.sized(4990)), old.add_rounds(stage.sized(200)))
            await long.end()
        server.env["LASTCARD_RATE_LIMITS"] = "on"
        for habit, (path, reading) in HABITS.items():
            server.stop()  # so that each habit starts with its whole allowance
            alone, idle = await _quiet_table(stage, server.start())
            words = [str(server.port), path.format(long=long.code, old=old.code), reading]
            with subprocess.Popen([sys.executable, "-m", __name__, *words], stdout=subprocess.PIPE) as user:
                try:
                    beside, most = await _quiet_table(stage, server)
                finally:
                    user.kill()
                assert b"200" in user.communicate()[0], "the heavy user was never served"
            stage.figures[f"{habit} alone"].append(alone)
            stage.figures[f"{habit} beside"].append(beside)
            stage.figures[f"{habit} mib"].append((most - idle) / 2**20)


if __name__ == "__main__":
    asyncio.run(_pester(int(sys.argv[1]), sys.argv[2], sys.argv[3] == "read"))
