"""A tap does what was meant, also when it comes twice."""

import pytest
from playwright.sync_api import expect

from bench.rigging import stored_room
from tests.browser.drivers.held_taps import wait_for_gate
from tests.browser.drivers.thumbs import CLICK
from tests.client import join

pytestmark = pytest.mark.real_durations

SLOW_MS, HELD_BACK_MS = 420, 600
# The click that a key makes bears the time at which the page got to it, and a busy machine stretches that.
STAMP_CLICKS = """() => {
    const start = performance.now();
    Object.defineProperty(MouseEvent.prototype, 'timeStamp', {get: () => start + window.clicksAt}) }"""
twice = pytest.mark.parametrize("gap", [120, 250])


def moves_of_two_taps(thumb, prepare):
    """For each of a few tries, but those in which a busy machine stretched the gap."""
    for _ in range(10):
        one, other = prepare()
        before = thumb.room.moves
        thumb.gesture([one, *CLICK, other, SLOW_MS, *CLICK])
        first, second = thumb.run("() => presses.slice(-2)")
        thumb.lacks(".held[data-fresh], .rest[data-fresh], .rest[aria-disabled]:not([data-off])")
        if second - first < HELD_BACK_MS - 20:
            yield thumb.room.moves - before


def test_a_slow_double_tap_is_one_move_and_quick_play_is_two(thumb):
    thumb.resize(320, 568)
    thumb.deal(["red-1", "red-2"])

    def draw():
        thumb.rig(["blue-1 blue-2", "red-2"], draw="red-4 red-5")
        return [thumb.spot(".rest", "Draw")] * 2

    def skip_then_draw():
        thumb.rig(["red-skip blue-1 blue-2", "red-2"])
        return thumb.spot("[data-card=red-skip]"), thumb.spot(".stock")

    assert next(moves_of_two_taps(thumb, draw)) == 1
    assert 2 in moves_of_two_taps(thumb, skip_then_draw)


@pytest.mark.parametrize("control", [".action.rest", ".stock"])
def test_a_second_tap_where_a_card_was_drawn_never_passes(dealt, person, redis, control):
    amra, guest = dealt(["blue-1 blue-2", "red-2"], draw="red-4", browser=person("old"))
    amra.tap_twice(amra.page.locator(control), 800)
    assert stored_room(redis, amra.code).game.phase == "drawn"
    amra.page.locator(".status").get_by_role("button", name="Pass").click()
    guest.until(lambda state: state["game"] and state["game"]["turn"] == 1)


def test_the_key_that_drew_passes_but_not_as_an_echo(dealt, redis):
    amra, guest = dealt(["blue-1 blue-2", "red-2"], draw="red-4")
    amra.page.evaluate(STAMP_CLICKS)

    def press_at(ms):
        amra.page.evaluate("(ms) => { window.clicksAt = ms }", ms)
        amra.page.keyboard.press("d")

    press_at(0)
    wait_for_gate(amra.button("Pass"))
    press_at(SLOW_MS)
    amra.page.wait_for_timeout(HELD_BACK_MS)  # in which a pass would arrive
    assert stored_room(redis, amra.code).game.phase == "drawn"
    press_at(HELD_BACK_MS + 1)
    guest.until(lambda state: state["game"] and state["game"]["turn"] == 1)


@pytest.mark.animated
@twice
def test_a_skip_in_a_duel_does_not_also_play_the_next_card(dealt, redis, gap):
    amra, _ = dealt(["red-1 red-2 red-skip red-skip", "red-2"])
    amra.tap_twice(amra.card("red-skip"), gap)
    assert stored_room(redis, amra.code).moves == 1


@pytest.mark.animated
@twice
def test_a_won_challenge_does_not_also_draw_and_its_verdict_stays(dealt, redis, gap):
    amra, guest = dealt(["blue-1 blue-2", "wild-draw4 red-1 red-2"], {"challenge": True}, turn=1)
    guest.do("play", card="wild-draw4", color="green")
    amra.tap_twice(amra.button("Challenge"), gap)
    assert stored_room(redis, amra.code).moves == 2
    amra.tap("Draw")
    expect(amra.page.locator(".lasting")).to_contain_text("it was a bluff")


@pytest.mark.animated
@twice
def test_in_the_lobby_a_second_tap_removes_starts_and_draws_nothing(person, server, redis, gap):
    amra = person("small")
    code = amra.create(server.url)
    join(server, code)
    amra.tap("Add a bot", "Add a bot", "Add a bot")
    amra.sees("Juno")
    amra.open_player("Pip")
    amra.tap_twice(amra.button("Remove Pip"), gap)
    amra.remove("Eero")
    amra.tap_twice(amra.button("Remove"), gap)
    room = stored_room(redis, code)
    assert ([member.name for member in room.members], room.status) == (
        ["Amra", "Dot", "Juno"],
        "lobby",
    )
    amra.tap_twice(amra.button("Start"), gap)
    assert stored_room(redis, code).moves == 0


@pytest.mark.animated
@twice
def test_catch_and_uno_work_at_once_and_do_not_scold_afterwards(dealt, redis, gap):
    amra, guest = dealt(["red-1 red-2", "red-3 red-4"])
    amra.play("red-1")
    amra.tap_twice(amra.page.locator(".uno[data-urgent]"), gap)
    guest.do("play", card="red-3")
    catch = amra.page.locator(".catch[data-urgent]")
    assert catch.get_attribute("data-fresh") is None
    amra.tap_twice(catch, gap)
    assert (amra.page.locator(".notice").count(), stored_room(redis, amra.code).moves) == (0, 4)
