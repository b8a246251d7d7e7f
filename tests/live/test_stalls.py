"""Time in which nobody could play counts against nobody."""

import threading
import time
from contextlib import contextmanager

import pytest

from bench.processes import RedisServer, lastcard
from bench.slow_line import slow_line
from engine import outcome, parse_record
from tests.client import http, in_step, sit, start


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
    with frozen(servers[0], 7):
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
    done = threading.Event()
    with slow_line(redis.port) as line:
        host, guest = start(*(launch(lastcard(tmp_path, f"redis://127.0.0.1:{line.port}")) for _ in range(2)))
        line.trip_ms = 100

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
