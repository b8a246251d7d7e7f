"""Rooms that release 1.2 stored, of every kind and phase, give the answers that it gave, and play on.

Each file in fixtures/format-2-full has a room's document, its log by round, its notes, and 1.2's `answers` by
route. A token is the player's name and `-token-for-the-fixture`. Never edit the fixtures.
"""

import json
import re
import sqlite3
import time
from contextlib import closing, contextmanager
from hashlib import sha256

import pytest

from bench.processes import RedisServer, lastcard
from engine import outcome, parse_record
from scripts.environment import ROOT
from tests.client import Client, bearing, http, in_step, make_moves
from tests.forks import forked

FILES = sorted((ROOT / "tests/fixtures/format-2-full").iterdir())
ROOMS = {path.stem: json.loads(path.read_bytes()) for path in FILES}
NEVER_DEAL_AGAIN = ("party_table_closed", "practice_over")
SEAT_LINK_KEY = "SBeTlxI1Wq4HTNMxY9HoXmQz-M0u-Kzl"  # for Oona's seat in `knock_and_seat_link`
SQLITE_TABLES = """
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, stamp BLOB NOT NULL, document BLOB NOT NULL, expires REAL NOT NULL
);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    page INTEGER NOT NULL, line BLOB NOT NULL
);
"""
NOTES_TABLE = """
CREATE TABLE notes (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, name TEXT NOT NULL, text BLOB NOT NULL,
    PRIMARY KEY (code, name)
);
"""


def token(name):
    return f"{'Dots' if name == '…' else name}-token-for-the-fixture"


def as_stored(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def lines_of(fixture):
    return [(int(page), as_stored(line)) for page, lines in fixture["log"].items() for line in lines]


def put_in_sqlite(folder, fixtures, has_notes=True):
    """In the released layout, which is spelt out here on purpose. Release 1.0 had no notes."""
    with closing(sqlite3.connect(folder / "rooms.sqlite3")) as database, database:
        database.executescript(SQLITE_TABLES + (NOTES_TABLE if has_notes else ""))
        for fixture in fixtures:
            code, document = fixture["room"]["code"], as_stored(fixture["room"])
            database.execute(
                "INSERT INTO rooms VALUES (?, ?, ?, ?)", (code, b"old", document, time.time() + 9999)
            )
            for page, line in lines_of(fixture):
                database.execute("INSERT INTO log VALUES (NULL, ?, ?, ?)", (code, page, line))
            for name, note in fixture["notes"].items():
                database.execute("INSERT INTO notes VALUES (?, ?, ?)", (code, name, as_stored(note)))


def put_in_redis(client, fixtures):
    for fixture in fixtures:
        key = f"lastcard:{{{fixture['room']['code']}}}"
        client.delete(key, f"{key}:log")
        client.hset(key, mapping={"stamp": "old", "document": as_stored(fixture["room"])})
        for page, line in lines_of(fixture):
            client.hsetnx(key, f"page:{page}", client.rpush(f"{key}:log", line) - 1)
        for name, note in fixture["notes"].items():
            client.hset(key, f"note:{name}", as_stored(note))


@contextmanager
def serving(store, folder, fixtures):
    if store == "sqlite":
        put_in_sqlite(folder, fixtures)
        with forked(lastcard(folder)) as server:
            yield server
    else:
        with RedisServer(folder) as redis:
            put_in_redis(redis.client, fixtures)
            with forked(lastcard(folder, redis.url)) as server:
                yield server
    assert "Traceback" not in server.log(), server.log()


@pytest.fixture(scope="module", params=["redis", "sqlite"])
def store(request):
    return request.param


@pytest.fixture(scope="module")
def untouched(store, tmp_path_factory):
    """A server whose rooms are only read."""
    with serving(store, tmp_path_factory.mktemp("untouched"), ROOMS.values()) as server:
        yield server


@pytest.fixture(scope="module")
def played_on(store, tmp_path_factory):
    with serving(store, tmp_path_factory.mktemp("played-on"), ROOMS.values()) as server:
        yield server


def url_of(server, name):
    return f"{server.url}/api/rooms/{ROOMS[name]['room']['code']}"


def only_fields_of(then, now):
    """An answer may gain fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: only_fields_of(then[key], value) for key, value in now.items() if key in then}
    if isinstance(then, list) and isinstance(now, list):
        return [*map(only_fields_of, then, now), *now[len(then) :]]
    return now


def comparable(route, answer, renamed):
    """Records and chat now show the name that someone has today, which `renamed` gives."""
    answer = json.loads(json.dumps(answer).replace('"Typo"', json.dumps(renamed)))
    if route == "room":
        # A countdown depends on the time, a hold ends with its socket, and more can be barred now.
        coming = answer["next"] and {**answer["next"], "at": None}
        barred = {*answer["barred"]} - {"stand_in", "locked", "listed", "merge", "was_here"}
        return {**answer, "next": coming, "barred": barred, "held": None}
    if route in ("history", "fame"):  # 1.2 left out a player who is really named so
        return {**answer, "people": [one for one in answer["people"] if one["name"] != "…"]}
    return {**answer, "version": None} if route == "journal" else answer


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_answers_as_it_did(untouched, name):
    headers = bearing(token("Amra")) if name == "private" else {}
    for route, then in ROOMS[name]["answers"].items():
        answer = http.get(url_of(untouched, name) + ("" if route == "room" else f"/{route}"), headers=headers)
        if route == "history.csv":
            assert answer.content.decode().replace(",Someone,", ",…,") == then
        else:
            then = comparable(route, then, {"lobby": "Oona", "renamed": "Eero"}.get(name, "Typo"))
            assert only_fields_of(then, comparable(route, answer.json(), "Typo")) == then, route


def test_a_private_room_stays_private(untouched):
    assert http.get(url_of(untouched, "private") + "/journal").json()["code"] == "private"


def connect_everyone(server, room):
    clients = []
    for player in (player for player in room["players"] if player.get("key")):
        assert sha256(token(player["name"]).encode()).hexdigest() == player["key"]
        clients.append(Client(server, {"code": room["code"], "token": token(player["name"])}))
        state = clients[-1].until()
        assert (state["you"], state["ack"]) == (player["id"], player.get("ack", 0))
    return clients


@pytest.mark.parametrize("name", [name for name in ROOMS if name != "party_table_waiting"])
def test_its_seats_connect_and_play_on(played_on, name):
    room = ROOMS[name]["room"]
    first, *_ = clients = connect_everyone(played_on, room)
    if "game" in room:
        assert first.frames[0]["game"]["counts"] == [*map(len, room["game"]["hands"])]
    if name in NEVER_DEAL_AGAIN:
        assert (first.send("start") is None, first.game["phase"]) == (False, "over")
        return
    if first.state["room"]["leftover"] and room["status"] == "playing":
        first.do("carry_on")
    elif room.get("paused"):
        first.do("resume")
    elif room.get("status") != "playing":
        first.do("start")
    first.until(lambda state: state["game"] and (state["room"]["status"] == "playing" or name == "skipping"))
    in_step(clients)

    if any(one["bot"] or one["stand_in"] for one in first.state["room"]["players"]):  # they take their time
        before = first.frames[0]["game"]
        if first.game["turn"] is not None and first.game["turn"] in [one.game["seat"] for one in clients]:
            make_moves(clients, 1)
        first.until(lambda state: any(event["type"] in ("played", "drew") for event in first.events()))
        assert first.game != before
        return
    make_moves(clients, 5000)
    number = first.state["room"]["round"]
    record = http.get(
        f"{url_of(played_on, name)}/rounds/{number}", headers=bearing(first.seat["token"])
    ).json()
    stored_moves = ROOMS[name]["log"].get(str(number), [])[1:]
    end = outcome(parse_record(record))
    assert record["moves"][: len(stored_moves)] == stored_moves
    assert (end["phase"], end["refused"], end["points"]) == ("over", [], first.game["points"])


def test_a_final_whose_time_to_come_is_over_seats_its_first_reserve(played_on):
    code = ROOMS["party_table_waiting"]["room"]["code"]
    zoe = Client(played_on, {"code": code, "token": token("Zoe")})
    zoe.until(lambda state: [one["name"] for one in state["room"]["players"]] == ["Zoe", "Yuki"])
    clients = [zoe, Client(played_on, {"code": code, "token": token("Yuki")})]
    zoe.until(lambda state: state["game"])
    make_moves(clients, 5000)
    assert zoe.game["winner"] in (0, 1)


def just_stored(name):
    """The fixture, with its times moved on to now."""
    later = time.time_ns() // 10**6 - ROOMS[name]["room"]["made_at"]
    text = re.sub(r"(?<= )179\d{10}\b", lambda ms: str(int(ms[0]) + later), json.dumps(ROOMS[name]))
    return json.loads(text)


def test_a_knock_and_a_seat_link_outlast_the_upgrade(store, tmp_path):
    fixture = just_stored("knock_and_seat_link")
    code, [knock] = fixture["room"]["code"], fixture["room"]["knocks"]
    with serving(store, tmp_path, [fixture]) as server:
        claimed = http.post(f"{server.url}/api/rooms/{code}/claims", json={"key": SEAT_LINK_KEY}).json()
        Client(server, {"code": code, "token": token("Amra")}).do("vouch", knock=knock["number"], allow=True)
        admitted = Client(server, {"code": code, "token": token("Knock")}).until()
        assert (admitted["you"], claimed["player"]) == ("p2", "p3")


def test_those_who_left_can_come_back_or_be_forgotten(store, tmp_path):
    with serving(store, tmp_path, [ROOMS["leavers"], ROOMS["many_leavers"]]) as server:
        url = url_of(server, "leavers")
        back = http.post(f"{url}/players", json={"name": "Oona", "token": token("Oona")}).json()
        assert back["player"] == "p3"

        for room, name, said in [
            ("leavers", "Ravi", "hello from seat p4"),  # removed by the host
            ("leavers", "Visitor", "only looking"),  # in no round
            ("many_leavers", "Guest1", "I was here first"),  # known only from the notes
        ]:
            url = url_of(server, room)
            assert said in http.get(f"{url}/journal").text
            assert http.post(f"{url}/forget", headers=bearing(token(name))).status_code == 204
            past = "".join(http.get(f"{url}/{part}").text for part in ("history", "journal", "rounds/1"))
            assert (f'"{name}"' in past, said in past) == (False, False)
