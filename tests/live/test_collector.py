import asyncio
import gc
import socket
import time
import weakref

import pytest

from app.live.collector import LOOK_SECONDS, SPARE_OBJECTS, rare_pauses
from bench.processes import lastcard
from tests.client import make_moves, metrics, start

# Thirteen objects of garbage for each of the test's 600 sockets would pass this.
LITTLE_TO_SPARE = (
    "from app.live import collector; collector.SPARE_OBJECTS = 7800; from app.cli import main; main()"
)


def collections(server):
    """Not the objects collected: that count leaves out a cycle through a generator."""
    figures = metrics(server)
    return sum(figures[f'python_gc_collections_total{{generation="{age}"}}'] for age in range(3))


@pytest.mark.parametrize("how", ["closed", "cut"])
def test_sockets_and_moves_leave_nothing_for_the_collector(launch, tmp_path, redis, how):
    server = launch(lastcard(tmp_path, redis.url, entry=("-c", LITTLE_TO_SPARE)))
    before = collections(server)
    for _ in range(120):
        clients = start(*[server] * 5)
        make_moves(clients, 2)
        for client in clients:
            client.socket.close() if how == "closed" else client.socket.socket.shutdown(socket.SHUT_RDWR)
    time.sleep(2 * LOOK_SECONDS)
    assert collections(server) == before


async def test_cycles_that_pile_up_are_collected_all_the_same():
    class Cycle:
        def __init__(self):
            self.me = self

    async with rare_pauses(lambda: 0):
        first = weakref.ref(Cycle())
        await asyncio.sleep(2 * LOOK_SECONDS)
        assert first()
        for _ in range(2 * SPARE_OBJECTS):
            Cycle()
        await asyncio.sleep(2 * LOOK_SECONDS)
        assert not first()
    gc.unfreeze()
