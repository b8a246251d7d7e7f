"""Programs written against a release keep working. Never edit the fixture."""

import inspect
import json
from importlib import import_module

import pytest

from engine import Rules, apply
from engine.decks import DECKS, Deck, DeckSide
from engine.effects import EFFECTS, stackable, targeted_rank
from engine.faces import FACES
from tests.engine.test_cases import FIXTURES
from tests.positions import move, table

RELEASED = json.loads((FIXTURES / "names-1.0.json").read_bytes())


@pytest.mark.parametrize("module", RELEASED)
def test_every_released_name_is_there_and_takes_its_arguments(module):
    for name, arguments in RELEASED[module].items():
        found = getattr(import_module(module), name)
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
