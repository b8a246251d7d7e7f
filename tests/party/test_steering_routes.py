"""Steering a party, throwing one from a room, and hearing of one on a room's socket, on a real server."""

import pytest

from app.party.classroom_names import NAMES
from bench.processes import lastcard, wait_until
from tests.client import Client, bearing, create, describe, http, join, metrics
from tests.party.parties import SHORT, Listener, Party, dealt, new_token, play_out, refusal


def rooms_of(party):
    return [describe(party.server, table["code"]) for table in party.view()["tables"]]


def test_a_pause_holds_every_table_by_the_time_it_is_answered(server):
    party = Party(server, 6, minutes=20, table_size=3)
    clients = dealt(party.sit(party.do("start")["tables"][0]))
    bell = party.view()["ends_by"]
    assert party.do("pause")["paused"]
    assert [(room["status"], room["paused"]) for room in rooms_of(party)] == [
        ("playing", "organiser"),
        ("lobby", "organiser"),
    ]
    assert party.do("resume")["ends_by"] > bell
    assert [room["paused"] for room in rooms_of(party)] == [None, None]
    assert len(play_out({one: client for one, client in clients.items() if client.do("back")})) == 3


def test_a_paused_party_that_everyone_has_left_costs_the_server_nothing(launch, tmp_path):
    server = launch(lastcard(tmp_path))
    party = Party(server, 6, table_size=3)
    party.do("start")
    wait_until(lambda: metrics(server)["lastcard_rooms"] > 0, "its tables to be followed")
    party.do("pause")
    wait_until(lambda: metrics(server)["lastcard_rooms"] == 0, "it to rest")
    party.do("resume")
    assert len(dealt(party.sit(party.view()["tables"][0]))) == 3


def test_a_second_party_is_played_to_its_end_and_the_first_one_s_tables_are_gone(server):
    party = Party(server, 4, rules=SHORT, heats=3, finalists=2)
    codes = []
    for _ in range(2):
        [heat] = party.do("start")["tables"]
        party.do("final")
        places = play_out(party.sit(heat))
        assert [row["finalist"] for row in party.until("break")["standings"]] == [True, True, False, False]
        assert party.seen_with(party.token)["would_win"] == places[:1]
        [final] = party.do("next")["tables"]
        winner = play_out(party.sit(final))[0]
        assert (party.until("over")["winners"], sum(party.points().values())) == ([winner], 120)
        codes += [heat["code"], final["code"]]
        for player in party.do("again")["standings"]:
            assert party.view(player["player"])["own"]["points"] == 0
    assert len({*codes}) == 4
    assert {http.get(f"{server.url}/api/rooms/{code}").status_code for code in codes} == {404}


@pytest.mark.parametrize("terms", [{"minutes": 0}, {"minutes": 241}, {"minutes": "20"}, {"language": "xx"}])
def test_wrong_terms_are_named(server, terms):
    answer = http.post(f"{server.url}/api/parties", json=terms)
    assert (refusal(answer), next(iter(terms)) in answer.json()["message"]) == ((422, "bad_request"), True)


@pytest.mark.parametrize(
    ("terms", "asked", "language"), [({"language": " FI"}, "de", "fi"), ({}, "de-CH", "de")]
)
def test_a_classroom_s_names_are_in_the_organiser_s_language(server, terms, asked, language):
    url, headers = f"{server.url}/api/parties", {"accept-language": asked}
    code = http.post(url, json={"classroom": True, **terms}, headers=headers).json()["code"]
    for typed in ("Rude", "", "x" * 99):
        guest = http.post(f"{url}/{code}/players", json={"name": typed, "unless_away": True}).json()
        assert guest["name"] in NAMES[language].split()


def test_a_guest_asks_to_play_relaxed_at_a_table_or_by_the_route(server):
    party = Party(server, 4)
    assert party.post("relaxed", party.guests["p1"]).status_code == 204
    clients = dealt(party.sit(party.do("start")["tables"][0]))
    clients["p2"].do("ask_relaxed")
    assert [row["player"] for row in party.view()["standings"] if row.get("asks_relaxed")] == ["p1", "p2"]
    party.do("set_player", player="p1", relaxed=False)
    party.do("set_player", player="p2", relaxed=True)
    assert [one["id"] for one in rooms_of(party)[0]["players"] if one["relaxed"]] == ["p2"]
    assert not any(row.get("asks_relaxed") for row in party.view()["standings"])


def throw(server, seat, **terms):
    return http.post(
        f"{server.url}/api/rooms/{seat['code']}/parties", json=terms, headers=bearing(seat["token"])
    )


def ask_at(server, code, name):
    token = new_token()
    assert http.post(f"{server.url}/api/rooms/{code}/knocks", json={"name": name, "token": token}).is_success
    return token


def test_a_room_s_people_come_along_with_their_tokens_and_its_rules(server):
    host = create(server, seats=3, deck="flip", scoring="wins")
    eero, bo = (join(server, host["code"], name) for name in ("Eero", "Bo"))
    waiting, client = ask_at(server, host["code"], "Chen"), Client(server, host)
    client.do("set_player", player=eero["player"], relaxed=True)
    assert refusal(throw(server, bo)) == (403, "not_host")
    made = throw(server, host).json()
    assert throw(server, host).json() == made
    assert client.until(lambda state: "moved_to" in state["room"])["room"]["moved_to"] == made["code"]
    url = f"{server.url}/api/parties/{made['code']}"
    seen = [http.get(url, headers=bearing(one)).json() for one in (host["token"], eero["token"], waiting)]
    assert [(one["own"]["name"], one["organiser"], one["own"].get("relaxed")) for one in seen] == [
        ("Amra", True, None),
        ("Eero", False, True),
        ("Chen", False, None),
    ]
    assert (seen[0]["guests"], seen[0]["minutes"], seen[0]["rules"]["deck"]) == (4, 20, "flip")
    other = Client(server, eero)
    other.until()
    assert "moved_to" not in client.do("start")["room"]
    assert refusal(throw(server, host)) == (409, "round_running")


def test_pictures_come_along_from_a_room_and_no_newcomer_gets_one_of_them(server):
    host = create(server)
    for name, avatar in (("Eero", "frog"), ("Bo", "whale")):
        http.post(f"{server.url}/api/rooms/{host['code']}/players", json={"name": name, "avatar": avatar})
    url = f"{server.url}/api/parties/{throw(server, host).json()['code']}"
    http.post(f"{url}/players", json={"name": "Chen"})  # the fourth guest's id gives the frog
    party = http.post(f"{url}/commands", json={"type": "start"}, headers=bearing(host["token"])).json()
    brought = {"Amra": "fox", "Eero": "frog", "Bo": "whale"}
    assert {row["name"]: row.get("avatar") for row in party["standings"]} == {**brought, "Chen": None}
    [table] = (describe(server, one["code"]) for one in party["tables"])
    assert {one["name"]: one["avatar"] for one in table["players"]} == {**brought, "Chen": "owl"}


def test_whom_a_room_keeps_out_its_party_keeps_out(server):
    host = create(server)
    client = Client(server, host)
    client.do("kick", player=join(server, host["code"], "Troll")["player"])
    ask_at(server, host["code"], "Troll again")
    party = http.get(f"{server.url}/api/parties/{throw(server, host).json()['code']}").json()
    assert (party["locked"], [row["name"] for row in party["standings"]]) == (True, ["Amra"])
    assert "moved_to" not in describe(server, host["code"])


def hear(client, kind):
    while (frame := client.read())["type"] != kind:
        pass
    return frame


def test_a_room_s_socket_brings_a_party_s_news_and_outlives_them(server):
    party, client = Party(server, 4), Client(server, create(server))
    client.write(type="follow", party=party.code.lower(), token=party.guests["p1"])
    assert hear(client, "party")["you"] == "p1"
    assert refusal(party.post("knocks", player="p1", token=new_token())) == (409, "seat_in_use")
    party.do("start")
    assert hear(client, "party")["table"] == party.view("p1")["table"]
    party.do("remove", player="p1")
    assert hear(client, "unfollowed")["reason"] == "removed"
    client.write(type="follow", party=party.code, token=party.guests["p1"])
    assert hear(client, "unfollowed")["reason"] == "bad_token"
    client.write(type="follow", party="AAAAAA")
    assert hear(client, "unfollowed")["reason"] == "no_such_room"
    assert len(client.do("add_bot")["room"]["players"]) == 2


def test_one_socket_serves_a_guest_who_organises_until_the_role_moves(server):
    party = Party(server, 4)
    both = Listener(party, party.guests["p1"], organiser=party.token)
    pretender = Listener(party, party.guests["p2"], organiser=party.guests["p1"]).hear()
    assert (pretender["organiser"], "askers" in pretender) == (False, False)
    frame = both.hear()
    assert (frame["you"], frame["organiser"], frame["askers"], len(frame["standings"])) == ("p1", True, [], 4)
    party.post("claims", key=party.post("transfers", party.token).json()["key"])
    frame = both.hear(lambda frame: not frame["organiser"])
    assert (frame["you"], "askers" in frame) == ("p1", False)
