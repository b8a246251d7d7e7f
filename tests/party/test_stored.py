"""Each fixture is a party, and then the rooms of its tables. Guests' ids are also their tokens."""

import json

import pytest

from app.party import documents
from app.store.redis.store import room_key
from bench.processes import lastcard
from engine import Refused
from scripts.environment import ROOT
from tests.cli.command import run
from tests.client import bearing, http, make_moves
from tests.party.parties import Party, dealt, play_out

FIXTURES = ROOT / "tests/fixtures/party-1"


def stored(name):
    return (FIXTURES / f"{name}.jsonl").read_bytes().splitlines()


@pytest.mark.parametrize(
    ("name", "points", "winners"),
    [
        ("gathering", [0] * 7, []),
        ("shared", [0] * 7, []),
        ("break", [60, 60, 40, 30, 20, 0, 0], []),
        ("heat", [100, 90, 60, 60, 50, 30, 0], []),
        ("final", [100, 90, 60, 60, 50, 30, 0], []),
        ("over", [90, 100, 60, 60, 50, 30, 0], ["p3"]),
    ],
)
def test_a_party_of_format_1_opens_whole(server, redis, name, points, winners):
    """The one in its second heat has a finished table that it has yet to record."""
    code = json.loads(stored(name)[0])["code"]
    assert documents.encode(documents.decode(stored(name)[0])) == stored(name)[0]
    for document in stored(name):
        redis.ask("HSET", room_key(json.loads(document)["code"]), "stamp", f"{name}.1", "document", document)
    view = http.get(f"{server.url}/api/parties/{code}", headers=bearing("p1")).json()
    assert (view["title"], view["you"], view["winners"]) == ("Đurđevdan 山", "p1", winners)
    assert [row["points"] for row in view["standings"]] == points
    redis.ask("DEL", room_key(code))


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (b'"format":1', b'"format":2', "newer_format"),
        (b'"heats"', b'"prizes":1,"heats"', "newer_format"),
        (b'"turn_seconds"', b'"new_rule"', "newer_format"),
        (b'"heats":2', b'"heats":"two"', "room_unreadable"),
        (b"{", b"", "room_unreadable"),
    ],
)
def test_a_newer_or_damaged_party_is_refused_and_not_misread(old, new, code):
    with pytest.raises(Refused) as refused:
        documents.decode(stored("break")[0].replace(old, new, 1))
    assert refused.value.code == code


def test_a_party_is_listed_moves_house_in_mid_heat_and_is_closed(launch, tmp_path, server, redis):
    folder = tmp_path / "old"
    party = Party(launch(lastcard(folder)), 6, title="Office", rules={"hand_size": 3}, table_size=3)
    finished, running = party.do("start")["tables"]
    winner, clients = play_out(party.sit(finished))[0], dealt(party.sit(running))
    make_moves([*clients.values()], 1)
    listed = run("rooms", LASTCARD_DATA_DIR=str(folder)).stdout
    assert ("party, heat" in listed, "6 guests (Office)" in listed) == (True, True)
    assert listed.count(f"at party {party.code}") == 2
    run("backup", tmp_path / "all.gz", LASTCARD_DATA_DIR=str(folder))
    assert run("restore", tmp_path / "all.gz", REDIS_URL=redis.url).returncode == 0

    party.server = server
    moved = dealt(party.sit(running))
    assert [one.game["hand"] for one in moved.values()] == [one.game["hand"] for one in clients.values()]
    other_winner = play_out(moved)[0]
    assert {row["player"] for row in party.until("break")["standings"][:2]} == {winner, other_winner}
    assert 6 * 86_400 < redis.ask("TTL", room_key(party.code)) <= 7 * 86_400
    assert run("rooms", "close", party.code, REDIS_URL=redis.url).returncode == 0
    assert party.get().status_code == 404
