"""Rounds with Orca, by keyboard and by ear: python3 -m scripts.test -m orca

Add `-s` for all that was heard, and the figures. Only one Orca can run at a time, so `-n` does not work.
"""

import os
import time
from itertools import pairwise

import pytest

from bench.processes import wait_until
from bench.rigging import stored_room
from tests.browser.drivers.orca import listening_to
from tests.client import Client, create
from tests.rigging import rig

pytestmark = [pytest.mark.orca, pytest.mark.parametrize("browser", ["chromium", "firefox-esr"])]

CALL_HERTZ, CATCH_HERTZ = 1175, 1760
REACTION_SECONDS = 1  # from a sound to a key
BOTS_HAND = "red-4 red-5 red-6 red-8 red-9 red-0"
CARD = r"(?:(?:Red|Yellow|Green|Blue) \d|Wild)"


@pytest.fixture
def eero(server):
    """The host, on a plain socket. The views that it gets say what happened, and when."""
    return Client(server, create(server, "Eero", turn_seconds=0))


@pytest.fixture
def ear(browser, eero):
    """Amra, who has followed the link in a new browser and typed her name."""
    with listening_to(browser, eero.seat["url"]) as ear:
        step_to(ear, "Your name.* entry", "Tab", "Tab")
        ear.press(*"Amra", "Return")
        eero.until(lambda state: sum(one["connected"] for one in state["room"]["players"]) == 2)
        ear.hear_out()
        ear.press("Tab", "Tab")  # to a button, so that the deal finds Orca in browse mode
        ear.hear_out()
        yield ear


def step_to(ear, pattern, *keys):
    start = time.time()
    for key in keys:
        pressed = ear.press(key)
        ear.hear_out()
        if ear.all(pattern, pressed):
            return
    raise AssertionError(f"No key led to {pattern!r}: {ear.text(start)}")


def deal(ear, eero, redis, hands, **position):
    """Amra takes up the page's offer. Once the round waits for a person, it gets known cards."""
    dealt = time.time()
    eero.do("start")
    ear.hears("Press L.* screen reader", dealt)
    ear.hears("Bots now wait for you", ear.press("l"))
    wait_until(lambda: stored_room(redis, eero.code).on_turn.plays_in_person, "a person's turn", 90)
    ear.hear_out()
    rig(redis, eero.code, hands, **position)
    ear.hear_out()
    ear.press("Right", *["Left"] * 4)  # to the first card
    ear.hear_out()


def views_since(eero, since):
    eero.do("back")  # reads all that has come
    return [view for view in eero.frames if view["type"] == "state" and view["now"] > since * 1000]


def told(eero, kind, since):
    """Each such event, with its time."""
    views = views_since(eero, since)
    return [(view["now"] / 1000, one) for view in views for one in view["events"] if one["type"] == kind]


def report(name, *values):
    print(f"{name}: {', '.join(f'{one:.1f}' for one in values)} (load {os.getloadavg()[0]:.1f})")


def choose_what_fits(ear):
    """Asks what fits, and goes to the first such card, which is returned."""
    card = ear.hears(f"You can play: ({CARD})", ear.press("2")).match[1]
    ear.hear_out()
    focused = ear.all(f"({CARD})(, playable)? push button")
    if not focused:  # an alarm has cut the first card's name short
        step_to(ear, f"{card}, playable", "Right", "Left")
    elif focused[-1].match[1] != card:
        step_to(ear, f"{card}, playable", "Right", "Right", "Right")
    return card


def test_a_round_against_three_bots_is_won_by_ear(ear, eero, redis):
    eero.do("sit_out", sitting_out=True)
    for _ in range(3):
        eero.do("add_bot")
    ear.hear_out()
    deal(ear, eero, redis, ["red-1 red-2 red-3 blue-7 wild", *[BOTS_HAND] * 3], draw="yellow-2 " * 9)
    began, plays, words = time.time(), [], []
    while len(plays) < 5:
        if choose_what_fits(ear) == "Wild":
            ear.press("u")
            ear.hear_out()
            step_to(ear, "Red push button", "Return")
            step_to(ear, "Blue", "Right", "Right", "Right")
        plays.append(ear.press("Return"))
        ear.hears("Your turn|You win", plays[-1])
        ear.hear_out()
        words.append(len(ear.text(plays[-1]).split()))

    views = views_since(eero, began)
    turns = [b["now"] / 1000 for a, b in pairwise(views) if b["game"]["turn"] == 0 != a["game"]["turn"]]
    heard = [one.at for one in ear.all("Your turn", began)]
    delays = [next(at for at in heard if at > turn) - turn for turn in turns]
    report("Seconds until 'Your turn'", *delays)
    report("Seconds between turns", *(turn - played for played, turn in zip(plays, turns, strict=False)))
    report("Words between turns", *words[:-1])
    names = [player["name"] for player in views[0]["room"]["players"] if player["bot"]]
    moves = [
        f"{names[one['seat'] - 1]} plays {one['card'].replace('-', ' ').title()}"
        for _, one in told(eero, "played", began)
        if one["seat"]
    ]
    assert len(moves) == 9
    assert [one.match[0] for one in ear.all(rf"\w+ plays {CARD}", began)] == moves
    assert (len(turns), len(heard)) == (4, 4)
    assert max(delays) < 2
    assert ear.all("You win", plays[-1])
    assert not ear.all("grayed", began)
    assert all(one.at > plays[-1] for one in ear.all("Browse mode", began))  # only once the hand is gone


def test_a_catch_and_a_call_are_made_by_key_ahead_of_a_hard_bot(ear, eero, redis):
    eero.do("add_bot", level="hard")
    ear.hear_out()
    deal(ear, eero, redis, ["red-7 blue-9", "red-1 red-2", BOTS_HAND], draw="yellow-2 " * 9)
    began = time.time()
    eero.do("play", card="red-7")
    sounded = ear.hears_tone(CATCH_HERTZ, began)
    said = ear.hears("Catch Eero", began).at
    report("Seconds until the catch's sound and words", sounded - began, said - began)
    time.sleep(max(0, sounded + REACTION_SECONDS - time.time()))
    ear.hears("You catch Eero", ear.press("c"))
    assert (sounded - began < 1, said - began < 2) == (True, True)

    ear.hears("[Yy]our turn", began)
    ear.hear_out()
    choose_what_fits(ear)
    played = ear.press("Return")
    sounded = ear.hears_tone(CALL_HERTZ, played)
    said = ear.hears('Call "UNO', played).at
    report("Seconds until the call's sound and words", sounded - played, said - played)
    ear.hears('You call "UNO', ear.press("u"))
    assert sounded - played < 1
    assert [(one["seat"], one["target"]) for _, one in told(eero, "caught", began)] == [(1, 0)]


def test_every_key_reaches_the_page_from_the_hand(ear, eero, redis):
    deal(ear, eero, redis, ["red-7 red-8 red-6", "red-1 blue-2 blue-3"], turn=1, draw="red-4")
    for key, answer in (
        ("1", "You hold 3 cards: Red 1, Blue 2 and Blue 3"),
        ("2", "You can play: Red 1"),
        ("3", "On the pile: Red"),
        ("4", "Eero: 3 cards. Amra: 3 cards"),
        ("5", "Amra: 0 points"),
        ("6", "The cards are dealt"),
        ("alt+shift+1", "You hold 3 cards"),
        ("Down", "Blue 2"),
        ("Right", "Blue 3"),
        ("Return", "That does not fit"),
        ("shift+Left", "Red 1, Blue 3 and Blue 2"),
        ("d", "New in your hand: Red 4. Play it, or pass"),
        ("d", "You pass"),
    ):
        ear.hears(answer, ear.press(key), seconds=15)
        ear.hear_out()
    assert "grayed" not in ear.text()
