import os
import signal
import socket
import time

import psutil
import pytest

from app.store.redis.store import room_key
from bench.processes import DURABLE, RedisServer, lastcard, wait_until
from bench.rigging import load, rewrite, stored_room, with_clocks
from tests.client import Client, describe, http, in_step, make_moves, sit, start
from tests.store.deployments import cluster, move_slot, sentinel_group


def is_healthy(server):
    return http.get(f"{server.url}/healthz").status_code == 200


def connected(state):
    return [player["connected"] for player in state["room"]["players"]]


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_kill_9_and_a_restart_lose_nothing(launch, tmp_path, redis, store):
    server = launch(lastcard(tmp_path, redis.url if store == "redis" else ""))
    before = start(server, server, deck="flip")
    make_moves(before, 6)
    server.kill()
    server.start()
    after = [Client(server, client.seat) for client in before]
    for old, new in zip(before, after, strict=True):
        assert {**new.until()["game"], "deadline": 0} == {**old.game, "deadline": 0}
        assert new.state["ack"] == old.state["ack"]
    make_moves(after, 5000)
    assert (
        http.get(f"{server.url}/api/rooms/{after[0].code}/rounds/1").json()["commit"]
        == before[0].game["commit"]
    )


def test_sigterm_tells_sockets_to_reconnect_and_stops_the_clock(launch, tmp_path, redis):
    server = launch(lastcard(tmp_path, redis.url))
    host, _ = start(server, server)
    assert (server.stop(), host.close_code()) == (0, 1012)
    assert not any(player.socket for player in stored_room(redis, host.code).members)


def test_no_seat_stays_connected_after_its_node_died(launch, tmp_path, redis, server):
    doomed = launch(lastcard(tmp_path, redis.url))
    host, _ = start(server, doomed)
    [unwatched] = sit(doomed)
    doomed.kill()
    host.until(lambda state: connected(state) == [True, False])
    assert not describe(server, unwatched.code)["players"][0]["connected"]


def test_workers_share_their_rooms_and_their_metrics(launch, tmp_path, redis):
    server = launch(lastcard(tmp_path, redis.url, "--workers", "2"))
    wait_until(lambda: server.log().count("keeps its rooms") == 2, "both workers")
    tables = [start(*[server] * 6) for _ in range(4)]
    for clients in tables:
        make_moves(clients, 5)
    assert (
        len({player.socket.node for one in tables for player in stored_room(redis, one[0].code).members}) == 2
    )
    wait_until(lambda: "lastcard_moves_total 20.0" in http.get(f"{server.url}/metrics").text, "both counts")
    workers = psutil.Process(server.process.pid).children()
    assert server.stop() == 0
    assert not psutil.wait_procs(workers, 10)[1]


@pytest.mark.parametrize("how", ["killed", "frozen"])
def test_while_the_store_is_down_commands_can_be_retried_and_no_turn_is_forfeited(launch, tmp_path, how):
    redis = launch(RedisServer(tmp_path, *DURABLE))
    server = launch(lastcard(tmp_path, redis.url))
    host, _ = start(server, server, turn_seconds=5)
    idle, _ = start(server, server, turn_seconds=5)
    os.kill(redis.process.pid, signal.SIGKILL if how == "killed" else signal.SIGSTOP)
    assert host.send("draw") == "store_unavailable"
    assert http.get(f"{server.url}/healthz").status_code == 503
    assert http.post(f"{server.url}/api/rooms", json={"name": "Zoe"}).json()["code"] == "store_unavailable"
    time.sleep(max(0, idle.game["deadline"] / 1000 - time.time()) + 0.5)
    if how == "frozen":
        os.kill(redis.process.pid, signal.SIGCONT)
    else:
        redis.kill()
        redis.start()

    deadline = idle.game["deadline"]
    idle.until(lambda state: state["game"]["deadline"] != deadline)
    assert (idle.game["turn"], idle.game["counts"], is_healthy(server)) == (0, [7, 7], True)
    assert host.do("draw")["game"]["counts"] == [8, 7]


def test_play_goes_on_after_a_lost_publish_connection_and_a_flushed_script_cache(launch, tmp_path):
    redis = launch(RedisServer(tmp_path))
    clients = start(*(launch(lastcard(tmp_path, redis.url)) for _ in range(2)))
    for _ in range(3):
        redis.client.client_kill_filter(_type="pubsub")
        redis.client.script_flush()
        make_moves(clients, 2)
    assert stored_room(redis, clients[0].code).moves == 6


def test_a_change_that_was_never_published_is_found_by_the_heartbeat(server, redis):
    [host] = sit(server)
    progress = load(redis, host.code).progress.replace(b"[", b"[9", 1)  # it begins with the version
    time.sleep(0.3)
    redis.client.hset(room_key(host.code), mapping={"stamp": "silent", "note:progress": progress})
    host.until(lambda state: state["version"] > 90)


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
    assert is_healthy(nodes[1])


@pytest.mark.parametrize(
    ("known", "unknown"),
    [
        (b'"rules":{', b'"rules":{"moonshot":true'),
        (b'"rules":{', b'"rules":{"stacking":"sideways"'),
        (b'"host":', b'"weather":"fair","host":'),
        (b'"type":"online"', b'"type":"asleep"'),
        (b'["run",', b'["crawl",'),
        (b'"name":', b'"mood":1,"name":'),
        (b'"seed":', b'"aside":["mauve-12"],"seed":'),
        (b'"seed":', b'"phase":"bidding","seed":'),
    ],
)
def test_a_room_with_a_field_rule_or_card_of_a_newer_release_is_left_alone(server, redis, known, unknown):
    host, _ = start(server, server)
    _, *parts, _ = load(redis, host.code)
    document, progress = newer = [part.replace(known, unknown, 1) for part in parts]
    fields = {"stamp": "other", "document": document, "note:progress": progress}
    redis.client.hset(room_key(host.code), mapping=fields)
    host.write(id=9, type="draw")
    assert (host.close_code(), describe(server, host.code)["code"]) == (1013, "newer_format")
    assert [*load(redis, host.code)[1:3]] == newer


@pytest.mark.parametrize(
    ("document", "status", "code", "close"),
    [(b"\xff{", 410, "room_unreadable", 4500), (b'{"format": 4, "tables": []}', 503, "newer_format", 1013)],
)
def test_an_unreadable_or_newer_room_is_left_untouched_and_harms_no_other(
    server, redis, document, status, code, close
):
    (broken, _), healthy = start(server, server), start(server, server)
    key = room_key(broken.code)
    redis.client.hset(key, mapping={"stamp": "other", "document": document})
    redis.client.publish(key, b"other " + document)
    assert (broken.close_code(), Client(server, broken.seat).close_code()) == (close, close)
    answer = http.post(f"{server.url}/api/rooms/{broken.code}/players", json={"name": "Zoe"})
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    make_moves(healthy, 4)
    assert redis.client.hget(key, "document") == document


def test_a_room_lives_for_24_hours_after_its_last_socket(server, redis):
    host, guest = start(server, server)
    assert redis.client.ttl(room_key(host.code)) > 29 * 86_400
    host.socket.close()
    guest.socket.close()
    wait_until(lambda: 86_300 < redis.client.ttl(room_key(host.code)) <= 86_400, "the shorter life")


def test_the_sockets_of_a_room_that_has_vanished_are_told(server, redis):
    host, _ = start(server, server)
    redis.client.delete(room_key(host.code))
    host.write(id=5, type="draw")
    assert host.close_code() == 4404


def test_a_client_that_never_reads_holds_up_nobody_and_then_gets_the_newest_view(server, redis):
    host, guest = start(server, server)
    rewrite(redis, host.code, lambda room: with_clocks(room, turn_ends=None))
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", server.port))
    frozen = Client(server, guest.seat, sock=line, max_queue=1)
    for _ in range(3000):
        host.do("chat", text="\U0001f0cf" * 200)
    frozen.until(lambda state: state["version"] == host.state["version"])
    assert len(frozen.frames) < 3000
