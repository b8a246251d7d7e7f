"""After an erasure, no answer, file or stored document has the name."""

from contextlib import suppress

import httpx
import pytest

from app.party import documents, heats
from app.store.redis.store import room_key
from bench.processes import RedisServer, lastcard, wait_until
from bench.rigging import load
from tests.client import Client, bearing, create, describe, http
from tests.party.parties import DIES_HALF_WAY, SHORT, Listener, Party, dealt, play_out, refusal

NAME, SAID = "Quetzal", "my secret word"
OF_A_TABLE = ("", "/journal", "/history", "/history.csv", "/fame", "/rounds/1")


class Site:
    """A server with a store of its own."""

    def __init__(self, launch, folder, store, **options):
        self.folder, self.redis = folder, launch(RedisServer(folder / "redis")) if store == "redis" else None
        self.server = launch(lastcard(folder, self.redis.url if self.redis else "", **options))

    def stored(self):
        """Every byte of the data folder and the logs, and what Redis has in memory."""
        found = []
        for path in self.folder.rglob("*"):
            with suppress(IsADirectoryError, FileNotFoundError):  # Redis replaces its files
                found.append(path.read_bytes())
        for key in self.redis.ask("KEYS", "lastcard:{??????}*") if self.redis else ():
            whole = ("LRANGE", key, 0, -1) if key.endswith(b":log") else ("HGETALL", key)
            found.append(f"{self.redis.ask(*whole)}".encode())
        return b"".join(found)

    def has(self, *words):
        stored = self.stored()
        return [word for word in words if word.encode() in stored]

    def loses(self, *words):
        wait_until(lambda: not self.has(*words), f"{words} to leave the store")


@pytest.fixture(params=["sqlite", "redis"])
def site(request, launch, tmp_path):
    return Site(launch, tmp_path, request.param)


def in_second_heat(server):
    """p1 has the name, and has chatted at a finished table and at a running one."""
    party, codes = Party(server, rules=SHORT, table_size=3), []
    for name in (NAME, "Bo", "Cy", "Di", "Ed", "Flo"):
        party.join(name)
    for command in ("start", "next"):
        tables = party.do(command)["tables"]
        codes += [table["code"] for table in tables]
        seated = sorted(
            (dealt(party.sit(table)) for table in tables), key=lambda clients: "p1" not in clients
        )
        seated[0]["p1"].do("chat", text=SAID)
        if command == "start":
            for clients in seated:
                play_out(clients)
            party.until("break")
    return party, codes, seated[0]


def told(party, codes):
    paths = [f"rooms/{code}{path}" for code in codes for path in OF_A_TABLE]
    paths += [f"parties/{party.code}{path}" for path in ("", "/standings.csv")]
    answers = (http.get(f"{party.server.url}/api/{path}", headers=bearing(party.token)) for path in paths)
    text = "".join(answer.text for answer in answers)
    return [word for word in (NAME, SAID) if word in text]


@pytest.mark.parametrize(
    "way", ["party", "after leaving", "after removal", "table's route", "table's command"]
)
def test_a_forgotten_name_and_its_chat_leave_the_party_and_every_table(site, way):
    party, codes, clients = in_second_heat(site.server)
    token, points = party.guests["p1"], party.points()
    assert told(party, codes) == site.has(NAME, SAID) == [NAME, SAID]
    if way == "after leaving":
        clients["p1"].do("leave")
        party.post("leave", token)
    elif way == "after removal":
        party.do("remove", player="p1")
        del points["p1"]

    if way == "table's command":
        clients["p1"].do("forget")
        assert clients["p1"].close_code() == 1000
    else:
        path = f"rooms/{clients['p1'].code}" if way == "table's route" else f"parties/{party.code}"
        url = f"{site.server.url}/api/{path}/forget"
        assert [http.post(url, headers=bearing(token)).status_code for _ in range(2)] == [204, 204]
    assert (told(party, codes), party.points(), party.view("p1")["you"]) == ([], points, None)
    site.loses(NAME, SAID)
    assert site.has("Flo") == ["Flo"]


@pytest.mark.parametrize("then", ["waits", "is turned down", "withdraws", "joins and leaves", "joins"])
def test_someone_who_never_played_can_be_forgotten_too(site, then):
    party = Party(site.server, 1)
    number, token = party.knock(name=NAME)
    assert site.has(NAME) == [NAME]
    if then == "withdraws":
        http.delete(f"{site.server.url}/api/parties/{party.code}/knocks/{number}", headers=bearing(token))
    elif then != "waits":
        party.do("vouch", knock=number, allow=then != "is turned down")
    if then == "joins and leaves":
        party.post("leave", token)
    assert [party.post("forget", one).status_code for one in (None, "wrong", token)] == [401, 401, 204]
    assert (told(party, []), party.view()["guests"]) == ([], 1)
    site.loses(NAME)


def test_a_forgotten_guest_is_someone_in_the_standings_and_the_party_goes_on_without_them(server):
    party, _, clients = in_second_heat(server)
    bystander = Listener(party, party.guests["p6"])
    bystander.hear()
    party.post("forget", party.guests["p1"])
    assert NAME not in f"{bystander.hear(lambda frame: frame['erasures'])}"
    [row] = [row for row in party.view()["standings"] if row["player"] == "p1"]
    assert (row["forgotten"], row["missing"]) == (True, True)
    assert ",Someone," in party.get(path="/standings.csv").text
    assert ",Jemand," in party.get(path="/standings.csv?language=de").text
    assert refusal(party.post("knocks", player="p1", token="t" * 22)) == (404, "no_such_player")
    del clients["p1"]
    for table in party.view()["tables"]:
        play_out(party.sit(table, without=["p1"]))
    party.until("break")
    assert (
        sorted(one for table in party.do("next")["tables"] for one in table["players"]) == [*party.guests][1:]
    )


def test_a_removed_token_stays_out_after_it_is_forgotten(server):
    party = Party(server, 2)
    party.do("remove", player="p1")
    party.post("forget", party.guests["p1"])
    assert refusal(party.post("players", name="New", token=party.guests["p1"])) == (403, "party_locked")
    party.do("vouch", knock=party.knock(party.guests["p1"], name="New")[0], allow=True)
    assert party.view("p1")["you"] == "p3"


def test_a_reserve_is_forgotten_at_the_final(site):
    party = Party(site.server, 4, rules=SHORT, heats=1, finalists=2)
    reserve = play_out(party.sit(party.do("start")["tables"][0]))[2]
    party.do("rename", player=reserve, name=NAME)
    party.until("break")
    party.do("next")
    party.post("forget", party.guests[reserve])
    site.loses(NAME)


def is_gone(party, codes):
    rooms = [http.get(f"{party.server.url}/api/rooms/{code}") for code in codes]
    return {answer.status_code for answer in (party.get(), *rooms)} == {404}


def test_a_deleted_party_leaves_nothing(site):
    party, codes, _ = in_second_heat(site.server)
    assert refusal(party.post("commands", party.guests["p1"], type="delete")) == (403, "not_organiser")
    assert party.do("delete")["standings"] == []
    assert is_gone(party, codes)
    site.loses(NAME, SAID, "Flo")


def test_deleting_closes_the_sockets_on_every_node_and_no_node_makes_a_table_again(
    server, other_server, redis
):
    party = Party(server, 4)
    taken = heats.start(documents.decode(load(redis, party.code).document), 0).tables[0].code
    redis.ask("RENAME", room_key(create(server)["code"]), room_key(taken))
    [table] = party.do("start")["tables"]
    clients = dealt(party.sit(table, server=other_server))
    listener = Listener(party, party.guests["p1"], other_server)
    listener.hear()
    party.do("delete")
    assert (listener.close_code(), clients["p2"].close_code()) == (4404, 4404)
    assert {"type": "deleted"} in clients["p2"].events()
    party.server = other_server
    assert is_gone(party, [table["code"]])
    assert describe(server, taken)["players"][0]["name"] == "Amra"


@pytest.mark.parametrize("store", ["sqlite", "redis"])
@pytest.mark.parametrize("erasure", ["forget", "delete"])
def test_an_erasure_is_finished_though_the_node_dies_half_way(launch, tmp_path, store, erasure):
    site = Site(launch, tmp_path, store, entry=("-c", DIES_HALF_WAY))
    party, codes, clients = in_second_heat(site.server)
    token, path = (party.guests["p1"], "forget") if erasure == "forget" else (party.token, "commands")
    with pytest.raises(httpx.TransportError):
        party.post(path, token, type=erasure)
    site.server.kill()
    assert site.has(NAME) == [NAME]
    site.server.start()
    Client(site.server, next(client.seat for player, client in clients.items() if player != "p1"))
    party.get()
    site.loses(NAME, SAID)
    assert is_gone(party, codes) == (erasure == "delete")
