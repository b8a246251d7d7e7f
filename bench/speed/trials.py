"""What a move costs the server. Each trial adds one sample to each of its figures."""

import asyncio
from contextlib import AsyncExitStack

from bench.processes import IDLE_NODE, lastcard
from bench.released import RELEASE
from bench.speed.figures import percentile
from bench.speed.load import Contender, flat_out, paced, seated
from bench.speed.pages import PageTable
from bench.speed.plain_node import TRICKS
from bench.speed.stage import KINDS, Stage
from bench.speed.tables import (
    EndlessTable,
    FloorTable,
    HardBotTable,
    LastcardTable,
    MixedTable,
    StandingTable,
)

LOADS = (0.5, 1, 2, 3, 4)  # times a move every 3 s at each table


async def cpu(stage: Stage) -> None:
    async with AsyncExitStack() as stack:
        ready = {
            name: await stack.enter_async_context(stage.warmed_up(name, 250)) for name in (*KINDS, "sqlite")
        }
        await stage.compare(ready, stage.sized(20_000))


async def release(stage: Stage) -> None:
    async with stage.warmed_up("lastcard", 250) as today, stage.warmed_up(RELEASE, 250) as before:
        await stage.compare({"today": today, "release": before}, stage.sized(20_000))


async def crowd(stage: Stage) -> None:
    count, figures = stage.sized(2500), stage.figures
    for name, kind in (("lastcard", PageTable), ("floor", FloorTable)):
        with stage.running(name) as (server, redis):
            async with seated(kind, server, 1) as tables:
                await flat_out(tables, 50)
            empty, empty_redis = server.memory_bytes(), redis.memory_bytes()
            async with seated(kind, server, count) as tables:
                await flat_out(tables, count * 4)
                figures[f"{name} socket kib"].append((server.memory_bytes() - empty) / count / 4 / 1024)
                for load in LOADS:
                    before, seconds = server.cpu_seconds(), max(1, (30 if load == 1 else 8) * stage.scale)
                    latencies, errors = await paced(tables, load * count / 3, seconds)
                    spent = server.cpu_seconds() - before
                    figures[f"{name} paced cpu {load}"].append(spent / len(latencies) * 1e6)
                    figures[f"{name} p50 {load}"].append(percentile(latencies, 50))
                    figures[f"{name} p99 {load}"].append(percentile(latencies, 99))
                    figures[f"{name} errors {load}"].append(errors)
                figures[f"{name} room kib"].append((redis.memory_bytes() - empty_redis) / count / 1024)


async def many_tables(stage: Stage) -> None:
    async with stage.warmed_up("lastcard", 250) as few, stage.warmed_up("lastcard", 2500) as many:
        await stage.compare({"few tables": few, "many tables": many}, stage.sized(25_000))


async def long_round(stage: Stage) -> None:
    count = stage.sized(32)
    with stage.running("lastcard") as running:
        async with (
            seated(EndlessTable, running[0], count) as early,
            seated(EndlessTable, running[0], count) as late,
        ):
            await flat_out(late, count * 950)
            await flat_out(early, count * 50)
            await stage.compare(
                {"early": Contender(*running, early), "late": Contender(*running, late)}, count * 100
            )


async def standing(stage: Stage) -> None:
    count = stage.sized(16)
    with stage.running("lastcard") as running:
        async with (
            seated(LastcardTable, running[0], count) as new,
            seated(StandingTable, running[0], count) as old,
        ):
            await asyncio.gather(*(table.add_rounds(stage.sized(1000)) for table in old))
            await stage.compare(
                {"new": Contender(*running, new), "standing": Contender(*running, old)}, count * 400
            )


async def two_processes(stage: Stage) -> None:
    count = stage.sized(250)
    with (
        stage.running("lastcard") as (alone, its_redis),
        stage.running("lastcard") as (first, redis),
        lastcard(first.folder, redis.url, entry=IDLE_NODE) as second,
    ):
        async with (
            seated(LastcardTable, alone, count) as whole,
            seated(LastcardTable, first, count, second) as split,
        ):
            both = {
                "whole": Contender(alone, its_redis, whole),
                "split": Contender(first, redis, split, [second]),
            }
            await stage.compare(both, stage.sized(10_000))
        for name, contender in both.items():
            async with seated(MixedTable, contender.server, stage.sized(100), *contender.others) as tables:
                await asyncio.sleep(2)
                before, changes = contender.cpu_seconds(), sum(table.changes for table in tables)
                await asyncio.sleep(max(2, 8 * stage.scale))
                changes = sum(table.changes for table in tables) - changes
                stage.figures[f"{name} bots cpu"].append((contender.cpu_seconds() - before) / changes * 1e6)


async def churn(stage: Stage) -> None:
    wave = stage.sized(100)
    with stage.running("lastcard") as (server, _):
        for name, waves in (("before", 1), ("after", 100)):
            for _wave in range(waves):
                async with seated(LastcardTable, server, wave) as tables:
                    await flat_out(tables, wave)
            await asyncio.sleep(1)
            stage.figures[f"mib {name}"].append(server.memory_bytes() / 2**20)


async def thinking(stage: Stage) -> None:
    count = stage.sized(250)
    for name, bot_tables in (("quiet", 0), ("thinking", stage.sized(200))):
        with stage.running("lastcard") as (server, _):
            async with (
                seated(LastcardTable, server, count) as tables,
                seated(HardBotTable, server, bot_tables),
            ):
                await paced(tables, count, max(1, 5 * stage.scale))
                latencies, _errors = await paced(tables, count, max(1, 15 * stage.scale))
        stage.figures[f"{name} p99"].append(percentile(latencies, 99))


async def tricks(stage: Stage) -> None:
    names, count = {"lastcard": "with all"} | {name: f"without {name}" for name in TRICKS}, stage.sized(2500)
    async with AsyncExitStack() as stack:
        ready = {names[name]: await stack.enter_async_context(stage.warmed_up(name, 250)) for name in names}
        await stage.compare(ready, stage.sized(10_000))
    for name, title in names.items():
        with stage.running(name) as (server, _):
            async with seated(LastcardTable, server, count) as tables:
                latencies, _errors = await paced(tables, count / 3, max(1, 15 * stage.scale))
        stage.figures[f"{title} p99"].append(percentile(latencies, 99))
