"""No picker hides what its choice is made by."""

import pytest

from tests.browser.drivers.thumbs import FAULTS
from tests.browser.table.test_strip import NAMES

SIZES = ((320, 568), (390, 844), (844, 390), (1440, 900))


@pytest.mark.parametrize("thumb", ["chromium"], indirect=True)
def test_every_picker_leaves_the_table_in_sight(thumb):
    rules = {"deck": "knockout", "multi_play": True, "seven_zero": True}
    mine = "wild-draw10 red-7 red-5 red-5 blue-5 green-5 yellow-5 blue-1 blue-2"
    hands = [mine, *["blue-1 blue-2"] * 8, "wild-roulette blue-1 blue-2"]
    *_, last = thumb.deal(hands, rules, NAMES)
    found = {}

    def look(name):
        thumb.find(".picker")
        for size in SIZES:
            thumb.resize(*size)
            thumb.rest()
            thumb.screenshot(f"picker-{name}-{size[0]}")
            if faults := thumb.run(FAULTS):
                found[name, size] = faults

    for name, card in (("colour", "wild-draw10"), ("swap", "red-7"), ("run", "red-5")):
        thumb.play(card)
        look(name)
        thumb.press("Cancel")
    thumb.rig(hands, turn=9)
    last.until(lambda state: state["game"] and state["game"]["turn"] == 9)
    last.do("play", card="wild-roulette")
    look("roulette")
    assert not found, str(found)
