"""Programs written against a release keep working. Never edit the fixtures."""

import asyncio
import inspect
import json
from importlib import import_module
from operator import attrgetter
from types import SimpleNamespace

import pytest

from app.live.eager import start_now
from app.live.node import Node
from app.live.replica import Replica
from app.live.table import Table
from app.room.seating import join
from app.store.redis import RedisStore
from engine import Rules, apply
from engine.decks import DECKS, Deck, DeckSide
from engine.effects import EFFECTS, stackable, targeted_rank
from engine.faces import FACES
from tests.engine.test_cases import FIXTURES
from tests.positions import move, table

RELEASED = {
    module: names
    for file in ("names-1.0.json", "server-names-1.0.json")
    for module, names in json.loads((FIXTURES / file).read_bytes()).items()
}


@pytest.mark.parametrize("module", RELEASED)
def test_every_released_name_is_there_and_takes_its_arguments(module):
    for name, arguments in RELEASED[module].items():
        found = attrgetter(name)(import_module(module))
        assert not arguments or [*inspect.signature(found).parameters][: len(arguments)] == arguments, name


def test_the_released_spellings_mean_what_they_did():
    side = DeckSide({"skip": 20, "reverse": 20, "draw2": 20}, {"wild": 50, "wild-draw4": 50}, zeros=1)
    classic = DECKS["classic", "standard"]
    assert Deck({"light": side}).faces("light") == classic.faces("light")
    assert (classic.sides["light"].wilds, DECKS["flip", "standard"].blocks_draw_color) == (side.wilds, True)
    assert (stackable("matching", FACES["light"]["red-draw2"]), targeted_rank(Rules(seven_zero=True))) == (
        True,
        "7",
    )
    assert {*EFFECTS} == {
        "skip",
        "skipall",
        "reverse",
        "flip",
        "drawcolor",
        "draw1",
        "draw2",
        "draw4",
        "draw5",
    }
    assert apply(table(["red-1", "red-2"], rules=Rules("classic", "standard")), move("red-1"))[0].winner == 0


async def test_a_room_is_changed_through_a_table_and_a_replica(redis):
    node, seen = Node(RedisStore(redis.url)), []
    async with node.running():
        code = (await node.create_room(Rules(), "Amra", "a")).code
        with node.table(code) as held:
            await held.replica.change(lambda room, now: join(room, "Eero", "b", now))
        replica = Replica(
            code, node.store, node.pulse, SimpleNamespace(advanced=seen.append, lost=seen.append)
        )
        await replica.change(lambda room, now: join(room, "Iris", "c", now))
        own_table = Table(code, node.store, node.pulse, seen.append)
        room = await own_table.replica.read()
        assert await replica.read_log(1) == []
    assert [player.name for player in room.players] == ["Amra", "Eero", "Iris"]
    assert [len(room.players) for room in seen] == [2, 3]


async def test_an_eager_task_runs_at_once_and_then_to_its_end():
    done = []

    async def work():
        done.append("begun")
        await asyncio.sleep(0)
        done.append("ended")

    task = start_now(work())
    assert done == ["begun"]
    await task
    assert done == ["begun", "ended"]
