"""A room that a program makes for others, and the link that it sends them."""

import json

import pytest

from app.store.contract import ROOM_SECONDS
from app.store.redis.store import room_key
from bench.processes import lastcard
from tests.cli.command import run
from tests.client import Client, describe, http, join


def make(server, **body):
    return http.post(f"{server.url}/api/rooms", json={"empty": True, **body})


def test_nobody_is_seated_and_the_first_to_join_is_the_host_at_once(server, other_server, redis):
    answer = make(server, rules={"hand_size": 5})
    code = answer.json()["code"]
    assert (answer.status_code, answer.json()) == (201, {"code": code, "url": f"{server.url}/r/{code}"})
    room = describe(other_server, code)
    assert (room["players"], room["host"], room["status"]) == ([], "", "lobby")
    assert 0 < redis.client.ttl(room_key(code)) <= ROOM_SECONDS

    spectator = Client(server, {"code": code})
    assert spectator.until()["room"]["players"] == []
    amra, eero = (Client(server, join(other_server, code, name)) for name in ("Amra", "Eero"))
    eero.until()
    assert amra.do("start")["room"]["host"] == amra.seat["player"]
    assert len(amra.game["hand"]) == 5
    spectator.until(lambda state: state["game"])


@pytest.mark.parametrize("path", ["history", "history.csv", "fame", "journal", "invitation"])
def test_all_that_can_be_read_of_a_room_can_be_read_of_an_empty_one(server, path):
    assert http.get(f"{server.url}/api/rooms/{make(server).json()['code']}/{path}").status_code == 200


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({"token": "a" * 22}, "bad_request", '"token" is for a seat'),
        ({"daily": "2026-01-01"}, "bad_request", '"daily" is for a seat'),
        ({"empty": False}, "bad_request", '"name" is wrong: Field required'),
        ({"empty": "perhaps"}, "bad_request", '"empty" is wrong'),
        ({"rules": {"seats": 99}}, "bad_rules", "seats"),
    ],
)
def test_a_wrong_body_is_refused_with_its_cause(server, body, code, cause):
    answer = make(server, **body)
    assert (answer.status_code, answer.json()["code"]) == (422, code)
    assert cause in answer.json()["message"]


def test_it_needs_the_password_and_survives_the_tools_and_a_move_to_another_store(launch, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    server = launch(lastcard(old, LASTCARD_PASSWORD="sesame"))
    assert make(server).json()["code"] == "bad_password"
    code = make(server, password="sesame").json()["code"]
    assert code in run("rooms", LASTCARD_DATA_DIR=str(old)).stdout
    assert json.loads(run("rooms", "--json", LASTCARD_DATA_DIR=str(old)).stdout)["players"] == []
    assert run("backup", tmp_path / "rooms.gz", LASTCARD_DATA_DIR=str(old)).returncode == 0
    assert run("restore", tmp_path / "rooms.gz", LASTCARD_DATA_DIR=str(new)).returncode == 0
    server = launch(lastcard(new))
    assert join(server, code)["player"] == describe(server, code)["host"]


def test_a_name_in_a_link_outlasts_redirects_and_reaches_no_preview_or_log(launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PUBLIC_URL="https://example.com/cards"))
    code, query = make(server).json()["code"], "?name=Zlatan%20%C4%90"
    for path, meant in (
        (f"/cards/r/{code}", f"/cards/r/{code}"),
        (f"/cards/{code.lower()}", f"/cards/r/{code}"),
        (f"/cards/R/{code}/", f"/cards/r/{code}"),
        ("/cards", "/cards/"),
    ):
        page = http.get(server.url + path + query, follow_redirects=True)
        assert (page.status_code, str(page.url)) == (200, server.url + meant + query)
        assert "Zlatan" not in page.text
    assert describe(server, code)["players"] == []
    assert "Zlatan" not in server.log()
