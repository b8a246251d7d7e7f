import socket
import time

import psutil
import pytest

from app.store.redis.store import room_key
from bench.processes import lastcard, wait_until
from bench.rigging import load, rewrite, stored_room, with_clocks
from tests.client import Client, describe, http, make_moves, sit, start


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


def test_a_change_that_was_never_published_is_found_by_the_heartbeat(server, redis):
    [host] = sit(server)
    progress = load(redis, host.code).progress.replace(b"[", b"[9", 1)  # it begins with the version
    time.sleep(0.3)
    redis.client.hset(room_key(host.code), mapping={"stamp": "silent", "note:progress": progress})
    host.until(lambda state: state["version"] > 90)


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
