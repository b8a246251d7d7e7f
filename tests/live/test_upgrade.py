"""During an upgrade, a node of release 1.2 hands its rooms over to a new one."""

from bench import released
from bench.processes import lastcard
from engine import outcome, parse_record
from tests.client import Client, http, in_step, make_moves, start


def test_a_round_that_began_on_an_old_node_ends_on_a_new_one(launch, tmp_path, redis, server):
    old = launch(lastcard(tmp_path, redis.url, PYTHONPATH=str(released.unpack(tmp_path))))
    before = start(old, old, old, old, teams=2)
    before[3].do("chat", text="well played")
    make_moves(before, 4)
    hands, url = [client.game["hand"] for client in before], f"/api/rooms/{before[0].code}"

    after = [Client(server, before[0].seat)]
    assert [client.close_code() for client in before] == [1013] * 4
    assert http.get(old.url + url).json()["code"] == "newer_format"
    after += [Client(server, client.seat) for client in before[1:]]
    assert [client.until()["game"]["hand"] for client in after] == hands
    in_step(after)
    make_moves(after, 5000)

    [game] = http.get(f"{server.url}{url}/history").json()["matches"]
    record = http.get(f"{server.url}{url}/rounds/1").json()
    [line] = http.get(f"{server.url}{url}/journal").json()["chat"]
    assert [one["place"] for one in game["standings"]] == [1, 1, 2, 2]
    assert (outcome(parse_record(record))["winner"], record["players"][3]) == (
        after[0].game["winner"],
        line["name"],
    )
    assert "Traceback" not in old.log()
