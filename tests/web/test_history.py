"""What lies beside a room: history, records, chat and advice, on both stores."""

import json
import sqlite3
from contextlib import closing

import pytest

from app.store.redis.store import room_key
from bench.processes import lastcard, wait_until
from engine import outcome, parse_record
from tests.client import Client, bearing, describe, http, in_step, make_moves, sit, start
from tests.forks import forked


@pytest.fixture(scope="module", params=["redis", "sqlite"])
def either(request, tmp_path_factory, redis):
    url = redis.url if request.param == "redis" else ""
    with forked(lastcard(tmp_path_factory.mktemp("either"), url)) as server:
        server.redis = redis if request.param == "redis" else None
        yield server
        assert "Traceback" not in server.log()


def get(server, client, path, token=None):
    headers = bearing(token)
    return http.get(f"{server.url}/api/rooms/{client.code}{path}", headers=headers).json()


def all_stored(server, code):
    if server.redis:
        key, client = room_key(code), server.redis.client
        return str([client.hgetall(key), client.lrange(f"{key}:log", 0, -1)])
    with closing(sqlite3.connect(server.folder / "rooms.sqlite3")) as database:
        rooms = "SELECT id FROM rooms WHERE code = ? OR code IS NULL"  # a deleted room has lost its code
        queries = [f"SELECT * FROM {table} WHERE room IN ({rooms})" for table in ("log", "notes")]
        return str([database.execute(query, (code,)).fetchall() for query in queries])


def test_a_standing_table_keeps_its_newest_100_replays_for_400_days(either):
    host, guest = clients = start(either, either, hand_size=3)
    make_moves(clients, 5000)
    first = get(either, host, "/rounds/1")
    host.do("set_room", keep=True, title="Sundays")
    guest.do("rename", name="Renamed")
    assert get(either, host, "/rounds/1") == {**first, "players": ["Amra", "Renamed"]}
    for _ in range(102):
        host.do("start")
        host.do("end_round")
    host.do("start")
    make_moves(clients, 5000)
    assert [get(either, host, f"/rounds/{number}").get("code") for number in (3, 5)] == [
        "no_such_round",
        None,
    ]
    assert outcome(parse_record(get(either, host, "/rounds/104")))["winner"] == host.game["winner"]
    assert first["seed"] not in all_stored(either, host.code)
    newest = get(either, host, "/history")
    [*_, oldest] = get(either, host, f"/history?before={newest['next']}")["matches"]
    assert (oldest["number"], len(oldest["winners"]), oldest["rounds"][0]["has_replay"]) == (1, 1, False)
    if either.redis:
        keys = either.redis.client.keys(f"*{host.code}*")
        assert {round(either.redis.client.ttl(key) / 86_400) for key in keys} == {400}


def test_a_forgotten_name_is_nowhere_in_the_store_and_a_deleted_room_is_gone(either):
    host, guest = clients = start(either, either, hand_size=3)
    guest.do("chat", text="my secret")
    make_moves(clients, 5000)
    host.do("start")
    assert "Guest 1" in all_stored(either, host.code)
    guest.do("forget")
    assert (guest.close_code(), get(either, host, "/rounds/1")["players"]) == (1000, ["Amra", "…"])
    assert not any(text in all_stored(either, host.code) for text in ("Guest 1", "my secret"))
    host.do("delete_room")
    assert (host.close_code(), describe(either, host.code)["code"]) == (4404, "no_such_room")
    wait_until(lambda: "Amra" not in all_stored(either, host.code), "the room to be swept")


def test_the_journal_has_the_last_50_chat_lines_and_the_rounds_events_but_no_seed(either):
    host, _ = clients = start(either, either)
    for number in range(60):
        host.do("chat", text=f"line {number} é")
    make_moves(clients, 6)
    journal = get(either, host, "/journal")
    assert [line["text"] for line in journal["chat"]] == [f"line {number} é" for number in range(10, 60)]
    assert journal["log"] == [event for event in host.events() if "player" not in event]


def test_steps_come_whole_or_in_pieces(either):
    host, _ = clients = start(either, either, deck="knockout")
    make_moves(clients, 5000)
    whole, piece = (get(either, host, f"/rounds/1/steps{query}") for query in ("", "?start=2&count=3"))
    assert (piece["steps"], piece["total"]) == (whole["steps"][2:5], len(whole["steps"]))
    assert get(either, host, "/rounds/1/steps?start=x")["code"] == "bad_request"


def test_hints_are_only_for_someone_who_plays_alone(server):
    host, guest = sit(server, server)
    host.do("add_bot")
    host.do("start")
    assert get(server, host, "/hint", host.seat["token"])["code"] == "no_hints"
    assert (guest.send("hold", held=True), host.send("skip_round")) == ("not_alone", "people_still_in")
    guest.do("leave")
    assert get(server, host, "/hint", host.seat["token"])["move"] in host.game["legal"]
    assert [get(server, host, path)["code"] for path in ("/hint", "/rounds/1/advice")] == [
        "bad_token",
        "no_such_round",
    ]


def test_a_lean_socket_gets_the_room_only_when_it_has_changed(server):
    host, guest = clients = start(server, server)
    lean = Client(server, {"code": host.code}, hello=False)
    lean.write(type="hello", lean=True)
    lean.until(lambda state: state["room"]["watchers"] == 1)
    del lean.frames[:-1]
    host.until(lambda state: state["room"]["watchers"] == 1)
    make_moves(clients, 3)
    guest.do("rename", avatar="bee")
    make_moves(clients, 5000)
    in_step(clients)
    lean.until(lambda state: state["version"] == host.state["version"])
    rooms, latest = {frame["version"]: frame["room"] for frame in host.frames}, None
    for frame in lean.frames:
        assert frame.get("room", "left out") != latest
        latest = frame.get("room", latest)
        assert latest == rooms.get(frame["version"], latest)
    assert sum("room" in frame for frame in lean.frames) == 3
    assert json.dumps(latest) == json.dumps(
        {key: value for key, value in describe(server, host.code).items() if key != "url"}
    )
