"""`rooms`, `backup` and `restore`, beside running servers."""

import gzip
import json
import stat

import pytest

from bench.processes import RedisServer, lastcard, wait_until
from tests.cli.command import run
from tests.client import Client, bearing, describe, http, make_moves, start
from tests.engine.test_cases import FIXTURES


@pytest.fixture
def new_server(launch, tmp_path):
    def new_server(kind):
        folder = tmp_path / f"{kind}-{len([*tmp_path.iterdir()])}"
        url = launch(RedisServer(folder)).url if kind == "redis" else ""
        server = launch(lastcard(folder, url))
        server.tool = lambda *words: run(*words, cwd=tmp_path, REDIS_URL=url, LASTCARD_DATA_DIR=str(folder))
        return server

    return new_server


def beside(server, code):
    return [http.get(f"{server.url}/api/rooms/{code}/{part}").json() for part in ("history", "rounds/1")]


@pytest.mark.parametrize(("old", "new"), [("sqlite", "redis"), ("redis", "sqlite")])
def test_a_room_moves_to_the_other_store_in_mid_round(new_server, tmp_path, old, new):
    old, new = new_server(old), new_server(new)
    host, _ = clients = start(old, old, deck="flip", hand_size=4)
    make_moves(clients, 5000)
    host.do("set_room", keep=True, title="Sundays")
    host.do("start")
    make_moves(clients, 2)
    assert (old.tool("backup", "rooms.gz").returncode, new.tool("restore", "rooms.gz").returncode) == (0, 0)
    assert stat.S_IMODE((tmp_path / "rooms.gz").stat().st_mode) == 0o600
    moved = [Client(new, client.seat) for client in clients]
    assert (moved[0].until()["game"]["hand"], beside(new, host.code)) == (
        host.game["hand"],
        beside(old, host.code),
    )
    make_moves(moved, 5000)
    assert http.get(f"{new.url}/api/rooms/{host.code}/rounds/2").json()["commit"] == host.game["commit"]

    assert "is there already" in new.tool("restore", "rooms.gz").stderr
    assert describe(new, host.code)["status"] == "game_over"
    assert new.tool("restore", "--overwrite", "rooms.gz").returncode == 0
    assert describe(new, host.code)["status"] == "playing"


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_rooms_are_listed_and_closed_beside_a_running_server(new_server, kind):
    server = new_server(kind)
    host, _ = start(server, server)
    [listed] = map(json.loads, server.tool("rooms", "--json").stdout.splitlines())
    assert (listed["code"], listed["players"], listed["status"]) == (
        host.code,
        ["Amra", "Guest 1"],
        "playing",
    )
    assert "Amra, Guest 1" in server.tool("rooms").stdout
    assert (server.tool("rooms", "close", host.code.lower()).returncode, host.close_code()) == (0, 4404)
    assert "there is no room" in server.tool("rooms", "close", host.code).stderr


RELEASED = FIXTURES / "backup-1.gz"  # never edit it
TEXT = gzip.decompress(RELEASED.read_bytes())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RELEASED.read_bytes()[:-40], "cut off"),
        (gzip.compress(TEXT.rstrip().rpartition(b"\n")[0]), "cut off"),
        (b"SQLite format 3\0", "not a Lastcard backup"),
        (b"", "not a Lastcard backup"),
        (gzip.compress(TEXT.replace(b'"format":1', b'"format":2', 1)), "needs a newer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_nothing_is_loaded(tmp_path, content, cause):
    (tmp_path / "bad.gz").write_bytes(content)
    done = run("restore", "bad.gz", cwd=tmp_path, LASTCARD_DATA_DIR=".")
    assert (done.returncode, "bad.gz" in done.stderr, cause in done.stderr) == (2, True, True)
    assert run("rooms", "--json", cwd=tmp_path, LASTCARD_DATA_DIR=".").stdout == ""


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_a_released_backup_restores_whole(new_server, kind):
    server = new_server(kind)
    assert server.tool("restore", RELEASED).returncode == 0
    rooms = [json.loads(line) for line in server.tool("rooms", "--json").stdout.splitlines()]
    [kept] = [room for room in rooms if room["keep"]]
    history, record = beside(server, kept["code"])
    assert (len(rooms), kept["title"], len(history["matches"]), record["players"]) == (
        2,
        "Sundays",
        2,
        ["Amra", "Eero"],
    )
    assert Client(server, {"code": kept["code"], "token": "Amra-token-for-the-fixture"}).until()["game"][
        "hand"
    ]


def seat_of(name, code):
    return {"code": code, "token": f"{name}-token-for-the-fixture"}


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_a_backup_of_1_2_restores_its_rooms_and_its_party_plays_to_the_end(new_server, kind):
    """The party was in its second heat, where one table had finished. The rooms are also fixtures."""
    server = new_server(kind)
    assert server.tool("restore", FIXTURES / "backup-1-full.gz").returncode == 0
    rooms = {
        name: json.loads((FIXTURES / f"format-2-full/{name}.json").read_bytes())
        for name in ("lobby", "paused", "standing", "leavers")
    }
    for fixture in rooms.values():
        url = f"{server.url}/api/rooms/{fixture['room']['code']}"
        as_it_was = http.get(f"{url}/history.csv").content.decode().replace(",Someone,", ",…,")
        assert as_it_was == fixture["answers"]["history.csv"]
        assert http.get(f"{url}/journal").json()["log"] == fixture["answers"]["journal"]["log"]
    paused = [Client(server, seat_of(name, rooms["paused"]["room"]["code"])) for name in ("Amra", "Eero")]
    paused[0].do("resume")
    make_moves(paused, 5000)

    url, organiser = f"{server.url}/api/parties/RWQRAF", bearing("Organiser-token-for-the-fixture")

    def party():
        return http.get(url, headers=organiser).json()

    def play_at(table, names):
        clients = [Client(server, seat_of(name, table["code"])) for name in names]
        for client in clients:
            client.until(lambda state: state["game"])
        make_moves(clients, 5000)

    points = {one["name"]: one["points"] for one in party()["standings"]}
    assert (points["Oona"], points["Amra"], points["Eero"]) == (90, 90, 60)
    play_at(party()["tables"][1], ["Zoe", "Yuki", "Ravi"])
    wait_until(lambda: party()["status"] == "break", "the break")
    assert sum(one["points"] for one in party()["standings"]) == 4 * (60 + 30)
    names = {one["player"]: one["name"] for one in party()["standings"]}
    for name in names.values():  # as their pages do when they are opened again
        http.get(url, headers=bearing(seat_of(name, "")["token"]))
    http.post(f"{url}/commands", json={"type": "next"}, headers=organiser)
    wait_until(lambda: party()["status"] == "final" and party()["tables"], "the final")
    [final] = party()["tables"]
    play_at(final, map(names.get, final["players"]))
    wait_until(lambda: party()["winners"], "a winner")
    assert party()["winners"][0] in final["players"]
