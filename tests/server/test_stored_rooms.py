"""Rooms stored by a released version must open, whole, for ever. Never edit the fixtures.

Each holds a room's document and its log by round. A player's token is their name.
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from app.room import documents
from bench.processes import lastcard
from engine import outcome, parse_record
from tests.client import Client, http, in_step, make_moves

ROOMS = {
    path.stem: json.loads(path.read_bytes()) for path in Path(__file__).parents[1].glob("fixtures/format-1/*")
}
CODES = {name: f"ACFHK{letter}" for name, letter in zip(sorted(ROOMS), "ACFHKMQRWXY", strict=True)}
SQLITE_TABLES = """
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, stamp BLOB NOT NULL, document BLOB NOT NULL, expires REAL NOT NULL
);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    page INTEGER NOT NULL, line BLOB NOT NULL
);
"""


def stored_rooms():
    for name, fixture in ROOMS.items():
        lines = [
            (int(page), json.dumps(line).encode()) for page, log in fixture["log"].items() for line in log
        ]
        yield CODES[name], json.dumps({**fixture["room"], "code": CODES[name]}).encode(), lines


@pytest.fixture(scope="module", params=["redis", "sqlite"])
def upgraded(request, tmp_path_factory, redis):
    """A server over data in the layout of format 1, which is spelt out here on purpose."""
    folder = tmp_path_factory.mktemp("upgraded")
    with closing(sqlite3.connect(folder / "rooms.sqlite3")) as database, database:
        database.executescript(SQLITE_TABLES)
        for code, document, lines in stored_rooms():
            key = f"lastcard:{{{code}}}"
            database.execute(
                "INSERT INTO rooms VALUES (?, ?, ?, ?)", (code, b"old", document, time.time() + 999)
            )
            redis.client.delete(key, f"{key}:log")
            redis.client.hset(key, mapping={"stamp": "old", "document": document})
            for page, line in lines:
                database.execute("INSERT INTO log VALUES (NULL, ?, ?, ?)", (code, page, line))
                redis.client.hsetnx(key, f"page:{page}", redis.client.rpush(f"{key}:log", line) - 1)
    with lastcard(folder, redis.url if request.param == "redis" else "") as server:
        yield server


def with_every_field(value):
    if isinstance(value, msgspec.Struct):
        return {name: with_every_field(field) for name, field in msgspec.structs.asdict(value).items()}
    return [*map(with_every_field, value)] if isinstance(value, tuple) else value


def holds(now, then):
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", ROOMS)
def test_nothing_of_a_stored_room_is_dropped(name):
    room = documents.decode(json.dumps(ROOMS[name]["room"]).encode())
    assert holds(
        json.loads(msgspec.json.encode(with_every_field(room))), {**ROOMS[name]["room"], "format": 2}
    )
    assert documents.decode(documents.encode(room)) == room


@pytest.mark.parametrize("name", ROOMS)
def test_a_stored_room_opens_and_plays_on(upgraded, name):
    room, code = ROOMS[name]["room"], CODES[name]
    people = [player for player in room["players"] if player.get("key")]
    clients = [Client(upgraded, {"code": code, "token": player["name"]}) for player in people]
    for client, player in zip(clients, people, strict=True):
        assert (client.until()["you"], client.state["ack"]) == (player["id"], player.get("ack", 0))
        if "seat" in player:
            assert len(client.game["hand"]) == len(room["game"]["hands"][player["seat"]])
    if room.get("status") != "playing":
        clients[0].do("start")
    in_step(clients)

    if len(people) < len(room["players"]):  # bots take their time, so one move will do
        version = clients[0].state["version"]
        if clients[0].game["turn"] in [client.game["seat"] for client in clients]:
            make_moves(clients, 1)
        clients[0].until(
            lambda state: state["version"] > version and any("seat" in one for one in state["events"])
        )
        return
    make_moves(clients, 5000)
    for number in range(1, clients[0].state["room"]["round"] + 1):
        end = outcome(parse_record(http.get(f"{upgraded.url}/api/rooms/{code}/rounds/{number}").json()))
        assert (end["phase"], end["refused"]) == ("over", [])
    assert end["points"] == clients[0].game["points"]
