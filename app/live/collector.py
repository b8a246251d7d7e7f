"""Decides when Python's cycle collector runs.

Its own rule is set off by joins and moves, and with 10,000 sockets a run stalls every table for about a
second, which is then the crowd's p99. Sockets, rooms and moves leave no cycles behind, so here it runs only
if the heap outgrows them. `bench.speed --only tricks` measures that.
"""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

LOOK_SECONDS = 0.25
SPARE_OBJECTS = 20_000
LIVE_A_SOCKET = 150
GARBAGE_A_SOCKET = 100


async def _collect_when_needed(sockets: Callable[[], int]) -> None:
    at_last_run = 0
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        growth = gc.get_count()[0]  # objects made since the last run, less those freed
        garbage = growth - LIVE_A_SOCKET * max(0, sockets() - at_last_run)
        if garbage > SPARE_OBJECTS + GARBAGE_A_SOCKET * sockets():
            gc.collect()
            at_last_run = sockets()


@asynccontextmanager
async def rare_pauses(sockets: Callable[[], int]) -> AsyncIterator[None]:
    gc.collect()
    gc.freeze()  # what start-up made never becomes garbage
    gc.disable()
    collecting = asyncio.create_task(_collect_when_needed(sockets))
    try:
        yield
    finally:
        collecting.cancel()
        gc.enable()
