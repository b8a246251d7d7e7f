"""Programs written against a release's engine keep working. Never edit the fixtures."""

import asyncio
import inspect
import json
from enum import EnumType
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
from engine import Rules, apply, catalogue
from engine.dealing import HAND_SIZE
from engine.decks import DECKS, Deck, DeckSide
from engine.effects import EFFECTS, stackable, targeted_rank
from engine.faces import FACES
from engine.moves import CATCH_CARDS, LOST_CHALLENGE_CARDS
from engine.state import EXPOSED_MS
from tests.engine.test_cases import FIXTURES
from tests.positions import move, table


def engine_names(file):
    """The server's Python names are in no user doc, and may change."""
    modules = json.loads((FIXTURES / file).read_bytes())
    return {module: names for module, names in modules.items() if module.startswith("engine")}


RELEASED = engine_names("names-1.0.json")


@pytest.mark.parametrize("module", RELEASED)
def test_every_released_name_is_there_and_takes_its_arguments(module):
    for name, arguments in RELEASED[module].items():
        found = attrgetter(name)(import_module(module))
        if isinstance(found, EnumType):  # its arguments are Python's own, and differ between versions
            continue
        assert not arguments or [*inspect.signature(found).parameters][: len(arguments)] == arguments, name


# An argument is written `name=` if it may be left out, and `*name` if it is passed only by keyword.
RELEASED_IN_1_1 = engine_names("names-1.1.json")


def is_field(module, name):
    owner, _, field = name.rpartition(".")
    classes = getattr(module, owner).__mro__ if owner else ()
    return any(field in inspect.get_annotations(one) for one in classes)


@pytest.mark.parametrize("module", RELEASED_IN_1_1)
def test_every_call_that_release_1_1_took_is_still_taken(module):
    for name, arguments in RELEASED_IN_1_1[module].items():
        if is_field(import_module(module), name):
            continue
        found = attrgetter(name)(import_module(module))
        if not inspect.isfunction(found) and not arguments:
            continue
        signature = inspect.signature(found)
        positional = [one.strip("=") for one in arguments if not one.startswith("*")]
        assert [*signature.parameters][: len(positional)] == positional, name
        assert {one.strip("*=") for one in arguments} <= {*signature.parameters}, name
        needed = {
            one.name
            for one in signature.parameters.values()
            if one.default is one.empty and one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
        }
        assert needed <= {one.strip("*") for one in arguments}, name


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
    assert (
        Rules().catch_cards,
        Rules().book.catch_ms,
        Rules().hand_size,
        catalogue()["numbers"]["lost_challenge"],
    ) == (CATCH_CARDS, EXPOSED_MS, HAND_SIZE, LOST_CHALLENGE_CARDS)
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
