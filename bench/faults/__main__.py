"""python -m bench.faults [--tables 50] [--parties 2] [--faults 100] [--upgrade] [--break-cas]"""

import argparse
import asyncio
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, ExitStack
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import uvloop

from bench.faults.checks import problems_of
from bench.faults.havoc import Havoc
from bench.faults.party import Party, throw_parties
from bench.faults.player import World
from bench.faults.races import Races
from bench.faults.table import Table
from bench.processes import DURABLE, Process, RedisServer, lastcard
from bench.released import RELEASE, unpack
from bench.slow_line import SlowLine
from bench.speed.figures import percentile

RESUME_SECONDS = 1
MOST_WAITS = 15
FAR_TRIPS_MS = (150, 400, 800)
TABLES_FOR_EACH_FAR = 5


def _report_times(what: str, tasks: list[asyncio.Task[float]], problems: list[str]) -> float:
    times = [task.result() for task in tasks if task.done()]
    if len(times) < len(tasks):
        problems.append(f"{what}: {len(tasks) - len(times)} never did")
    if not times:
        return 0
    print(f"{what}: median {percentile(times, 50):.2f} s, p99 {percentile(times, 99):.2f} s, of {len(times)}")
    return percentile(times, 99)


async def _wait_while_they_play(
    tables: Callable[[], list[Table | Party]], tasks: list[asyncio.Task[Any]], patience: float
) -> set[asyncio.Task[Any]]:
    """Returns the tasks that ended. A round has no set length, so it waits long while there are moves."""
    for _ in range(MOST_WAITS):
        before = sum(table.moves for table in tables())
        done, pending = await asyncio.wait(tasks, timeout=patience)
        if not pending or sum(table.moves for table in tables()) == before:
            break
    return done


async def run(arguments: argparse.Namespace, nodes: list[Process], redis: RedisServer) -> list[str]:
    async with AsyncExitStack() as stack:

        async def lines_of(trip_ms: int) -> dict[int, int]:
            lines = {node.port: SlowLine(node.port, trip_ms, trip_ms / 10) for node in nodes}
            return {port: (await stack.enter_async_context(line)).port for port, line in lines.items()}

        return await _play(arguments, nodes, redis, cycle([await lines_of(trip) for trip in FAR_TRIPS_MS]))


async def _play(
    arguments: argparse.Namespace,
    nodes: list[Process],
    redis: RedisServer,
    far_lines: Iterator[dict[int, int]],
) -> list[str]:
    world = World([node.port for node in nodes], Random(arguments.seed))
    tables: list[Table] = []
    tasks: list[asyncio.Task[None]] = []
    havoc, races, over = Havoc(world, tables, nodes, redis), Races(world, redis), asyncio.Event()

    async def open_tables(count: int) -> None:
        numbers = range(len(tables), len(tables) + count)
        new = [Table(world, None if number % TABLES_FOR_EACH_FAR else next(far_lines)) for number in numbers]
        tables.extend(new)
        openings = [asyncio.create_task(table.open()) for table in new]
        tasks.extend(map(asyncio.create_task, map(play_once_open, new, openings)))
        if new:  # one that never opens is reported as stuck
            await asyncio.wait(openings, timeout=arguments.patience)

    async def play_once_open(table: Table, opening: asyncio.Task[None]) -> None:
        await opening
        await table.play(over)

    await open_tables(arguments.tables // 2)
    tally = Counter[str]()
    if arguments.upgrade:
        await havoc.upgrade()
        tally[f"upgrade from release {arguments.upgrade}"] = 1
        tally["sockets turned away by the old node"] = world.turned_away
    await open_tables(arguments.tables - len(tables))
    tasks += [asyncio.create_task(races.run(over, is_slow)) for is_slow in (False, True)]
    parties: list[Party] = []
    one_at_a_time = asyncio.Lock()
    kills = asyncio.Semaphore(0 if arguments.parties else 2)

    async def kill_a_node() -> None:
        async with one_at_a_time:
            await havoc.kill_node()
        kills.release()

    async def both_kills() -> None:
        """In a party's pause, and in that of its second playing. They need tables that still play."""
        for _ in range(2):
            await kills.acquire()

    tasks += [
        asyncio.create_task(throw_parties(world, parties, over, None if number else kill_a_node))
        for number in range(arguments.parties)
    ]

    planner = Random(arguments.seed)
    for fault in havoc.plan(arguments.faults, planner):
        await asyncio.sleep(planner.uniform(0.2, 0.8))
        async with one_at_a_time:
            await havoc.faults[fault]()
        tally[fault] += 1
    await _wait_while_they_play(lambda: [*parties], [asyncio.create_task(both_kills())], arguments.patience)
    await asyncio.sleep(arguments.calm)
    over.set()
    done = await _wait_while_they_play(
        lambda: [*tables, *parties], [*tasks, *havoc.resumptions, *havoc.hauntings], arguments.patience
    )

    problems = world.problems + [
        f"a client failed: {task.exception()!r}" for task in done if task.exception()
    ]
    for table in tables:
        records = {number: await world.ask(f"/{table.code}/rounds/{number}") for number in [*table.endings]}
        problems += [f"{table.code}: {problem}" for problem in problems_of(table, records, tally)]
    problems += [f"party {party.code}: {problem}" for party in parties for problem in party.problems(tally)]
    problems += ["a node logged a traceback" for node in nodes if "Traceback" in node.log()]
    for name, count in (tally + races.held).items():
        print(f"{count:>8}  {name}")
    _report_times("A dead node's seat shows as away", havoc.hauntings, problems)
    if (
        _report_times("Play resumes after a node's death", havoc.resumptions, problems)
        > arguments.resume_within
    ):
        problems.append(f"play took more than {arguments.resume_within} s to resume")
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m bench.faults", description="Plays through faults, and checks."
    )
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--parties", type=int, default=2, help="how many run at a time")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument(
        "--seed", type=int, default=1, help="fixes the faults and their order, but not the deals"
    )
    parser.add_argument("--calm", type=float, default=2, help="seconds of play after the last fault")
    parser.add_argument("--patience", type=float, default=20, help="seconds with no move that mean stuck")
    parser.add_argument(
        "--resume-within", type=float, default=RESUME_SECONDS, help="seconds, at the 99th percentile"
    )
    parser.add_argument(
        "--break-cas", action="store_true", help="break the compare-and-set: the run must fail"
    )
    parser.add_argument(
        "--upgrade", nargs="?", const=RELEASE, choices=[RELEASE], help="start on the last release"
    )
    arguments = parser.parse_args()
    entry = ("-m", "bench.faults.broken_node" if arguments.break_cas else "app")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        redis = stack.enter_context(RedisServer(folder, *DURABLE))
        env = {"PYTHONPATH": str(unpack(folder))} if arguments.upgrade else {}
        nodes = [stack.enter_context(lastcard(folder, redis.url, entry=entry, **env)) for _ in range(2)]
        problems = uvloop.run(run(arguments, nodes, redis))
    print(*dict.fromkeys(problems), f"{len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
