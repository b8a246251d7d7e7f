import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.party import documents, heats
from app.party.standings import points_for
from app.store.redis.store import room_key
from bench.processes import lastcard
from bench.rigging import load
from tests.client import Client, bearing, create, http, make_moves
from tests.party.parties import SHORT, Listener, Party, dealt, play_out, refusal
from tests.store.deployments import cluster


def play_heat(party, server=None):
    """Returns the points that it should have given."""
    places = [play_out(party.sit(table, server=server)) for table in party.view()["tables"]]
    return {one: points_for(at, len(table)) for table in places for at, one in enumerate(table, 1)}


@pytest.mark.parametrize("store", ["sqlite", "cluster"])
def test_a_party_is_played_to_its_winner_through_kills_of_the_server(launch, tmp_path, store):
    server = launch(lastcard(tmp_path, cluster(launch, tmp_path)[0] if store == "cluster" else ""))
    party = Party(server, 7, rules=SHORT, table_size=4, heats=2, finalists=2)
    tables = party.do("start")["tables"]
    first = play_heat(party)
    server.kill()  # the last table has finished, and the party may not have noticed
    server.start()
    assert (party.view()["status"], party.view()["tables"][0]["code"]) == ("break", tables[0]["code"])
    assert party.points() == first
    party.do("next")
    second = play_heat(party)
    assert party.points() == {player: first[player] + second[player] for player in first}
    best = [*party.points()][:2]
    [final] = party.do("next")["tables"]
    assert final["players"] == best
    places = play_out(party.sit(final))
    view = party.until("over")
    assert (view["winners"], [row["player"] for row in view["standings"][:2]]) == (places[:1], places)


def test_commands_sent_at_once_to_two_nodes_act_once(server, other_server):
    party, nodes = Party(server, 6, rules=SHORT, table_size=3), [server, other_server] * 3

    def on_every_node(**command):
        def send(node):
            headers = bearing(party.token)
            return http.post(f"{node.url}/api/parties/{party.code}/commands", json=command, headers=headers)

        with ThreadPoolExecutor(6) as threads:
            views = [answer.json() for answer in threads.map(send, nodes)]
        assert len({str((view["heat"], view["tables"])) for view in views}) == 1
        return views[0]

    assert on_every_node(type="start")["heat"] == 1
    expected = play_heat(party, other_server)
    party.until("break")
    assert on_every_node(type="next")["heat"] == 2
    assert party.points() == expected
    play_heat(party)
    party.until("break")
    assert party.do("next", heat=1)["status"] == "break"
    assert on_every_node(type="remove", player="p1")["guests"] == 5


def test_only_the_organiser_commands_and_each_refusal_has_its_cause(server):
    party = Party(server, 3)

    for token in (None, "wrong", party.guests["p1"]):
        assert refusal(party.post("commands", token, type="end")) == (403, "not_organiser")
    assert refusal(party.post("commands", party.token, type="start")) == (409, "too_few_guests")
    assert refusal(party.post("commands", party.token, type="remove", player="p9")) == (404, "no_such_player")
    assert refusal(party.post("commands", party.token, type="remove")) == (422, "bad_request")
    assert refusal(party.post("players", name=" ")) == (422, "bad_name")
    for terms in ({"table_size": 2}, {"heats": 11}, {"finalists": 1}, {"heats": "3"}):
        answer = http.post(f"{server.url}/api/parties", json=terms)
        assert (answer.status_code, next(iter(terms)) in answer.json()["message"]) == (422, True)
    assert party.do("end")["winners"] == []
    assert refusal(party.post("players", name="Late")) == (409, "party_over")


def test_joining_twice_with_one_token_is_one_guest_and_a_party_holds_two_hundred(server):
    party = Party(server, 199)
    answers = [party.post("players", name="Guest 1", token="t" * 22).json()["player"] for _ in range(2)]
    assert (answers, party.view()["standings"][-1]["name"]) == (["p200"] * 2, "Guest 1 (2)")
    assert party.post("players", name="One more").json()["code"] == "party_full"


def test_rooms_and_parties_do_not_open_as_each_other(server):
    party, room = Party(server), create(server)
    assert http.get(f"{server.url}/api/rooms/{party.code}").json()["why"] == "party"
    assert http.get(f"{server.url}/api/parties/{room['code']}").status_code == 404
    assert http.get(f"{server.url}/api/parties/{party.code.lower()}").json()["status"] == "gathering"


def test_a_table_whose_code_is_taken_gets_another_and_the_room_there_is_untouched(server, redis):
    party = Party(server, 4)
    taken = (
        heats.start(documents.decode(redis.ask("HGET", room_key(party.code), "document")), 0).tables[0].code
    )
    redis.ask("RENAME", room_key(create(server)["code"]), room_key(taken))
    other = load(redis, taken)
    [table] = party.do("start")["tables"]
    assert table["code"] != taken
    assert load(redis, taken) == other
    dealt(party.sit(table))


def test_the_role_moves_to_another_device_once(server):
    party = Party(server, 4)
    old = Listener(party, party.token)
    assert old.hear()["organiser"]
    assert party.post("transfers", party.guests["p1"]).status_code == 403
    key = party.post("transfers", party.token).json()["key"]
    assert [party.post("claims", key=key, token="n" * 22).status_code for _ in range(2)] == [201, 201]
    assert party.post("claims", key=key).status_code == 410
    assert old.close_code() == 4409
    assert [party.post("commands", token, type="start").status_code for token in (party.token, "n" * 22)] == [
        403,
        200,
    ]


def test_removing_a_guest_and_ending_reach_the_tables(server, other_server):
    party = Party(server, 4)
    clients = dealt(party.sit(party.do("start")["tables"][0], server=other_server))
    listener = Listener(party, party.guests["p2"], other_server)
    listener.hear()
    party.do("remove", player="p2")
    assert (clients["p2"].close_code(), listener.close_code()) == (4403, 4403)
    assert party.view("p2")["you"] is None
    party.do("end")
    clients["p1"].until(lambda state: state["room"]["status"] == "round_over")


def test_a_guest_hears_of_their_table_and_of_no_other_while_the_big_screen_sees_all(server, other_server):
    party = Party(server, 6, rules=SHORT, table_size=3)
    listeners = {player: Listener(party, token, other_server) for player, token in party.guests.items()}
    screen = Listener(party, screen="on")
    assert {listener.hear()["newest"][0] for listener in listeners.values()} == {"Guest 6"}
    one, other = party.do("start")["tables"]
    bystander = listeners[other["players"][0]]
    assert bystander.hear(lambda frame: frame["table"])["table"] == other["code"]
    clients = dealt(party.sit(one))
    make_moves([*clients.values()], 1)
    screen.hear(lambda frame: any(table["cards"] for table in frame["tables"]), "progress")
    winner = play_out(clients)[0]
    assert listeners[winner].hear(lambda frame: frame["own"]["done"])["own"]["points"] == 60
    assert len(screen.hear(lambda frame: frame["playing"] == 1)["standings"]) == 6
    bystander.write(type="ping")
    assert bystander.read()["type"] == "pong"
    assert Client(server, {"code": other["code"]}).until()["room"]["party"]["code"] == party.code


def test_the_standings_open_in_a_spreadsheet_with_any_names(server):
    party, names = Party(server, rules=SHORT), ["=1+1", 'Đorđe, "Đole"', "@x", "山田"]
    for name in names:
        party.join(name)
    party.do("start")
    play_heat(party)
    answer = party.get(path="/standings.csv")
    assert answer.content.startswith(b"\xef\xbb\xbf")
    rows = [*csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))]
    assert {row["name"] for row in rows} == {"'=1+1", 'Đorđe, "Đole"', "'@x", "山田"}
    assert [(row["place"], row["points"], row["heat 1"]) for row in rows[:2]] == [
        ("1", "60", "60"),
        ("2", "40", "40"),
    ]
    with_semicolons = party.get(path="/standings.csv?separator=semicolon").content.decode("utf-8-sig")
    assert [*csv.DictReader(io.StringIO(with_semicolons), delimiter=";")] == rows
    in_finnish = party.get(path="/standings.csv?language=fi").content.decode("utf-8-sig").splitlines()
    assert in_finnish[0].split(",")[1::6] == ["Nimi", "Alkuerä 1"]
    assert in_finnish[1:] == answer.content.decode().splitlines()[1:]
    assert refusal(party.get(path="/standings.csv?language=xx")) == (422, "bad_request")


def test_making_a_party_needs_the_servers_password(launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PASSWORD="sesame"))
    assert http.post(f"{server.url}/api/parties", json={}).status_code == 401
    party = Party(server, 4, password="sesame")
    party.do("start")
    assert (server.stop(), "has stopped" in server.log()) in ((0, True), (-15, True))
