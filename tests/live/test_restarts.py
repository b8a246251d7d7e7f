"""A node that is killed or stopped loses nothing, and leaves no seat connected."""

import psutil
import pytest

from bench.processes import lastcard, wait_until
from bench.rigging import stored_room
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


def test_sigterm_ends_a_node_with_many_rooms(launch, tmp_path, redis):
    server = launch(lastcard(tmp_path, redis.url))
    hosts = [sit(server)[0] for _ in range(250)]
    for _ in range(4):
        assert (server.stop(), stored_room(redis, hosts[-1].code).members[0].socket) == (0, None)
        server.start()
        hosts = [Client(server, host.seat) for host in hosts]
        hosts[-1].until()
