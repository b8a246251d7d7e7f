import asyncio

from app.live import right_of_way
from app.live.right_of_way import RightOfWay


async def test_bots_wait_for_peoples_commands_and_then_go_in_order(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT_SECONDS", 600)
    way, gone = RightOfWay(), []

    async def think(bot):
        await way.wait_for_a_lull()
        gone.append(bot)
        way.commands = 1  # one arrives while it thinks

    way.commands = 1
    bots = [asyncio.create_task(think(bot)) for bot in range(3)]
    for number, bot in enumerate(bots):
        await asyncio.sleep(0.02)
        assert gone == [*range(number)]
        way.commands = 0
        await bot
    assert gone == [0, 1, 2]


async def test_a_node_with_no_lull_still_lets_its_bots_think():
    way = RightOfWay()
    way.commands = 1
    _, waiting = await asyncio.wait(
        [asyncio.create_task(way.wait_for_a_lull()) for _ in range(500)], timeout=30
    )
    assert not waiting
