"""A table is its players' own, and what is erased is gone."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.processes import lastcard, wait_until
from tests.client import Client, bearing, describe, http, in_step, join, make_moves, sit, start


def ask(server, method, code, path="", token=None, **body):
    headers = bearing(token)
    return http.request(method, f"{server.url}/api/rooms/{code}{path}", headers=headers, json=body or None)


def knock(server, code, **body):
    return http.post(f"{server.url}/api/rooms/{code}/knocks", json=body)


def watcher(server, code, **hello):
    client = Client(server, {"code": code}, hello=False)
    client.write(type="hello", **hello)
    return client


def test_watchers_are_counted_on_all_nodes(server, other_server):
    [host] = sit(server)
    watchers = [watcher(node, host.code) for node in (server, other_server, other_server)]
    host.until(lambda state: state["room"]["watchers"] == 3)
    watchers[1].socket.close()
    assert host.until(lambda state: state["room"]["watchers"] != 3)["room"]["watchers"] == 2


def test_a_private_room_shuts_out_all_but_its_members_and_their_tv(server, other_server):
    host, guest, pest = clients = start(server, server, server, hand_size=3)
    make_moves(clients, 5000)
    code, screen = host.code, ask(server, "GET", host.code, token=guest.seat["token"]).json()["screen"]
    stranger, tv = watcher(other_server, code), watcher(other_server, code, screen=screen.lower())
    host.until(lambda state: state["room"]["watchers"] == 2)
    host.do("kick", player="p3")
    host.do("set_room", keep=True, title="Sundays", next_evening=4102444800000)
    host.do("chat", text="just us")
    tv.until(lambda state: state["version"] >= host.state["version"])
    assert [one.close_code() for one in (stranger, watcher(server, code), pest)] == [4403] * 3
    assert "just us" not in str(stranger.frames)
    past = (
        "journal",
        "history",
        "history.csv",
        "fame",
        "evening.ics",
        "rounds/1",
        "rounds/1/steps",
        "rounds/1/advice?seat=0",
    )
    for path in past:
        answers = [ask(server, "GET", code, f"/{path}", token) for token in (None, pest.seat["token"])]
        assert [(one.status_code, one.json()["code"]) for one in answers] == [(403, "private")] * 2
        assert ask(server, "GET", code, f"/{path}", guest.seat["token"]).status_code == 200
    secrets = ("Amra", "Guest 1", "Sundays", "4102444800000", '"score"', '"winners":["')
    for token, is_told in (
        (None, False),
        (pest.seat["token"], False),
        (guest.seat["token"], True),
        (screen, True),
    ):
        assert {one in ask(server, "GET", code, token=token).text for one in secrets} == {is_told}
    assert ask(server, "GET", code, "/history", screen).status_code == 200
    guest.do("leave")
    assert tv.close_code() == 4403


def test_the_host_cannot_get_a_link_to_a_connected_players_hand(server):
    host, _ = start(server, server)
    host.do("stand_in", player="p2")
    answer = ask(server, "POST", host.code, "/transfers", host.seat["token"], player="p2")
    assert (answer.status_code, answer.json()["code"]) == (409, "seat_in_use")


def test_a_knock_is_taken_back_only_with_its_own_token(server):
    [host] = sit(server)
    token, away = "a-new-token-that-is-of-my-own-making", join(server, host.code)["player"]
    path = f"/knocks/{knock(server, host.code, player=away, token=token).json()['number']}"
    assert ask(server, "DELETE", host.code, path, host.seat["token"]).status_code == 401
    assert [ask(server, "DELETE", host.code, path, token).status_code for _ in range(2)] == [204, 204]
    assert describe(server, host.code)["knocks"] == []


def all_that_is_told(server, code, token=None):
    paths = ("", "/history", "/history.csv", "/fame", "/journal", "/rounds/1", "/rounds/2", "/rounds/1/steps")
    told = "".join(ask(server, "GET", code, path, token).text for path in paths)
    assert '"code":"private"' not in told
    return told


def test_only_members_see_who_is_asking_and_a_yes_on_another_node_opens_a_seat(server, other_server):
    host, guest = sit(other_server, server, seats=2)
    code, token, tv = host.code, "a-new-token-that-is-of-my-own-making", watcher(server, host.code)
    assert ask(server, "POST", code, "/players", name="Zoe").json()["code"] == "room_full"
    number = knock(server, code, name=" Zoe ", token=token).json()["number"]
    for member in (host, guest):
        askers = member.until(lambda state: state["room"]["askers"])["room"]["askers"]
        assert askers == [{"number": number, "name": "Zoe"}]
    tv.until(lambda state: state["version"] >= host.state["version"])
    assert (
        "Zoe"
        not in str(tv.frames) + ask(server, "GET", code).text + ask(server, "GET", code, token=token).text
    )
    assert host.do("vouch", knock=number, allow=True)["room"]["rules"]["seats"] == 3
    assert Client(server, {"code": code, "token": token}).until()["you"] == "p3"


@pytest.mark.parametrize(
    ("wish", "refusal"),
    [({}, "bad_request"), ({"name": "Zoe", "player": "p1"}, "bad_request"), ({"name": " "}, "bad_name")],
)
def test_a_knock_gives_a_name_or_a_player(server, wish, refusal):
    [host] = sit(server)
    assert knock(server, host.code, **wish, token="t" * 22).json()["code"] == refusal


@pytest.mark.parametrize("attempt", range(5))
def test_two_forgets_and_a_deal_at_once_leave_no_name(server, other_server, attempt):
    host, *forgetters, last = clients = start(server, other_server, server, other_server, hand_size=3)
    make_moves(clients, 5000)
    forgetters[0].do("chat", text="remember me")
    in_step(clients)
    for client, kind in zip((*forgetters, host), ("forget", "forget", "start"), strict=True):
        client.write(id=client.state["ack"] + 1, type=kind)
    assert [client.close_code() for client in forgetters] == [1000, 1000]
    host.until(lambda state: state["room"]["round"] == 2)
    host.do("end_round")
    told = all_that_is_told(server, last.code)
    assert [word for word in ("Guest 1", "Guest 2", "Guest 3", "remember me") if word in told] == ["Guest 3"]


def test_someone_who_was_removed_can_still_delete_their_name_and_the_table_is_told(server):
    host, guest = clients = start(server, server, hand_size=3)
    make_moves(clients, 5000)
    host.do("kick", player="p2")
    assert ask(server, "POST", host.code, "/forget", guest.seat["token"]).status_code == 204
    host.until(lambda state: {"type": "forgotten", "player": "p2"} in state["events"])
    assert "Guest 1" not in all_that_is_told(server, host.code, host.seat["token"])
    for query, someone in (("", ",p2,Someone,"), ("?language=DE", ",p2,Jemand,")):
        assert someone in ask(server, "GET", host.code, f"/history.csv{query}", host.seat["token"]).text


def test_an_heirs_forget_erases_the_heir_and_not_the_leaver(server):
    host, leaver = clients = start(server, server, hand_size=3)
    make_moves(clients, 5000)
    host.do("start")
    leaver.do("chat", text="so long")
    leaver.do("leave")
    heir = Client(server, join(server, host.code, "Heir"))
    heir.do("chat", text="hello all")
    host.do("hand_over", player="p2", to="p3")
    assert heir.until(lambda state: state["game"]["seat"] == 1)["you"] == "p3"
    heir.do("forget")
    host.do("end_round")
    told = all_that_is_told(server, host.code)
    assert [word for word in ("Guest 1", "so long", "Heir", "hello all") if word in told] == [
        "Guest 1",
        "so long",
    ]


@pytest.mark.parametrize("kind", ["delete_room", "forget"])
def test_what_is_erased_is_gone_from_the_sqlite_files(launch, tmp_path, kind):
    server = launch(lastcard(tmp_path))
    host, guest = sit(server, server, hand_size=3)
    host.do("rename", name="Quetzal")
    host.do("start")
    host.do("chat", text="my secret word")
    make_moves([host, guest], 5000)

    def on_disk():
        files = b"".join(path.read_bytes() for path in tmp_path.glob("rooms.sqlite3*"))
        return b"Quetzal" in files, b"my secret word" in files

    assert on_disk() == (True, True)
    host.do(kind)
    assert on_disk() == (False, False)


def test_sockets_that_open_and_close_together_leave_nobody_connected(server):
    def evening(_):
        seats = [client.seat for client in sit(*[server] * 4)]
        for client in [Client(server, seat) for seat in seats]:
            client.until()
            client.socket.close()
        return seats[0]["code"]

    def is_empty(code):
        return not any(player["connected"] for player in describe(server, code)["players"])

    with ThreadPoolExecutor(6) as pool:
        codes = [*pool.map(evening, range(24))]
    wait_until(lambda: all(map(is_empty, codes)), "empty rooms", 10)
