"""A move is acknowledged once the replica has it, so that a failover loses nothing."""

import asyncio
from collections import Counter
from contextlib import ExitStack
from random import Random
from unittest.mock import AsyncMock

import pytest

from app.store.contract import StoreUnavailable, Write
from app.store.redis.replicas import Replicas
from app.store.redis.store import room_key
from bench.faults.checks import problems_of
from bench.faults.player import World
from bench.faults.table import Table
from bench.processes import RedisServer, lastcard, wait_until
from bench.rigging import stored_room
from bench.slow_line import slow_line
from scripts.environment import find_program
from tests.cli.command import run
from tests.client import Client, http, in_step, make_moves, start
from tests.store.deployments import (
    add_replica,
    cluster,
    move_the_only_room,
    replica_of,
    sentinel_group,
)
from tests.store.test_contract import Ear, version

LINK_TRIP_MS = 80


def risks(server):
    answer = http.get(f"{server.url}/healthz")
    assert answer.status_code == 200
    return answer.json()["risks"]


async def problems_after_failovers(launch, folder, count, rights):
    """Six tables play on two nodes. Each replica takes its primary's port, as behind a floating address."""
    config = f'save ""\nappendonly yes\nuser cards on >secret ~* &* {rights}\n'
    primary = launch(RedisServer(folder, config=config))
    port = primary.port
    nodes = [launch(lastcard(folder, f"redis://cards:secret@127.0.0.1:{port}")) for _ in range(2)]
    world, over = World([node.port for node in nodes], Random(1)), asyncio.Event()
    tables = [Table(world) for _ in range(6)]
    await asyncio.gather(*(table.open() for table in tables))
    playing = [asyncio.create_task(table.play(over)) for table in tables]
    with slow_line(port, LINK_TRIP_MS) as link:
        for _ in range(count):
            replica = await asyncio.to_thread(replica_of, launch, folder, port, link.port, config=config)
            enough = sum(table.moves for table in tables) + 12
            async with asyncio.timeout(30):
                while sum(table.moves for table in tables) < enough and not world.problems:
                    await asyncio.sleep(0.005)
            primary.kill()
            replica.ask("REPLICAOF", "NO", "ONE")
            replica.ask("CONFIG", "SET", "port", port)
            primary = replica
            if world.problems:
                break
    over.set()
    if not world.problems:
        await asyncio.wait(playing, timeout=90)
        for table in tables:
            records = {number: await world.ask(f"/{table.code}/rounds/{number}") for number in table.endings}
            world.problems += problems_of(table, records, Counter())
    for task in playing:
        task.cancel()
    for player in [*world.players]:
        player.leave()
    return world.problems


async def test_twenty_killed_primaries_behind_a_slow_link_lose_nothing(launch, tmp_path):
    assert await problems_after_failovers(launch, tmp_path, 20, "+@all") == []


async def test_without_the_right_to_wait_the_same_failovers_lose_moves(launch, tmp_path):
    assert "fell" in (await problems_after_failovers(launch, tmp_path, 20, "+@all -wait"))[0]


@pytest.mark.parametrize(
    ("lag", "is_waited_for"), [("-1", True), ("0,type=replica", True), ("2", True), ("3", False)]
)
async def test_a_replica_is_waited_for_unless_it_is_silent(lag, is_waited_for):
    """Redis takes the lag from two clocks, and so says -1 for a moment as each second begins."""
    said = f"slave0:ip=::1,port=6380,state=online,offset=7,lag={lag}\r\nmaster_repl_offset:9\r\n"
    replicas = Replicas(AsyncMock(return_value=said.encode()), asyncio.Event())
    await replicas.count()
    assert [(one.host, one.port) for one in replicas.keeping_up] == [("::1", 6380)] * is_waited_for


def test_after_sentinel_replaces_a_killed_primary_play_goes_on_from_the_last_move(launch, tmp_path):
    url, primary, _ = sentinel_group(launch, tmp_path)
    nodes = [launch(lastcard(tmp_path, url)) for _ in range(2)]
    before = start(*nodes)
    make_moves(before, 6)
    assert risks(nodes[0]) == []
    primary.kill()
    for node in nodes:
        wait_until(lambda node=node: "The store is back" in node.log(), "the failover")
    after = [Client(node, client.seat) for node, client in zip(nodes, before, strict=True)]
    in_step(after)
    assert [client.game["hand"] for client in after] == [client.game["hand"] for client in before]
    make_moves(after, 2)
    assert risks(launch(lastcard(tmp_path, url))) == ["replica_gone"]


@pytest.mark.parametrize("binary", ["redis-server", "valkey-server"])
async def test_no_node_learns_of_a_write_before_the_replica_has_it(launch, tmp_path, open_store, binary):
    if not find_program(binary):
        pytest.skip(f"{binary} is not installed, and neither apt nor micromamba could install it")
    primary, ear = launch(RedisServer(tmp_path, binary=binary)), Ear()
    with slow_line(primary.port, 400) as link:
        replica = replica_of(launch, tmp_path, primary.port, link.port, binary=binary)
        writer, other = await open_store(primary.url), await open_store(primary.url, ear)
        other.watch("heard")
        await ear.next()
        for code, learn in [("read", lambda: other.load("read")), ("heard", ear.next)]:
            await other.load(code)  # so that all which this node has written itself is copied
            writing = asyncio.create_task(writer.swap(Write(code, b"", version(1))))
            while not primary.client.exists(room_key(code)):
                await asyncio.sleep(0.001)
            assert await learn()
            assert replica.client.exists(room_key(code))
            await writing


async def test_a_write_that_follows_its_slot_waits_for_the_new_shards_replica(launch, tmp_path, open_store):
    url, shards = cluster(launch, tmp_path)
    store = await open_store(url)
    await store.swap(Write("A", b"", version(1)))
    target = move_the_only_room("A", shards)
    replica = add_replica(launch, tmp_path, target, shards)
    wait_until(lambda: target.ask("WAIT", 1, 100), "the replica")
    with replica.frozen():
        writing = asyncio.create_task(store.swap(Write("A", version(1).stamp, version(2))))
        assert not (await asyncio.wait([writing], timeout=0.5))[0]
    assert await writing == version(2)


async def test_a_planned_failover_loses_nothing(launch, tmp_path, open_store):
    url, _, replica, sentinel = await asyncio.to_thread(sentinel_group, launch, tmp_path, with_sentinel=True)
    store, stamp, acknowledged = await open_store(url), b"", []
    for number in range(350):
        if number == 50:
            sentinel.ask("SENTINEL", "FAILOVER", "cards")
        await asyncio.sleep(0.02)
        try:
            stored = await store.swap(Write("A", stamp, version(number), 1, [b"%d" % number]))
        except StoreUnavailable:
            continue
        stamp = stored.stamp
        acknowledged += [b"%d" % number] * (stored == version(number))
    kept = replica.client.lrange("lastcard:{A}:log", 0, -1)
    assert ({*acknowledged} - {*kept}, kept[-1]) == (set(), b"349")


@pytest.mark.parametrize("how", ["killed", "frozen"])
def test_without_its_replica_play_goes_on_and_health_and_the_doctor_say_so(launch, tmp_path, how):
    primary = launch(RedisServer(tmp_path))
    server = launch(lastcard(tmp_path, primary.url))
    assert risks(server) == []
    replica = replica_of(launch, tmp_path, primary.port)
    clients = start(server, server)
    with ExitStack() as lost:
        if how == "frozen":
            lost.enter_context(replica.frozen())
        else:
            replica.kill()
            lost.callback(replica.start)
        make_moves(clients, 6)
        wait_until(lambda: risks(server) == ["replica_gone"], "the bad news")
        done = run("doctor", server.url)
        assert (done.returncode, "replica is gone" in done.stdout) == (1, True)
        assert "No replica of Redis keeps up" in server.log()
    wait_until(lambda: risks(server) == [], "the good news")


def test_after_a_failover_that_lost_writes_all_settle_on_the_stores_state_and_play_on(launch, tmp_path):
    url, primary, replica = sentinel_group(launch, tmp_path)
    nodes = [launch(lastcard(tmp_path, url)) for _ in range(2)]
    clients = start(*nodes)
    make_moves(clients, 2)
    kept = stored_room(primary, clients[0].code)
    wait_until(
        lambda: replica.client.exists(room_key(kept.code)) and stored_room(replica, kept.code) == kept,
        "a copy",
    )
    replica.client.config_set("masterauth", "wrong")  # so that it cannot catch up
    primary.client.client_kill_filter(_type="replica")
    make_moves(clients, 4)
    for _ in range(10):
        clients[0].do("chat", text="this will be lost")
    in_step(clients)
    primary.kill()

    assert [client.close_code() for client in clients] == [1012, 1012]
    after = [Client(node, client.seat) for node, client in zip(nodes, clients, strict=True)]
    in_step(after)
    assert after[0].state["version"] < clients[0].state["version"]
    assert [client.game["hand"] for client in after] == [list(hand) for hand in kept.game.hands]
    make_moves(after, 5000)
    assert after[0].game["phase"] == "over"
