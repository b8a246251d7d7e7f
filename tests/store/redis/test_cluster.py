"""Calls and subscriptions follow a room from shard to shard."""

import asyncio
import time

from app.store.contract import StoreUnavailable, Write
from app.store.redis.store import room_key
from bench.processes import lastcard, wait_until
from tests.client import http, make_moves, start
from tests.store.deployments import add_replica, cluster, move_slot, move_the_only_room
from tests.store.test_contract import version


def test_a_cluster_publishes_by_shard_and_play_follows_a_slot_that_moves(launch, tmp_path):
    url, shards = cluster(launch, tmp_path)
    nodes = [launch(lastcard(tmp_path, url)) for _ in range(2)]
    tables = [start(*nodes) for _ in range(6)]
    for clients in tables:
        make_moves(clients, 3)
    key = room_key(tables[0][0].code)
    [source] = [shard for shard in shards if key.encode() in shard.ask("PUBSUB", "SHARDCHANNELS")]
    target = next(shard for shard in shards if shard is not source)
    move_slot(key, source, target, shards)
    wait_until(lambda: target.ask("PUBSUB", "SHARDNUMSUB", key)[1] == 2, "both nodes to follow the slot")
    make_moves(tables[0], 5000)
    assert http.get(f"{nodes[0].url}/api/rooms/{tables[0][0].code}/rounds/1").status_code == 200
    assert http.get(f"{nodes[1].url}/healthz").status_code == 200


async def test_calls_follow_a_room_to_another_shard_and_to_its_replica(open_store, launch, tmp_path):
    url, shards = cluster(launch, tmp_path)
    store = await open_store(url)
    await store.swap(Write("A", b"", version(1)))
    target = move_the_only_room("A", shards)
    assert await store.swap(Write("A", version(1).stamp, version(2))) == version(2)

    replica = add_replica(launch, tmp_path, target, shards)
    wait_until(replica.client.dbsize, "a copy")
    target.kill()
    replica.ask("CLUSTER", "FAILOVER", "TAKEOVER")
    give_up = time.monotonic() + 30
    while True:
        try:
            assert await store.swap(Write("A", version(2).stamp, version(3))) == version(3)
            break
        except StoreUnavailable:
            assert time.monotonic() < give_up
            await asyncio.sleep(0.1)
