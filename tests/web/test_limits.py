"""A test's addresses are made up, and reach its own server in X-Forwarded-For."""

import asyncio
import time
from itertools import count

import pytest

from app.web.limits import rates
from app.web.socket import connection
from bench.processes import lastcard
from engine import Refused
from tests.client import Client, create, http, in_step, join, make_moves, start
from tests.constants import changed
from tests.forks import forked
from tests.rigging import rig

_addresses = count(1)


@pytest.fixture(scope="module")
def limited(tmp_path_factory, redis):
    settings = {"LASTCARD_RATE_LIMITS": "on", "LASTCARD_TRUSTED_PROXIES": "127.0.0.1"}
    with forked(lastcard(tmp_path_factory.mktemp("limited"), redis.url, **settings)) as server:
        yield server
        assert "Traceback" not in server.log()


@pytest.fixture
def stranger():
    return {"x-forwarded-for": f"198.51.100.{next(_addresses)}"}


def test_a_class_of_forty_behind_one_address_plays_unhindered(limited):
    for _ in range(40):
        assert [http.get(f"{limited.url}/api/rooms/AAAAAA").status_code for _ in range(2)] == [404, 404]
        assert http.get(f"{limited.url}/api/rooms/{create(limited)['code']}/invitation").status_code == 200
    for clients in [start(*[limited] * 4) for _ in range(10)]:
        make_moves(clients, 8)
        assert Client(limited, clients[0].seat).until()["room"]["status"] == "playing"


def test_rooms_are_limited_for_each_address(limited, stranger):
    answers = [
        http.post(f"{limited.url}/api/rooms", json={"name": "A"}, headers=stranger) for _ in range(125)
    ]
    assert {answer.status_code for answer in answers[:120]} == {201}
    assert (answers[-1].status_code, answers[-1].json()["code"]) == (429, "too_fast")
    create(limited)


def test_past_the_limit_of_wrong_codes_none_is_confirmed_but_a_token_still_works(limited, stranger):
    seat = create(limited)
    statuses = [http.get(f"{limited.url}/api/rooms/AAAAAA", headers=stranger).status_code for _ in range(130)]
    assert (statuses[119], 429 in statuses) == (404, True)
    assert 429 in [
        http.get(f"{limited.url}/api/rooms/{code}", headers=stranger).status_code
        for code in ("AAAAAA", seat["code"])
    ]
    assert Client(limited, seat, additional_headers=stranger).until()["you"] == "p1"


def test_sockets_are_limited_for_each_address(limited, stranger):
    codes = [create(limited)["code"] for _ in range(5)]
    for number in range(rates.MAX_SOCKETS):
        Client(limited, {"code": codes[number % 5]}, additional_headers=stranger).until()
    assert Client(limited, create(limited), hello=False, additional_headers=stranger).close_code() == 4429


def test_spectators_are_limited_for_each_room(server):
    seat = create(server)
    for _ in range(50):
        Client(server, {"code": seat["code"]}).until()
    assert Client(server, {"code": seat["code"]}).close_code() == 4429
    assert Client(server, join(server, seat["code"])).until()["you"] == "p2"


def test_a_flood_of_commands_is_refused_and_then_closed_and_the_table_plays_on(limited):
    host, flooder = start(limited, limited)
    for number in range(1, 200):
        flooder.write(id=number, type="pass")
    assert flooder.close_code() == 4429
    assert "too_fast" in [frame.get("code") for frame in flooder.frames]
    host.do("draw")


def test_chat_is_limited(limited):
    host, _ = start(limited, limited)
    answers = [host.send("chat", text="hello") for _ in range(12)]
    assert (answers[:5], "too_fast" in answers) == ([None] * 5, True)


def test_a_huge_frame_closes_the_socket(server):
    host, _ = start(server, server)
    host.socket.send("x" * 70_000)
    assert host.close_code() == 1009


def test_a_socket_has_ten_seconds_to_say_hello(launch, tmp_path):
    assert connection.HELLO_SECONDS == 10
    server = launch(lastcard(tmp_path, entry=changed({"app.web.socket.connection.HELLO_SECONDS": 1})))
    client = Client(server, create(server), hello=False)
    client.write(id=1, type="start")
    assert (client.refusal()["code"], client.close_code()) == ("hello_first", 4408)


@pytest.mark.parametrize("hammers", [False, True])
def test_after_a_missed_catch_the_next_must_wait_two_seconds(limited, redis, hammers):
    host, guest = clients = start(limited, limited)
    rig(redis, host.code, ["red-1 red-2", "green-5"])
    assert guest.send("catch", target=0) == "missed_catch"
    for _ in range(24 if hammers else 0):
        time.sleep(0.1)
        assert guest.send("catch", target=0) == "catch_paused"
    host.do("play", card="red-1")
    in_step(clients)
    assert guest.send("catch", target=0) == "catch_paused"
    time.sleep(2)
    assert guest.do("catch", target=0)["game"]["counts"] == [3, 1]


def test_standing_tables_are_limited_for_each_address(limited, stranger):
    answers = []
    for _ in range(13):
        host = Client(limited, create(limited), additional_headers=stranger)
        for kind in ("add_bot", "start", "end_round"):
            host.do(kind)
        answers.append(host.send("set_room", keep=True))
    assert (answers, host.frames[-1]["why"]) == ([None] * 12 + ["too_fast"], "too_many_kept")


def test_an_address_that_has_stored_too_much_starts_nothing_new(launch, tmp_path):
    entry = (
        "-c",
        "from app.web.limits import rates; rates.STORED_AT_ONCE, rates.STORED_AN_HOUR = 7000, 1\n"
        "from app.cli import main; main()",
    )
    server = launch(lastcard(tmp_path, entry=entry, LASTCARD_RATE_LIMITS="on"))
    host, _ = start(server, server)
    for _ in range(20):
        host.do("end_round")
        if host.send("start"):
            break
    assert (
        host.frames[-1]["why"]
        == http.post(f"{server.url}/api/rooms", json={"name": "A"}).json()["why"]
        == "stored_too_much"
    )


async def test_an_address_has_few_long_answers_under_way_and_holds_up_no_other():
    bounds, started, gate = rates.Limits(enabled=True), [], asyncio.Event()

    async def ask(address):
        async with bounds.chore(address):
            started.append(address)
            await gate.wait()

    asked = [asyncio.create_task(ask(address)) for address in ["heavy"] * 70 + ["other"]]
    await asyncio.sleep(0.01)
    assert started == ["heavy"] * 3 + ["other"]
    gate.set()
    assert sum(isinstance(end, Refused) for end in await asyncio.gather(*asked, return_exceptions=True)) == 10


def test_what_a_limit_remembers_is_bounded_and_keeps_the_worst_callers():
    allowance = rates.Allowance("things", 2, 1, enabled=True)
    allowance.spend("greedy")
    allowance.spend("greedy")
    for caller in range(3 * rates.MAX_TRACKED):
        allowance.spend(caller)
    assert len(allowance._paid_until) <= rates.MAX_TRACKED
    with pytest.raises(Refused, match="Too many things"):
        allowance.spend("greedy")
