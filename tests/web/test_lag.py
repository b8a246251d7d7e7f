"""The server measures a line, and races over real sockets and two nodes go by that."""

import time

import pytest

from app.room.model.members import NO_LAG
from app.web.socket.lag import LagMeter
from bench.processes import lastcard, wait_until
from bench.rigging import stored_room
from tests.client import Client, http, in_step, start
from tests.rigging import rig


def measured(*trips, meter=None):
    """The lag after each echo, for as long as it goes on probing."""
    meter, lags = meter or LagMeter(NO_LAG), []
    for trip in trips:
        meter.probe(0)
        goes_on = meter.echo(trip)
        lags.append(meter.line.lag)
        if not goes_on:
            return lags
    return [*lags, "more"]


@pytest.mark.parametrize(
    ("trips", "lags"),
    [
        ([3, 900], [3]),
        ([900, 3, 900], [0, 6]),  # a page that was busy drawing
        ([380, 420, 400], [0, 420, 420, "more"]),
        ([100] * 15 + [900, 900], [0, *[100] * 14, 200]),
        ([5000] * 17, [0, *[1000] * 15]),
    ],
)
def test_the_lag_is_the_slowest_trip_that_is_no_fluke_and_at_most_a_second(trips, lags):
    assert measured(*trips) == lags


def test_a_claim_that_differs_is_measured_and_an_echo_that_nobody_asked_for_is_not():
    measured(*[400] * 16, meter=(meter := LagMeter(NO_LAG)))
    assert [meter.doubts(claim) for claim in (100, 200, 450, 451)] == [True, False, False, True]
    assert (meter.echo(9000), meter.line.lag) == (False, 400)
    assert [measured(*[trip] * 16, meter=meter)[-1] for trip in (350, 250)] == [400, 250]
    assert measured(5, meter=meter) == [5]


@pytest.mark.parametrize(
    ("trips", "is_poor"),
    [([250] * 4, True), ([90, *[900] * 15], True), ([900] * 3, False), ([900, 900, 900, 5, 900], False)],
)
def test_a_line_is_poor_only_after_four_slow_trips_in_a_row(trips, is_poor):
    measured(*trips, meter=(meter := LagMeter(NO_LAG)))
    assert meter.line.is_poor == is_poor


def far(client, server, seconds):
    """The same seat on a timed socket, which has been slow with two echoes."""
    client = Client(server, client.seat, hello=False)
    client.write(type="hello", token=client.seat["token"], timed=True)
    client.write(type="ping", at=1)
    for _ in range(2):
        while client.read()["type"] != "probe":
            pass
        time.sleep(seconds)
        client.write(type="echo")
    return client


def answer(client, number):
    while (frame := client.read())["type"] != "refused" and frame.get("ack", 0) < number:
        pass
    return frame.get("code")


def lags(redis, code):
    return [member.lag for member in stored_room(redis, code).members]


def exposed(redis, *clients):
    rig(redis, clients[0].code, ["red-1 red-2", "red-3 red-4 red-5", "red-6 red-7 red-8"])
    clients[0].do("play", card="red-1")
    in_step(clients)


def test_a_quicker_catch_that_arrives_second_on_another_node_wins(server, other_server, redis):
    host, near, guest = start(server, server, other_server, catch_seconds=10)
    guest = far(guest, other_server, 1)
    wait_until(lambda: lags(redis, host.code) == [0, 0, 1000], "the lag")
    exposed(redis, host, near)
    shown = {"seen": host.state["version"], "at": host.state["now"]}
    time.sleep(0.02)
    near.write(id=1, type="catch", target=0)
    near.write(type="ping")
    while near.read()["type"] != "pong":  # it is answered while the catch waits
        pass
    guest.write(id=1, type="catch", target=0, **shown)
    assert (answer(guest, 1), answer(near, 1)) == (None, "lost_race")
    number = host.do("end_round")["room"]["round"]
    moves = http.get(f"{server.url}/api/rooms/{host.code}/rounds/{number}").json()["moves"]
    assert [{**move, "at": 0} for move in moves][1:] == [{"seat": 2, "at": 0, "type": "catch", "target": 0}]


def test_a_socket_that_is_not_timed_has_no_lag_whatever_it_says(server, redis):
    host, guest = start(server, server)
    far(guest, server, 0.2)
    wait_until(lambda: lags(redis, host.code)[1] >= 200, "the lag")
    guest = Client(server, guest.seat)
    guest.write(type="echo")
    guest.write(type="ping", at=1)
    assert [guest.read()["type"], guest.read()["type"], lags(redis, host.code)] == ["state", "pong", [0, 0]]


def test_a_catch_that_waits_through_a_restart_is_made_once_when_it_is_sent_again(launch, tmp_path, redis):
    node = launch(lastcard(tmp_path, redis.url))
    host, near, guest = start(node, node, node, catch_seconds=10)
    far(guest, node, 1)
    exposed(redis, host, near)
    wait_until(lambda: lags(redis, host.code)[2] == 1000, "the lag")
    near.write(id=1, type="catch", target=0)
    node.kill()
    node.start()
    near = Client(node, near.seat)
    assert near.until()["ack"] == 0
    assert near.do("catch", target=0)["game"]["counts"] == [3, 3, 3]


def test_a_reconnect_keeps_the_lag_and_is_not_probed(server, redis):
    host, guest = start(server, server)
    far(guest, server, 1)
    wait_until(lambda: lags(redis, host.code)[1] == 1000, "the lag")
    guest = Client(server, guest.seat, hello=False)
    guest.write(type="hello", token=guest.seat["token"], timed=True)
    guest.write(type="ping", at=1)
    assert [guest.read()["type"], guest.read()["type"], lags(redis, host.code)] == [
        "state",
        "pong",
        [0, 1000],
    ]
