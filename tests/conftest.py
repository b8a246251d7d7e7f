import gc
import os
from unittest.mock import Mock

import pytest
from hypothesis import HealthCheck, settings

from app.store.redis.store import RedisStore
from bench.processes import IDLE_NODE, RedisServer, lastcard
from scripts.environment import ROOT
from tests.client import Client
from tests.forks import forked

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

gc.set_threshold(50_000)  # at the default of 700, a worker keeps searching all that it has imported

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each server that a test starts compiles the app again

# For the processes that tests start. This variable takes no patterns, so it names each module.
os.environ["PYTHONWARNINGS"] = ",".join(
    f"error::DeprecationWarning:{'.'.join(path.relative_to(ROOT).with_suffix('').parts)}".removesuffix(
        ".__init__"
    )
    for package in ("app", "engine")
    for path in (ROOT / package).rglob("*.py")
)


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


def _shared_server(tmp_path_factory, redis):
    with lastcard(tmp_path_factory.mktemp("server"), redis.url, entry=IDLE_NODE) as server:
        yield server
        assert "Traceback" not in server.log(), server.log()


@pytest.fixture(scope="session")
def server(tmp_path_factory, redis):
    yield from _shared_server(tmp_path_factory, redis)


@pytest.fixture(scope="session")
def other_server(tmp_path_factory, redis):
    """A second node on the same Redis."""
    yield from _shared_server(tmp_path_factory, redis)


@pytest.fixture
def launch():
    """Starts a process for this test alone."""
    started = []

    def launch(process):
        started.append(forked(process).start())
        return process

    yield launch
    for process in reversed(started):
        process.kill()
    for process in started:
        assert "Traceback" not in process.log(), process.log()


@pytest.fixture
async def open_store():
    """Opens a Redis store for this test alone."""
    opened = []

    async def open_store(url, ear=None, **options):
        opened.append(RedisStore(url, **options))
        await opened[-1].open(ear or Mock())
        return opened[-1]

    yield open_store
    for store in opened:
        await store.close()


@pytest.fixture(autouse=True)
def close_sockets():
    yield
    while Client.opened:
        Client.opened.pop().close()
