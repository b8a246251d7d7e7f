"""Time in which nobody could play counts against nobody, and a store that cannot serve says so."""

import resource
import threading
import time
from contextlib import contextmanager

import pytest

from app.store.contract import StoreUnavailable, Write
from app.store.redis.store import RedisStore
from bench.processes import RedisServer, free_port, lastcard, wait_until
from bench.rigging import stored_room
from engine import outcome, parse_record
from tests.cli.command import run
from tests.client import Client, http, in_step, sit, start
from tests.proxies import certificate
from tests.store.deployments import slow_line
from tests.store.test_contract import Ear, version


@contextmanager
def frozen(process, seconds):
    with process.frozen():
        yield
        time.sleep(seconds)


def answer_to(client, number):
    """The refusal's code, or None once the command is acknowledged."""
    while client.until()["ack"] < number:
        if (frame := client.read())["type"] == "refused":
            return frame["code"]
    return None


@pytest.mark.parametrize("nodes", [1, 2])
def test_a_frozen_node_costs_no_turn(launch, tmp_path, redis, nodes):
    servers = [launch(lastcard(tmp_path, redis.url if nodes == 2 else "")) for _ in range(nodes)]
    tables = [start(servers[0], servers[-1], turn_seconds=5) for _ in range(6)]
    with frozen(servers[0], 11):
        for host, _ in tables[:3]:
            host.write(id=2, type="draw")
    assert [answer_to(host, 2) for host, _ in tables[:3]] == [None] * 3
    time.sleep(1.5)
    for host, guest in tables[3:]:
        host.do("draw")
        in_step([host, guest])
        assert [player["connected"] for player in guest.state["room"]["players"]] == [True, True]
    assert not any(event["type"] == "timed_out" for clients in tables for event in clients[0].events())


@pytest.mark.parametrize("kind", ["uno", "catch"])
def test_a_call_sent_while_redis_is_frozen_counts_and_the_record_replays(launch, tmp_path, kind):
    redis = launch(RedisServer(tmp_path))
    server = launch(lastcard(tmp_path, redis.url))
    host, guest = sit(server, server, hand_size=3, opening="lead")
    host.do("set_player", player="p1", head_start=1)
    while not (
        plain := [move for move in host.do("start")["game"]["legal"] if move.get("card", "x")[-2:-1] == "-"]
    ):
        host.do("end_round")
    host.do("play", card=plain[0]["card"])
    caller = host if kind == "uno" else guest
    command = {"id": caller.until()["ack"] + 1, "type": kind, "target": 0}
    with frozen(redis, 6):
        caller.write(**command)
    while (refusal := answer_to(caller, command["id"])) == "store_unavailable":
        caller.write(**command)
    assert refusal is None
    number = host.do("end_round")["room"]["round"]
    end = outcome(parse_record(http.get(f"{server.url}/api/rooms/{host.code}/rounds/{number}").json()))
    assert (end["refused"], end["hands"]) == ([], host.game["reveal"]["hands"])


def test_a_seat_that_keeps_writing_does_not_starve_the_turn(launch, tmp_path, redis):
    with slow_line(redis.port, 0.05) as port:
        host, guest = start(*(launch(lastcard(tmp_path, f"redis://127.0.0.1:{port}")) for _ in range(2)))
        done = threading.Event()

        def keep_writing():
            for number in range(1, 500):
                if done.wait(0.04):
                    return
                guest.write(id=number, type="back")

        threading.Thread(target=keep_writing).start()
        try:
            version = host.until(lambda state: state["version"] > guest.state["version"] + 3)["version"]
            assert host.do("draw")["version"] < version + 10
        finally:
            done.set()


async def test_a_sentinel_url_keeps_its_tls_options(launch, tmp_path):
    pem, key = certificate(tmp_path)
    ports = free_port(), free_port()

    def tls(port):
        files = f"--tls-cert-file {pem} --tls-key-file {key} --tls-ca-cert-file {pem}"
        return f"--tls-port {port} {files} --tls-replication yes".split()

    launch(RedisServer(tmp_path, *tls(ports[0])))
    launch(
        RedisServer(
            tmp_path, *tls(ports[1]), "--sentinel", config=f"sentinel monitor cards 127.0.0.1 {ports[0]} 1\n"
        )
    )
    url = f"rediss+sentinel://127.0.0.1:{ports[1]}/cards"
    with pytest.raises(StoreUnavailable, match="certificate"):
        await RedisStore(url).open(Ear())
    store = RedisStore(f"{url}?ssl_ca_certs={pem}&ssl_certfile={pem}&ssl_keyfile={key}")
    await store.open(Ear())
    assert await store.swap(Write("A", b"", version(1))) == version(1)
    await store.close()


@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_a_full_store_is_unhealthy_is_logged_and_takes_no_room_until_there_is_space(launch, tmp_path, store):
    redis = launch(RedisServer(tmp_path))
    server = launch(lastcard(tmp_path, redis.url if store == "redis" else ""))
    host, _ = start(server, server)

    def set_full(is_full):
        if store == "redis":
            redis.client.config_set("maxmemory", int(is_full))
        else:  # no file may grow past this, which the log has not reached
            size = 8192 if is_full else resource.RLIM_INFINITY
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    set_full(True)
    wait_until(lambda: http.get(f"{server.url}/healthz").status_code == 503, "bad health")
    assert http.post(f"{server.url}/api/rooms", json={"name": "Zoe"}).status_code == 503
    assert (host.send("draw"), "ERROR" in server.log()) == ("store_unavailable", True)
    assert "The store is full" in run("doctor", server.url).stdout
    set_full(False)
    assert host.do("draw")["game"]["counts"] == [8, 7]
    wait_until(lambda: http.get(f"{server.url}/healthz").status_code == 200, "good health")


def test_a_second_server_on_one_sqlite_file_is_refused(launch, tmp_path):
    launch(lastcard(tmp_path))
    done = run("--host", "127.0.0.1", "--port", 0, LASTCARD_DATA_DIR=str(tmp_path))
    assert (done.returncode, "rooms.sqlite3: another Lastcard server" in done.stderr) == (2, True)


def test_sigterm_ends_a_node_with_many_rooms(launch, tmp_path, redis):
    server = launch(lastcard(tmp_path, redis.url))
    hosts = [sit(server)[0] for _ in range(250)]
    for _ in range(4):
        assert (server.stop(), stored_room(redis, hosts[-1].code).members[0].socket) == (0, None)
        server.start()
        hosts = [Client(server, host.seat) for host in hosts]
        hosts[-1].until()
