"""Rooms stored by a released version must open, whole, for ever. Never edit the fixtures.

Each holds a room's document, its log by round, and from format 2 its notes. A player's token is their name,
with `-token-for-the-fixture` after it from format 2.
"""

import json
from itertools import product
from pathlib import Path

import msgspec
import pytest

from app.room.stored import documents
from app.room.stored.older.upgrade import upgrade
from app.room.views.room import room_view
from bench.processes import lastcard
from engine import outcome, parse_record
from tests.client import Client, http, in_step, make_moves
from tests.forks import forked
from tests.room.stored.test_rooms_of_1_2 import put_in_redis, put_in_sqlite

ROOMS = {
    f"{path.parent.name}/{path.stem}": json.loads(path.read_bytes())
    for path in sorted(Path(__file__).parents[2].glob("fixtures/format-[12]/*"))
}
CODES = {name: f"ACFH{a}{b}" for name, (a, b) in zip(ROOMS, product("KMQRWXY", repeat=2), strict=False)}


def serve(format, store, folder, redis):
    fixtures = [
        {"notes": {}, **fixture, "room": {**fixture["room"], "code": CODES[name]}}
        for name, fixture in ROOMS.items()
        if fixture["room"]["format"] == format
    ]
    if store == "redis":
        put_in_redis(redis.client, fixtures)
    else:
        put_in_sqlite(folder, fixtures, has_notes=format > 1)
    return forked(lastcard(folder, redis.url if store == "redis" else ""))


@pytest.fixture(scope="module", params=["redis", "sqlite"])
def servers(request, tmp_path_factory, redis):
    """By format."""
    with (
        serve(1, request.param, tmp_path_factory.mktemp("format-1"), redis) as one,
        serve(2, request.param, tmp_path_factory.mktemp("format-2"), redis) as two,
    ):
        yield {1: one, 2: two}


@pytest.mark.parametrize("name", ROOMS)
def test_nothing_of_a_stored_room_is_dropped(name):
    stored = ROOMS[name]["room"]
    room = upgrade(json.dumps(stored).encode(), {}, {}).room
    shown = msgspec.to_builtins(room_view(room))
    for then, now, member in zip(stored["players"], shown["players"], room.members, strict=True):
        assert {field: then[field] for field in then.keys() & now.keys() - {"bot"}}.items() <= now.items()
        assert (then.get("key", ""), then.get("bot")) == (member.key, now["level"])
    assert stored["rules"].items() <= shown["rules"].items()
    for field in stored.keys() & {"code", "host", "status", "round", "locked", "title", "keep", "paused"}:
        assert stored[field] == shown[field]
    if game := stored.get("game"):
        assert (room.moves, room.game.seed, room.game.turn) == (
            stored.get("moves", 0),
            game["seed"],
            game["turn"],
        )
        piles = (*room.game.hands, room.game.discard, room.game.draw)
        assert [*map(len, piles)] == [*map(len, (*game["hands"], game["discard"], game["draw"]))]
    assert documents.decode(documents.document_of(room), documents.progress_of(room)) == room


@pytest.mark.parametrize("name", ROOMS)
def test_a_stored_room_opens_and_plays_on(servers, name):
    room, code = ROOMS[name]["room"], CODES[name]
    upgraded, suffix = servers[room["format"]], "-token-for-the-fixture" * (room["format"] > 1)
    people = [player for player in room["players"] if player.get("key")]
    history = http.get(f"{upgraded.url}/api/rooms/{code}/history").json()
    if room.get("status") in ("round_over", "game_over"):
        assert history["matches"][0]["number"] == 1
        totals = history["matches"][0]["rounds"][-1]["scores"]
        assert totals == {one["id"]: one.get("score", 0) for one in room["players"]}
    clients = [Client(upgraded, {"code": code, "token": player["name"] + suffix}) for player in people]
    for client, player in zip(clients, people, strict=True):
        assert (client.until()["you"], client.state["ack"]) == (player["id"], player.get("ack", 0))
        if "seat" in player:
            assert len(client.game["hand"]) == len(room["game"]["hands"][player["seat"]])
    if room.get("status") != "playing":
        clients[0].do("start")
    clients[0].do("resume")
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
