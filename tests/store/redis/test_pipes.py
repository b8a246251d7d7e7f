"""Many rooms' calls share one connection."""

import asyncio

from app.store.contract import StoreUnfit, Write
from app.store.redis.store import room_key
from bench.processes import RedisServer
from tests.store.test_contract import Ear, version


async def test_a_cancelled_or_failed_call_gives_nobody_else_its_answer(open_store, redis):
    store = await open_store(redis.url)
    for number in range(6):
        await store.swap(Write(f"piped{number}", b"", version(number)))
    redis.client.set(room_key("piped3"), "not a hash")
    calls = [asyncio.create_task(store.load(f"piped{number}")) for number in range(6)]
    await asyncio.sleep(0)
    calls[1].cancel()
    answers = await asyncio.gather(*calls, return_exceptions=True)
    assert [answers[number] for number in (0, 2, 4, 5)] == [version(number) for number in (0, 2, 4, 5)]
    assert [type(answers[1]), type(answers[3])] == [asyncio.CancelledError, StoreUnfit]


async def test_a_write_is_published_only_if_another_node_listens(open_store, launch, tmp_path):
    redis, ears = launch(RedisServer(tmp_path)), [Ear(), Ear()]
    writer, other = [await open_store(redis.url, ear) for ear in ears]
    writer.watch("A")
    await ears[0].next()
    await writer.swap(Write("A", b"", version(1)))
    assert "cmdstat_publish" not in redis.client.info("commandstats")
    other.watch("A")
    await ears[1].next()
    await writer.swap(Write("A", version(1).stamp, version(2)))
    assert await ears[1].next() == {("A", version(2), version(1).stamp)}
