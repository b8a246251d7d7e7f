"""The deal of the day, and practice from a finished round."""

import base64
import json
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from bench.processes import lastcard, wait_until
from engine import outcome, parse_record
from tests.client import Client, bearing, http, make_moves, start
from tests.rigging import rig

DAY = "2024-02-29"


def daily(server, day, headers=None, **body):
    return http.post(f"{server.url}/api/rooms", json={"name": "Amra", "daily": day, **body}, headers=headers)


def practice(server, code, token="", **body):
    url = f"{server.url}/api/rooms/{code}/rounds/1/practice"
    return http.post(url, json={"name": "Zoe", **body}, headers={"lastcard-token": token})


@pytest.mark.parametrize("day", ["", "today", "20240229", "2024-W09-4", "2023-02-29", "9999-12-31"])
def test_a_day_is_a_date_that_has_come(server, day):
    answer = daily(server, day)
    assert (answer.status_code, answer.json()["code"]) == (422, "bad_day")


def test_tomorrow_is_dealt_for_those_in_the_east(server):
    today = datetime.now(UTC).date()
    assert daily(server, str(today + timedelta(1))).status_code == 201
    assert http.get(f"{server.url}/api/daily/{today + timedelta(3)}/steps").json()["code"] == "bad_day"


def test_all_who_ask_at_once_get_the_same_deal_as_the_winning_line(server):
    with ThreadPoolExecutor(4) as pool:
        clients = [Client(server, one.json()) for one in pool.map(daily, [server] * 4, [DAY] * 4)]
    line = http.get(f"{server.url}/api/daily/{DAY}/steps").json()
    assert (line["known"], line["steps"][-1]["table"]["winner"]) == (True, 0)
    for client in clients:
        assert client.do("start")["room"]["daily"] == {"day": DAY, "par": 13}
        assert (client.game["hand"], client.game["commit"]) == (line["steps"][0]["hands"][0], line["commit"])


def hint_for(server, client):
    return http.get(
        f"{server.url}/api/rooms/{client.code}/hint", headers=bearing(client.seat["token"])
    ).json()


def test_a_first_try_has_no_hints_and_practice_has(server):
    amra = Client(server, daily(server, DAY).json())
    assert amra.do("start")["room"].get("first_try")
    refusal = hint_for(server, amra)
    assert (refusal["code"], refusal["why"]) == ("no_hints", "first_try")
    amra.do("end_round")
    for client in (amra, Client(server, daily(server, DAY, practice=True).json())):
        assert "first_try" not in client.do("start")["room"]
        assert "move" in hint_for(server, client)
    assert daily(server, None, practice=True).json()["code"] == "bad_request"


def test_a_caller_who_will_not_wait_is_told_that_the_search_goes_on(server):
    day, hasty = "2023-05-02", {"prefer": "respond-async, wait=0"}
    for answer in (daily(server, day, hasty), http.get(f"{server.url}/api/daily/{day}/steps", headers=hasty)):
        assert (answer.status_code, answer.json().get("code")) == (409, "still_dealing")
    assert daily(server, day, {"prefer": "wait=soon"}).status_code == 201
    assert daily(server, day, hasty).status_code == 201


# It looks at once, and every day takes it as long as one easy Monday.
AT_ONCE = """
from app.cli import main
from app.live import days
from engine.daily.search import search
days.FIRST_LOOK_SECONDS, days.search = 0, lambda day: search("2024-03-04")
main()
"""


def test_a_server_finds_today_s_deal_unasked(launch, tmp_path):
    server = launch(lastcard(tmp_path, entry=("-c", AT_ONCE)))
    today = str(datetime.now(UTC).date())
    wait_until(lambda: daily(server, today, {"prefer": "wait=0"}).status_code == 201, "today's deal")


@pytest.mark.parametrize(
    "rules",
    [
        {"deck": "flip", "shuffle_seats": True, "round_minutes": 5},
        {"scoring": "survivor", "play_on": True},
        {"scoring": "wins", "seven_zero": True},
    ],
    ids=str,
)
def test_practice_goes_on_from_a_position_and_leaves_a_whole_record(server, rules):
    host, *_ = clients = start(server, server, server, **rules)
    make_moves(clients, 8)
    host.do("end_round")
    source = http.get(f"{server.url}/api/rooms/{host.code}/rounds/1/steps").json()
    position = source["steps"][5]
    zoe = Client(server, practice(server, host.code, step=5).json())
    room, seat = zoe.until()["room"], position["table"]["turn"]
    assert (room["practice"], zoe.game["deadline"], zoe.game["ends_at"]) == (True, None, None)
    assert (zoe.game["seat"], zoe.game["hand"]) == (seat, position["hands"][seat])
    assert [player["bot"] for player in room["players"]] == [one != seat for one in range(3)]
    hint = http.get(f"{server.url}/api/rooms/{zoe.code}/hint", headers={"lastcard-token": zoe.seat["token"]})
    move = hint.json()["move"]
    zoe.do(move.pop("type"), **move)
    zoe.do("end_round")
    assert zoe.send("start") == "fixed_table"
    url = f"{server.url}/api/rooms/{zoe.code}/rounds/1"
    end = outcome(parse_record(http.get(url).json()))
    shown = [[card.split("/")[end["side"] == "dark"] for card in hand] for hand in end["hands"]]
    assert (end["refused"], shown) == ([], zoe.game["reveal"]["hands"])
    assert (source["known"], http.get(f"{url}/steps").json()["known"]) == (False, True)


def test_practice_shows_no_round_that_its_caller_may_not_see(launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PASSWORD="sesame"))
    seat = http.post(f"{server.url}/api/rooms", json={"name": "Amra", "password": "sesame"}).json()
    host, code, token = Client(server, seat), seat["code"], seat["token"]
    host.do("add_bot", level="hard")
    host.do("start")
    assert practice(server, code, token, step=0).json()["code"] == "no_such_round"
    host.do("end_round")
    assert practice(server, code, step=0).json()["code"] == "bad_password"
    assert practice(server, code, token, step=1).json()["code"] == "bad_request"
    host.do("set_room", private=True)
    assert practice(server, code, step=0, password="sesame").json()["code"] == "private"
    room = Client(server, practice(server, code, token, step=0).json()).until()["room"]
    assert [player["level"] for player in room["players"]] == [None, "hard"]


def take_over(server, position, **body):
    return http.post(f"{server.url}/api/practice", json={"name": "Zoe", "position": position, **body})


def packed(fields):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(fields).encode())).decode()


@pytest.mark.parametrize("rules", [{}, {"deck": "flip", "stacking": "all"}, {"deck": "knockout"}], ids=str)
def test_the_link_to_a_turning_point_opens_that_position_and_nothing_of_the_room(server, rules):
    host, *_ = clients = start(server, server, server, hand_size=4, **rules)
    while host.game["phase"] != "over":
        make_moves(clients, 1)
    round_url = f"{server.url}/api/rooms/{host.code}/rounds/1"
    link = http.get(f"{round_url}/turning-point").json()
    position, text = (
        http.get(f"{round_url}/steps").json()["steps"][link["step"]],
        link["url"].split("#try=")[1],
    )
    inside = zlib.decompress(base64.urlsafe_b64decode(f"{text}==")).decode()
    secrets = (host.code, *(player["name"] for player in host.state["room"]["players"]))
    assert [secret for secret in secrets if secret in link["url"] + inside] == []
    host.do("set_room", private=True)
    as_member = http.get(f"{round_url}/turning-point", headers={"lastcard-token": host.seat["token"]})
    assert as_member.json()["code"] == "private"

    host.send("delete_room")
    zoe = Client(server, take_over(server, f" {text}\n").json())
    assert zoe.until()["room"]["practice"]
    shown, seat = position["table"], position["table"]["turn"]
    assert (zoe.game["hand"], zoe.game["exposed"]) == (position["hands"][seat], [])
    assert all(zoe.game[part] == shown[part] for part in ("turn", "top", "counts", "pending", "phase"))
    zoe.do("end_round")
    assert (
        outcome(parse_record(http.get(f"{server.url}/api/rooms/{zoe.code}/rounds/1").json()))["refused"] == []
    )


def test_a_link_that_is_cut_off_or_made_up_is_refused(server):
    good = [{}, "0" * 32, 0, [], [None, "hard"], [{"seat": 0, "type": "draw"}]]
    assert take_over(server, packed(good)).status_code == 201
    wrong_parts = (
        (0, {"deck": "tarot"}),
        (1, "seed"),
        (2, 5),
        (3, [9, 9, 9]),
        (4, [None] * 11),
        (5, [{"seat": 1, "type": "draw"}]),
        (5, [{"seat": 0, "type": "draw"}] * 301),
    )
    made_up = [packed([*good[:index], part, *good[index + 1 :]]) for index, part in wrong_parts]
    for text in (*made_up, packed(good)[:-6], "", "é", packed("x" * 10**6)):
        assert take_over(server, text).json()["code"] == "bad_position", text


def test_tonight_shows_who_keeps_hitting_whom(server, redis):
    amra, eero = start(server, server)
    rig(redis, amra.code, ["red-draw2 blue-draw2", "green-1"], draw="green-2 green-3 green-4 green-5")
    amra.until(lambda state: state["game"]["counts"] == [2, 1])
    amra.do("play", card="red-draw2", uno=True)
    amra.do("play", card="blue-draw2")
    hits = http.get(f"{server.url}/api/rooms/{eero.code}/fame?season=tonight").json()["hits"]
    assert hits == [{"by": "p1", "target": "p2", "times": 2, "cards": 4}]
