"""A name that is deleted for good leaves Redis's files too."""

import asyncio
from contextlib import suppress

import pytest

from app.store.contract import Stored, Write
from app.store.redis import rewrites
from bench.processes import RedisServer, lastcard, wait_until
from tests.cli.command import run
from tests.client import make_moves, sit
from tests.constants import changed
from tests.store.deployments import cluster, replica_of

SECRETS = (b"Quetzal", b"my secret word")
EAGER = changed({"app.store.redis.rewrites.LOOK_SECONDS": 0.05, "app.store.redis.rewrites._REST": 0.01})


def on_disk(*redises):
    """A file may go while it is being read, and then the others are read again."""
    while True:
        with suppress(FileNotFoundError):
            paths = [path for redis in redises for path in redis.folder.rglob("*.aof*")]
            files = b"".join(path.read_bytes() for path in paths)
            return [secret in files for secret in SECRETS]


def redis_with_plain_files(launch, folder):
    return launch(RedisServer(folder, "--aof-use-rdb-preamble", "no"))


def play_a_round(server):
    host, guest = sit(server, server, hand_size=3)
    host.do("rename", name="Quetzal")
    host.do("start")
    host.do("chat", text="my secret word")
    make_moves([host, guest], 5000)
    return host


def wait_for_the_first_rewrite(redis):
    wait_until(lambda: redis.client.ttl("lastcard:{rewrite}:clean") > 3600, "the first rewrite")


@pytest.mark.parametrize("how", ["forget", "delete_room", "rooms close"])
def test_what_is_erased_leaves_the_files_of_the_primary_and_its_replica(launch, tmp_path, how):
    primary = redis_with_plain_files(launch, tmp_path)
    replica = replica_of(launch, tmp_path, primary.port)
    replica.client.config_set("aof-use-rdb-preamble", "no")
    host = play_a_round(launch(lastcard(tmp_path, primary.url, entry=EAGER)))
    wait_for_the_first_rewrite(primary)
    assert [on_disk(primary), on_disk(replica)] == [[True, True]] * 2
    if how == "rooms close":
        run("rooms", "close", host.code, REDIS_URL=primary.url)
    else:
        host.do(how)
    wait_until(lambda: on_disk(primary, replica) == [False, False], "clean files")


def test_it_leaves_them_though_the_node_that_erased_it_is_killed(launch, tmp_path):
    redis = redis_with_plain_files(launch, tmp_path)
    server = launch(lastcard(tmp_path, redis.url, entry=EAGER))
    host = play_a_round(server)
    wait_for_the_first_rewrite(redis)
    redis.client.hset("lastcard:{rewrite}:turn", "node", "one that rests")
    host.do("delete_room")
    server.kill()
    redis.client.delete("lastcard:{rewrite}:turn")
    assert on_disk(redis) == [True, True]
    server.start()
    wait_until(lambda: on_disk(redis) == [False, False], "clean files")


@pytest.fixture
def serving(monkeypatch, open_store):
    monkeypatch.setattr(rewrites, "LOOK_SECONDS", 0.05)
    monkeypatch.setattr(rewrites, "_REST", 0.01)

    async def serving(url, **options):
        store = await open_store(url, **options)
        await store.swap(Write("A", b"", Stored(b"stamp", b" ".join(SECRETS))))
        await store.enlist()
        return store

    return serving


async def test_a_rewrite_that_began_before_the_erasure_does_not_count(launch, tmp_path, serving):
    redis = launch(RedisServer(tmp_path, "--rdbcompression", "no", "--rdb-key-save-delay", "300000"))
    store = await serving(redis.url)
    await asyncio.to_thread(wait_until, lambda: redis.client.info()["aof_rewrite_in_progress"], "a rewrite")
    await store.delete("A")
    await asyncio.to_thread(wait_for_the_first_rewrite, redis)
    await asyncio.to_thread(wait_until, lambda: on_disk(redis) == [False, False], "clean files")
    await asyncio.sleep(0.5)
    assert redis.client.info()["aof_rewrites"] == 2


async def test_each_shard_of_a_cluster_rewrites(launch, tmp_path, serving):
    url, shards = cluster(launch, tmp_path)
    await (await serving(url)).delete("A")
    await asyncio.to_thread(wait_until, lambda: on_disk(*shards) == [False, False], "clean files")
    for shard in shards:
        await asyncio.to_thread(wait_until, lambda one=shard: one.client.info()["aof_rewrites"], "a rewrite")


async def test_a_redis_with_no_append_only_file_is_not_given_one(launch, tmp_path, serving):
    redis = launch(RedisServer(tmp_path, "--appendonly", "no"))
    await (await serving(redis.url, may_forget=True)).delete("A")
    await asyncio.to_thread(wait_for_the_first_rewrite, redis)
    assert [*redis.folder.rglob("*.aof*")] == []
