"""A clock that is corrected counts against nobody."""

import time

import pytest

from bench.processes import lastcard
from engine import outcome, parse_record
from tests.client import http, in_step, make_moves, sit, start

HOUR = 3600


@pytest.fixture
def jumpy(launch, tmp_path):
    (tmp_path / "jump").write_text("0")
    return launch(lastcard(tmp_path, entry=("-c", "import tests.live.jumping_clock")))


def jump(server, client, seconds):
    """Returns once the server has noticed, and made up for it."""
    before = client.until()["now"]
    (server.folder / "next").write_text(str(seconds))
    (server.folder / "next").replace(server.folder / "jump")
    client.until(lambda state: abs(state["now"] - before) > abs(seconds) * 500)


@pytest.mark.parametrize("seconds", [-HOUR, 25 * HOUR])
def test_a_turn_keeps_its_length_and_the_round_its_record(jumpy, seconds):
    host, _ = clients = start(jumpy, jumpy, turn_seconds=30, round_minutes=10, hand_size=5)
    make_moves(clients, 2)
    jump(jumpy, host, seconds)
    assert 20_000 < host.game["deadline"] - host.state["now"] <= 30_000
    assert 540_000 < host.game["ends_at"] - host.state["now"] <= 600_000
    make_moves(clients, 5000)
    assert "timed_out" not in [event["type"] for event in host.events()]
    end = outcome(parse_record(http.get(f"{jumpy.url}/api/rooms/{host.code}/rounds/1").json()))
    assert (end["phase"], end["refused"]) == ("over", [])


def test_bots_play_on_after_a_jump_back(jumpy):
    [host] = sit(jumpy, hand_size=15)
    host.do("add_bot")
    host.do("start")
    host.do("step_away")
    jump(jumpy, host, -HOUR)
    del host.frames[:]
    host.until(lambda state: sum(event["type"] in ("played", "drew") for event in host.events()) > 1)


def test_a_catch_window_still_ends_after_a_jump_back(jumpy):
    host, guest = clients = sit(jumpy, jumpy, hand_size=3, opening="lead")
    host.do("set_player", player="p1", head_start=1)
    while not (
        plain := [one for one in host.do("start")["game"]["legal"] if one.get("card", "x")[-2:-1] == "-"]
    ):
        host.do("end_round")
    host.do("play", card=plain[0]["card"])
    in_step(clients)
    jump(jumpy, guest, -HOUR)
    time.sleep(4.1)
    assert guest.send("catch", target=0) == "missed_catch"
