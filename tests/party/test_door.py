"""Who gets into a party, and how a guest stays the same one on a new device."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from msgspec.structs import replace

from app.party import documents, guests, heats, tables
from bench.processes import lastcard, wait_until
from bench.rigging import load
from tests.client import Client, bearing, describe, http
from tests.party.evening import PartyEvening
from tests.party.parties import (
    DIES_HALF_WAY,
    SHORT,
    Listener,
    Party,
    dealt,
    hang_up,
    new_token,
    play_out,
    refusal,
)


@pytest.fixture
def lone_server(launch, tmp_path):
    """With no other node to hear from, it answers a claim at once."""
    return launch(lastcard(tmp_path))


def names(view):
    return [row["name"] for row in view["standings"]]


def is_away(server, table, player):
    return not next(one for one in describe(server, table["code"])["players"] if one["id"] == player)[
        "connected"
    ]


def test_at_a_locked_party_a_newcomer_asks_and_only_the_organiser_reads_their_name(server):
    party = Party(server, 2)
    organiser, screen = Listener(party, party.token), Listener(party, screen="on")
    assert party.do("lock", locked=True)["locked"]
    assert refusal(party.post("players", name="Zed")) == (403, "party_locked")
    assert party.post("players", name="Guest 1", token=party.guests["p1"]).json()["player"] == "p1"

    number, token = party.knock(name=" Zed ")
    assert party.knock(token, name="Zed")[0] == party.seen_with(token)["knock"] == number
    assert organiser.hear(lambda frame: frame["askers"])["askers"] == [{"number": number, "name": "Zed"}]
    party.do("rename", player="p2", name="Bo")
    screen.hear(lambda frame: "Bo" in names(frame))
    assert "Zed" not in f"{screen.frames} {party.view()} {party.view('p1')} {party.seen_with(token)}"
    by_a_guest = party.post("commands", party.guests["p1"], type="vouch", knock=number, allow=True)
    assert refusal(by_a_guest) == (403, "not_organiser")

    assert names(party.do("vouch", knock=number, allow=True)) == ["Guest 1", "Bo", "Zed"]
    assert (party.seen_with(token)["you"], party.seen_with(token)["knock"]) == ("p3", None)
    again = party.post("commands", party.token, type="vouch", knock=number, allow=True)
    assert again.json()["code"] == "no_such_knock"


def test_a_door_that_opens_lets_in_those_who_need_no_closer_look(lone_server):
    party = Party(lone_server, 3)
    party.do("remove", player="p3", keep_out=True)
    party.knock(party.guests["p3"], name="An insult")
    for name in ("Zed", "guest 1"):
        party.knock(name=name)
    opened = party.do("lock", locked=False)
    assert names(opened) == ["Guest 1", "Guest 2", "Zed"]
    assert [one["name"] for one in opened["askers"]] == ["Guest 3", "guest 1"]


def test_a_no_stops_that_asker_and_not_the_others_at_their_address(server):
    party = Party(server)
    for _ in range(5):
        number, token = party.knock(name="Pest")
        party.do("vouch", knock=number, allow=False)
        assert refusal(party.post("knocks", name="Pest", token=token)) == (429, "turned_down")
    number, token = party.knock(name="Friend")
    url = f"{server.url}/api/parties/{party.code}/knocks/{number}"
    assert [http.delete(url, headers=bearing(one)).status_code for one in ("x", token, token)] == [
        401,
        204,
        204,
    ]
    assert party.seen_with(party.token)["askers"] == []


@pytest.mark.parametrize(
    ("has_started", "keep_out", "locked"),
    [(False, None, False), (False, True, True), (True, None, True), (True, False, False)],
)
def test_a_removed_token_never_joins_unasked_whether_or_not_that_locks(server, has_started, keep_out, locked):
    party = Party(server, 5)
    if has_started:
        party.do("start")
    assert party.do("remove", player="p2", keep_out=keep_out)["locked"] == locked
    party.do("lock", locked=False)
    assert not party.do("remove", player="p2", keep_out=True)["locked"]
    assert refusal(party.post("players", name="Back", token=party.guests["p2"])) == (403, "party_locked")


def test_a_removed_guest_who_is_let_back_in_has_their_points_but_not_the_seat_that_they_lost(server):
    party = Party(server, 4, rules=SHORT)
    [first] = party.do("start")["tables"]
    winner = play_out(at_first := party.sit(first))[0]
    party.until("break")
    dealt(party.sit(party.do("next")["tables"][0]))
    party.do("remove", player=winner)
    assert at_first[winner].close_code() == 4403
    assert party.view(winner)["removed"]

    number, _ = party.knock(party.guests[winner], name="Sorry")
    asker = {"number": number, "name": f"Guest {winner[1:]}", "removed": True}
    assert party.seen_with(party.token)["askers"] == [asker]
    assert party.do("vouch", knocks=[number], allow=True)["guests"] == 3
    party.do("vouch", knock=number, allow=True)
    own = party.view(winner)["own"]
    assert (own["player"], own["name"], own["points"], own["table"]) == (winner, asker["name"], 60, None)


def test_a_guest_on_a_new_phone_keeps_her_points_and_her_hand_and_the_old_token_dies(server, other_server):
    party = Party(server, 3, rules=SHORT)
    ipek = party.join("İpek")
    [first] = party.do("start")["tables"]
    play_out(clients := party.sit(first))
    hang_up(clients)
    points = party.until("break") and party.points()
    [table] = party.do("next")["tables"]
    clients = dealt(party.sit(table, server=other_server))
    hand = clients[ipek].game["hand"]
    clients[ipek].socket.close()
    wait_until(lambda: is_away(server, table, ipek), "her socket to close")

    asked = party.post("players", name="ipek", unless_away=True)
    assert (*refusal(asked), asked.json()["why"]) == (409, "namesake_away", ipek)
    old = party.move(ipek)
    assert (party.view(ipek)["table"], party.points()) == (table["code"], points)
    assert Client(other_server, {**table, "token": party.guests[ipek]}).until()["game"]["hand"] == hand
    assert [Client(server, {**one, "token": old}).close_code() for one in (first, table)] == [4401, 4401]
    assert (party.seen_with(old)["you"], party.post("forget", old).status_code) == (None, 401)


@pytest.mark.parametrize("socket", ["party", "table"])
def test_a_guest_with_a_socket_on_any_node_cannot_be_claimed(server, other_server, socket):
    party = Party(server, 4)
    [table] = party.do("start")["tables"]
    number, _ = party.knock(player="p1")
    if socket == "party":
        (client := Listener(party, party.guests["p1"], other_server)).hear()
    else:
        (client := Client(other_server, {**table, "token": party.guests["p1"]})).until()
    wait_until(lambda: not party.seen_with(party.token)["undisputed"], "the other node's report")

    assert (
        refusal(party.post("commands", party.token, type="vouch", knock=number, allow=True))[1]
        == "seat_in_use"
    )
    assert refusal(party.post("knocks", player="p1", token=new_token())) == (409, "seat_in_use")
    assert party.post("players", name="Guest 1", unless_away=True).json()["name"] == "Guest 1 (2)"
    client.socket.close()
    wait_until(lambda: party.seen_with(party.token)["undisputed"], "the other node's next report")
    assert party.do("vouch", knock=number, allow=True)["knocks"] == []


def test_a_guest_whose_node_has_died_can_be_claimed(server, launch, tmp_path, redis):
    party, node = Party(server, 1), launch(lastcard(tmp_path, redis.url))
    Listener(party, party.guests["p1"], node).hear()
    wait_until(lambda: documents.decode(load(redis, party.code).document).connected, "its report")
    node.kill()
    wait_until(lambda: party.post("knocks", player="p1", token="t" * 22).status_code == 201, "the claim")


def test_a_lone_node_stores_nothing_for_sockets_and_knows_them_all_the_same(lone_server):
    party = Party(lone_server, 20)
    version = party.view()["version"]
    for token in party.guests.values():
        Listener(party, token).hear()
    assert refusal(party.post("knocks", player="p20", token=new_token())) == (409, "seat_in_use")
    party.do("lock", locked=True)
    assert party.view()["version"] == version + 1


def test_a_whole_party_asks_from_one_address_and_one_command_lets_in_all_but_rivals(launch, tmp_path):
    party = Party(launch(lastcard(tmp_path, LASTCARD_RATE_LIMITS="on")), 198)
    party.do("start")
    with ThreadPoolExecutor(4) as threads:
        asked = [*threads.map(lambda player: party.knock(player=player), party.guests)]
    rivals = [party.knock(player="p1")[0], party.knock(name="guest 2")[0]]
    door = party.seen_with(party.token)
    assert door["askers"] == [
        {"number": rivals[1], "name": "guest 2", "player": "p2", "player_name": "Guest 2"}
    ]
    assert sorted(door["undisputed"]) == sorted(number for number, _ in asked[2:])

    door = party.do("vouch", knocks=[*(number for number, _ in asked), *rivals], allow=True)
    assert [knock["player"] for knock in sorted(door["knocks"], key=lambda one: one["player"])] == [
        "p1",
        "p1",
        "p2",
    ]
    assert [party.seen_with(asked[at][1])["you"] for at in (0, 1, 2, 197)] == [None, None, "p3", "p198"]
    party.do("vouch", knock=rivals[0], allow=True)
    door = party.do("vouch", knock=rivals[1], allow=True, player="p2")
    assert (door["knocks"], door["askers"], door["guests"]) == ([], [], 198)


def test_a_finalist_and_a_reserve_have_their_new_tokens_at_the_final(lone_server):
    party = Party(lone_server, 4, rules=SHORT, heats=1, finalists=2)
    [heat] = party.do("start")["tables"]
    first, second, reserve, _ = play_out(clients := party.sit(heat))
    hang_up(clients)
    wait_until(lambda: all(is_away(lone_server, heat, one) for one in clients), "their sockets to close")
    party.until("break")
    [final] = party.do("next")["tables"]
    party.move(first)
    party.move(reserve)
    party.do("rename", player=reserve, name="Spare")
    party.do("remove", player=second)
    Client(lone_server, {**final, "token": party.guests[first]}).until(lambda state: state["game"])
    state = Client(lone_server, {**final, "token": party.guests[reserve]}).until()
    assert (state["you"], state["room"]["players"][-1]["name"]) == (reserve, "Spare")


def test_a_guest_who_shared_a_device_leaves_it_and_may_share_the_new_one(lone_server):
    party = Party(lone_server, 1)
    for name in ("Bo", "Cy"):
        party.join(name, beside="p1")

    def company(player):
        return [one["player"] for one in party.view(player)["company"]]

    party.move("p1")
    party.join("Di", beside="p1")
    assert (company("p1"), company("p2")) == (["p4"], ["p3"])
    party.move("p2")
    assert (
        party.post("players", name="Bo", token=party.guests["p2"], beside=party.guests["p1"]).status_code
        == 201
    )
    assert (company("p1"), company("p3")) == (["p2", "p4"], [])


def test_a_new_token_reaches_the_table_though_the_node_dies_on_the_way(launch, tmp_path):
    server = launch(lastcard(tmp_path, entry=("-c", DIES_HALF_WAY)))
    party = Party(server, 4)
    [table] = party.do("start")["tables"]
    old = party.guests["p1"]
    with pytest.raises(httpx.TransportError):
        party.move("p1")
    server.kill()
    server.start()
    assert Client(server, {**table, "token": old}).close_code() == 4409
    assert Client(server, {**table, "token": party.guests["p1"]}).until()["you"] == "p1"


def test_a_slow_node_does_not_bring_an_old_token_back_to_a_table():
    evening = PartyEvening(4).do(heats.start)
    [table], before = evening.tables, replace(evening.party, version=7)
    after = replace(guests.rekey(before, before.guests[0], "new key"), version=8)
    for party in (after, before):
        table.change(tables.catch_up, party)
    assert table.member("p1").key == "new key"


def test_a_rename_is_told_to_the_guest_and_shows_at_their_tables_of_every_heat(server, other_server):
    party = Party(server, 4, rules=SHORT)
    [first] = party.do("start")["tables"]
    play_out(party.sit(first))
    party.until("break")
    clients = dealt(party.sit(party.do("next")["tables"][0], server=other_server))
    listener = Listener(party, party.guests["p1"], other_server)
    listener.hear()
    party.do("rename", player="p1", name=" guest 2")
    listener.hear(lambda frame: frame["own"]["name"] == "guest 2 (2)")
    clients["p3"].until(lambda state: "guest 2 (2)" in [one["name"] for one in state["room"]["players"]])
    assert "Guest 1" not in f"{describe(server, first['code'])}"


@pytest.mark.parametrize(
    ("path", "body", "refused"),
    [
        ("knocks", {"token": "t" * 22}, (422, "bad_request")),
        ("knocks", {"token": "t" * 22, "name": "A", "player": "p1"}, (422, "bad_request")),
        ("knocks", {"token": "t" * 22, "name": " "}, (422, "bad_name")),
        ("knocks", {"token": "t" * 22, "player": "p9"}, (404, "no_such_player")),
        ("commands", {"type": "lock"}, (422, "bad_request")),
        ("commands", {"type": "vouch", "knock": 10}, (422, "bad_request")),
        ("commands", {"type": "vouch", "knocks": [10], "allow": False}, (422, "bad_request")),
        ("commands", {"type": "rename", "player": "p1", "name": ""}, (422, "bad_name")),
        ("commands", {"type": "rename", "player": "p9", "name": "A"}, (404, "no_such_player")),
    ],
)
def test_bad_input_is_refused_with_its_cause(server, path, body, refused):
    party = Party(server, 1)
    assert refusal(party.post(path, party.token, **body)) == refused
