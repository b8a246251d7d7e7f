import json
import re
import time

import jsonschema
import pytest

from bench.rigging import rewrite, stored_room, with_clocks
from engine import outcome, parse_record
from engine.rules import RULES
from tests.client import Client, create, describe, http, in_step, join, make_moves, metrics, sit, start
from tests.rigging import rig


def test_a_room_is_made_joined_by_a_typed_code_and_described(server):
    host = create(server, " Amra ", deck="Flip")
    assert re.fullmatch("[A-Z0-9]{6}", host["code"])
    assert host["url"] == f"{server.url}/r/{host['code']}"
    guest = join(server, f"{host['code'][:3]} - {host['code'][3:]}".lower())
    room = describe(server, host["code"])
    assert (guest["code"], guest["player"], room["status"], room["host"]) == (
        host["code"],
        "p2",
        "lobby",
        "p1",
    )
    assert [player["name"] for player in room["players"]] == ["Amra", "Eero"]
    assert (room["rules"]["draw_limit"], room["rules"].keys(), room["chosen"]) == (3, RULES.keys(), ["deck"])


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/api/rooms", b"{", 422, "bad_request"),
        ("/api/rooms", b"{}", 422, "bad_request"),
        ("/api/rooms", b'{"name": " "}', 422, "bad_name"),
        ("/api/rooms", b'{"name": "A", "rules": {"seats": 99}}', 422, "bad_rules"),
        ("/api/rooms", b'{"name": "A", "x": ' + b"[" * 300 + b"]" * 300 + b"}", 422, "bad_request"),
        ("/api/rooms", b" " * 5000, 413, "too_large"),
        ("/api/rooms/AAAAAA/players", b'{"name": "A"}', 404, "no_such_room"),
        ("/api/rooms/nonsense/players", b'{"name": "A"}', 404, "no_such_room"),
        ("/nowhere", b"", 404, "not_found"),
        ("/healthz", b"", 405, "method_not_allowed"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_gets_a_code_and_a_sentence(server, path, body, status, code):
    answer = http.post(server.url + path, content=body)
    assert (answer.status_code, answer.json()["code"], set(answer.json())) == (
        status,
        code,
        {"code", "message"},
    )


def test_a_body_may_start_with_a_byte_order_mark(server):
    assert (
        http.post(f"{server.url}/api/rooms", content='{"name": "Amra"}\r\n'.encode("utf-8-sig")).status_code
        == 201
    )


def test_a_full_room_answers_409(server):
    code = sit(server, server, seats=2)[0].code
    assert http.post(f"{server.url}/api/rooms/{code}/players", json={"name": "Zoe"}).status_code == 409


def test_a_round_across_two_nodes_matches_the_schema_and_its_record(server, other_server):
    clients = start(server, other_server, server, deck="flip", stacking="all")
    record_url = f"{server.url}/api/rooms/{clients[0].code}/rounds/1"
    assert http.get(record_url).status_code == 404
    commit = clients[0].game["commit"]
    make_moves(clients, 5000)

    record, game = http.get(record_url).json(), clients[1].game
    end = outcome(parse_record(record))
    assert (end["winner"], end["points"], end["refused"]) == (game["winner"], game["points"], [])
    assert (record["commit"], record["seed"]) == (commit, game["reveal"]["seed"])
    assert record["seed"] not in str(clients[1].frames[:-1])
    schema = http.get(f"{server.url}/api/schema.json").json()
    validator = jsonschema.Draft202012Validator(schema)
    for frame in [
        *clients[1].frames[:12],
        clients[1].state,
        {"id": 1, "type": "play", "card": "wild", "color": "red"},
    ]:
        validator.validate(frame)
    assert not validator.is_valid({"id": 1, "type": "play"})


def test_a_resent_command_is_answered_with_the_state_and_not_applied_again(server):
    [host] = sit(server)
    version = host.do("add_bot")["version"]
    host.write(id=1, type="add_bot")
    again = host.read()
    assert (again["version"], again["ack"], again["events"], len(again["room"]["players"])) == (
        version,
        1,
        [],
        2,
    )


@pytest.mark.parametrize(
    ("frame", "number", "code"),
    [
        ("not json", None, "bad_frame"),
        (b"binary", None, "bad_frame"),
        ("[]", None, "bad_frame"),
        ('{"type": "draw"}', None, "bad_frame"),
        ('{"id": true, "type": "draw"}', None, "bad_frame"),
        ('{"id": 9, "type": "win"}', 9, "bad_frame"),
        ('{"id": 9, "type": "play", "card": 5}', 9, "bad_frame"),
        ('{"type": "hello"}', None, "bad_frame"),
        ('{"id": 9, "type": "play", "card": "red-77"}', 9, "not_in_hand"),
        ('{"id": 9, "type": "draw", "seat": 0, "at": 1}', 9, "not_your_turn"),
        ('{"id": 9, "type": "start"}', 9, "not_host"),
        (json.dumps({"id": 9, "type": "chat", "text": "x" * 5000}), None, "too_large"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_frame_is_refused_changes_nothing_and_play_goes_on(server, redis, frame, number, code):
    host, guest = start(server, server)
    before = stored_room(redis, host.code)
    guest.socket.send(frame)
    refusal = guest.refusal()
    assert (refusal["id"], refusal["code"], stored_room(redis, host.code)) == (number, code, before)
    host.do("draw")
    guest.until(lambda state: state["version"] > before.version)


def test_a_command_may_be_typed_in_any_case_with_stray_spaces(server, redis):
    host, _ = start(server, server)
    rig(redis, host.code, ["wild red-1", "red-2"])
    assert host.do(" PLAY", card="Wild ", color="BLUE")["game"]["color"] == "blue"


def test_close_codes(server, other_server):
    host, guest, third = start(server, other_server, other_server)
    assert Client(server, {"code": "AAAAAA"}).close_code() == 4404
    assert Client(server, {**guest.seat, "token": "guess"}).close_code() == 4401
    newer = Client(server, guest.seat)
    assert (guest.close_code(), newer.until()["game"]["hand"]) == (4409, guest.game["hand"])
    host.do("kick", player="p3")
    assert (third.close_code(), Client(server, third.seat).close_code()) == (4403, 4401)
    newer.do("leave")
    assert (newer.close_code(), Client(server, guest.seat).close_code()) == (1000, 4401)


def test_a_spectator_sees_no_hand_and_gives_no_commands(server):
    host, _ = start(server, server, deck="flip")
    watcher = Client(server, {"code": host.code})
    state = watcher.until()
    assert (state["you"], state["game"]["hand"], state["game"]["backs"], state["events"]) == (
        None,
        [],
        None,
        [],
    )
    assert watcher.send("draw") == "spectator"


def test_the_token_is_neither_stored_nor_logged(server, redis):
    host, _ = start(server, server)
    assert host.seat["token"] not in f"{stored_room(redis, host.code)}{server.log()}{host.frames}"


def test_a_seat_moves_to_another_device_by_a_private_link(server, other_server):
    host, guest = start(server, server)
    room = f"{other_server.url}/api/rooms/{host.code}"
    bearer = {"authorization": f"Bearer {guest.seat['token']}"}
    assert http.post(f"{room}/transfers").status_code == 401
    assert http.post(f"{room}/transfers", headers=bearer, json={"player": "p1"}).status_code == 403
    key = http.post(f"{room}/transfers", headers=bearer).json()["key"]
    moved = Client(other_server, http.post(f"{room}/claims", json={"key": key}).json())
    assert (moved.until()["game"]["hand"], guest.close_code()) == (guest.game["hand"], 4409)
    assert (
        Client(server, guest.seat).close_code(),
        http.post(f"{room}/claims", json={"key": key}).status_code,
    ) == (4401, 410)


def test_a_deadline_acts_once_although_two_nodes_watch_it(server, other_server, redis):
    clients = start(server, other_server)
    rewrite(redis, clients[0].code, lambda room: with_clocks(room, turn_ends=int(time.time() * 1000) + 300))
    clients[0].until(lambda state: state["game"]["turn"] == 1)
    time.sleep(0.5)
    clients[1].do("chat", text="anything else?")
    in_step(clients)
    assert [event["type"] for event in clients[0].events()].count("timed_out") == 1


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_moves_at_a_live_table(server, level):
    [host] = sit(server)
    host.do("add_bot", level=level)
    if host.do("start") and host.do("draw")["game"]["phase"] == "drawn":
        host.do("pass")
    host.until(lambda state: any(event.get("seat") == 1 for event in state["events"]))


def test_an_uncontended_move_is_one_round_trip(server, redis):
    clients = start(server, server)
    make_moves(clients, 2)
    with redis.client.monitor() as monitor:
        make_moves(clients, 5)
        redis.client.echo("done")
        commands = []
        while (seen := monitor.next_command())["command"] != "ECHO done":
            if seen["client_type"] != "lua" and clients[0].code in seen["command"]:
                commands.append(seen["command"].split()[0])
    assert commands == ["EVALSHA"] * 5


def test_metrics_count_rooms_sockets_moves_conflicts_and_latency(server):
    clients, before = start(server, server), metrics(server)
    make_moves(clients, 3)
    after = metrics(server)
    for name in ("lastcard_moves_total", "lastcard_move_seconds_count"):
        assert after[name] - before[name] == 3
    assert after["lastcard_sockets"] >= 2
    assert after["lastcard_rooms"] >= 1
    assert "lastcard_conflicts_total" in after
