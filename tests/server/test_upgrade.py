"""During an upgrade, a node of release 1.2 and a new one serve the same rooms."""

from bench import released
from bench.processes import lastcard
from tests.client import Client, http, make_moves, sit


def test_an_old_and_a_new_node_play_a_game_together(launch, tmp_path, redis, server):
    old = launch(lastcard(tmp_path, redis.url, PYTHONPATH=str(released.unpack(tmp_path))))
    host, _, _, last = clients = sit(
        server, old, server, old, hand_size=3, teams=2, scoring="wins", target_score=2
    )
    Client(server, {"code": host.code}).until(lambda state: state["room"]["watchers"])
    while host.state["room"]["status"] != "game_over":
        host.do("start")
        make_moves(clients, 5000)
    last.do("chat", text="well played")
    match = host.until(lambda state: state["version"] >= last.state["version"])["room"]["match"]
    assert [one["place"] for one in match["standings"]] == [1, 1, 3, 3]
    assert {one["player"] for one in match["standings"][:2]} == {*last.state["room"]["match"]["winners"]}
    [game] = http.get(f"{server.url}/api/rooms/{host.code}/history").json()["matches"]
    assert game["standings"] == match["standings"]
