"""All databases of one Redis share its channels."""

import pytest

from app.store.contract import Stored, Write
from app.store.redis.store import RedisStore, room_key
from bench.processes import RedisServer, lastcard
from tests.client import Client, make_moves, start
from tests.store.test_contract import Ear, version


async def test_a_node_believes_only_its_own_database_and_doubts_an_earlier_release(redis):
    ear, stores = Ear(), [RedisStore(f"{redis.url}/{number}") for number in (1, 1, 0, 11)]
    for store in stores:
        await store.open(ear)
    watcher, *writers = stores
    watcher.watch("shared")
    await ear.next()
    for number, writer in enumerate(writers):
        await writer.swap(Write("shared", b"", version(number)))
    redis.client.publish(room_key("shared"), b"@1 stamp9 {}")
    heard = [await ear.next(), await ear.next()]
    for store in stores:
        await store.close()
    assert heard == [{("shared", version(0), b"")}, {("shared", Stored(b"", b""), b"")}]


@pytest.mark.parametrize(("real", "copy"), [(0, 1), (1, 0)])
def test_play_in_a_copy_of_the_database_leaves_the_real_table_alone(launch, tmp_path, real, copy):
    redis = launch(RedisServer(tmp_path))
    server, rehearsal = (launch(lastcard(tmp_path, f"{redis.url}/{number}")) for number in (real, copy))
    players = start(server, server)
    redis.ask("SELECT", real)
    for key in redis.client.keys(f"{room_key(players[0].code)}*"):
        redis.ask("COPY", key, key, "DB", copy)
    Client(rehearsal, players[0].seat).do("chat", text="only a rehearsal")
    make_moves(players, 4)
    assert "rehearsal" not in str(players[1].state)
