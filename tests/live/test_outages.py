"""A store that cannot serve says so, and play goes on once it can."""

import os
import resource
import signal
import time

import pytest

from bench.processes import DURABLE, RedisServer, lastcard, wait_until
from bench.rigging import stored_room
from tests.cli.command import run
from tests.client import http, make_moves, start


def is_healthy(server):
    return http.get(f"{server.url}/healthz").status_code == 200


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
