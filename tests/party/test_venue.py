"""A whole party behind one address, with the default limits."""

import asyncio
import json
from contextlib import closing

import pytest
from websockets.asyncio.client import connect

from app.live.party.audience import MAX_SOCKETS_A_TOKEN
from app.web.limits.rates import MAX_SOCKETS, Limits
from bench.processes import lastcard
from engine import Refused
from tests.client import bearing, create, http
from tests.party.parties import Listener, Party


@pytest.fixture
def limited(launch, tmp_path, redis):
    settings = {"LASTCARD_RATE_LIMITS": "on", "LASTCARD_TRUSTED_PROXIES": "127.0.0.1"}
    return launch(lastcard(tmp_path, redis.url, **settings))


async def open_all(server, hellos):
    """All connect before any says hello. Raises if one is refused."""
    url = server.url.replace("http", "ws")
    sockets = await asyncio.gather(*(connect(f"{url}/ws/{path}", proxy=None) for path, _ in hellos))
    for socket, (_, hello) in zip(sockets, hellos, strict=True):
        await socket.send(json.dumps({"type": "hello", **hello}))
    assert {json.loads(await socket.recv())["type"] for socket in sockets} == {"state", "party"}
    return sockets


async def fetch_journals(server, hellos):
    """Each page does so as soon as it has a room's first view. Returns the statuses."""
    host, port = server.url.removeprefix("http://").split(":")

    async def status(code):
        reader, writer = await asyncio.open_connection(host, port)
        writer.write(f"GET /api/rooms/{code}/journal HTTP/1.1\r\nhost: {host}\r\n\r\n".encode())
        with closing(writer):
            return int((await reader.readline()).split()[1])

    return set(await asyncio.gather(*(status(code) for code, _ in hellos)))


async def test_two_hundred_mistype_arrive_play_alone_sit_down_and_reconnect_with_no_refusal(limited):
    party, hellos = Party(limited), []
    for number in range(200):
        assert [http.get(f"{limited.url}/api/rooms/AAAAAA").status_code for _ in range(2)] == [404, 404]
        assert http.get(f"{limited.url}/api/rooms/{party.code}").json()["why"] == "party"
        party.join(f"Guest {number}")
        solo = create(limited)
        assert http.get(f"{limited.url}/api/rooms/{solo['code']}/invitation").status_code == 200
        hellos.append((solo["code"], {"token": solo["token"]}))
    at_tables = []
    for table in party.do("start")["tables"]:
        at_tables.append((table["code"], {}))
        at_tables += [(table["code"], {"token": party.guests[player]}) for player in table["players"]]
    hellos += [*at_tables, *((f"{party.code}/party", {"token": token}) for token in party.guests.values())]
    for restarts in (True, False):
        sockets = await open_all(limited, hellos)
        assert await fetch_journals(limited, at_tables) == {200}
        limited.kill()
        await asyncio.gather(*(socket.close() for socket in sockets))
        if restarts:
            limited.start()


def test_one_guests_guessing_and_flooding_shuts_nobody_else_out(limited):
    party = Party(limited, 4)
    table = party.do("start")["tables"][0]
    party.sit(table)["p1"].until()
    assert 429 in [http.get(f"{limited.url}/api/parties/AAAAAA").status_code for _ in range(150)]
    assert 429 in [party.get("p1").status_code for _ in range(450)]
    assert http.get(f"{limited.url}/api/rooms/{party.code}").json()["why"] == "party"  # as a page asks first
    assert party.view(party.join("Late"))["you"] == "p5"
    assert http.get(f"{limited.url}/api/rooms/{table['code']}/journal").status_code == 200
    tabs = [Listener(party, party.guests["p2"]) for _ in range(MAX_SOCKETS_A_TOKEN + 1) if party.view()]
    assert tabs[0].close_code() == 4409


def test_a_guesser_elsewhere_is_not_told_a_partys_code(limited):
    party, elsewhere = Party(limited, 1), {"x-forwarded-for": "198.51.100.7"}

    def status(code, token=None):
        return http.get(f"{limited.url}/api/parties/{code}", headers=elsewhere | bearing(token)).status_code

    assert 429 in [status("AAAAAA") for _ in range(130)]
    assert 429 in (status(party.code, "wrong"), status("AAAAAA"), status(party.code))
    assert status(party.code, party.guests["p1"]) == 200


def test_parties_are_limited_for_each_address(limited):
    answers = [http.post(f"{limited.url}/api/parties", json={}) for _ in range(21)]
    assert ([answer.status_code for answer in answers[19:]], answers[20].json()["why"]) == (
        [201, 429],
        "too_many_parties",
    )


def test_however_many_guests_an_address_makes_up_its_limits_grow_sixfold_at_most():
    limits, held = Limits(enabled=True), []
    for guest in range(1000):
        limits.welcome("address", f"party {guest // 200}", f"guest {guest}")

    def allowed(use):
        for count in range(10_000):
            try:
                use()
            except Refused:
                return count
        return None

    def open_socket():
        held.append(limits.socket("address"))
        held[-1].__enter__()

    assert allowed(open_socket) == 6 * MAX_SOCKETS
    assert allowed(lambda: limits.wrong_codes.spend("address")) in range(700, 721)
    assert allowed(lambda: limits.wrong_passwords.spend("address")) == 10
