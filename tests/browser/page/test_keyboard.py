"""Playing by keyboard, in any layout."""

import pytest
from playwright.sync_api import expect

from tests.browser.drivers.held_taps import wait_for_gate
from tests.browser.page.test_display_settings import HANDS
from tests.client import Client, join
from tests.rigging import rig

# Returns the button that the key presses, and keeps the press from it.
PRESS = """(press) => {
    let pressed = null;
    const note = (event) => { pressed = event.target.textContent; event.stopPropagation() };
    addEventListener('click', note, true);
    document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {...press, bubbles: true}));
    removeEventListener('click', note, true);
    return pressed }"""


@pytest.mark.real_durations
def test_a_whole_game_by_keyboard_alone_with_every_event_announced(person, server, redis):
    amra = person("desktop")
    keys = amra.page.keyboard

    def focused():
        return amra.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")

    def tab_to(name):
        amra.page.wait_for_timeout(400)  # as long as it takes to hear what is new
        for _ in range(40):
            if focused() == name:
                return keys.press("Enter")
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    amra.page.goto(server.url)
    amra.sees("Make a room")
    keys.press("Tab")
    keys.type("Amra\n")
    code = amra.page.locator(".code b").inner_text()
    eero = Client(server, join(server, code))
    amra.sees("Eero")
    tab_to("Start")
    amra.holds(7)
    rig(redis, code, ["red-skip blue-2 wild", "blue-3 blue-4"], draw="red-reverse yellow-1 yellow-2")
    amra.holds(3)
    amra.page.wait_for_timeout(400)
    keys.press("d")
    amra.holds(4)
    tab_to("Red Reverse, new, playable")
    amra.holds(3)
    expect(amra.card("red-skip")).to_be_focused()
    keys.press("ArrowRight")
    eero.do("chat", text="your go")
    amra.has_heard("Eero: your go")
    assert focused() == "Blue 2"
    keys.press("ArrowLeft")
    amra.page.wait_for_timeout(400)
    keys.press("Enter")
    expect(amra.card("wild")).to_have_attribute("data-fits", "yes")
    keys.press("u")
    tab_to("Wild, playable")
    tab_to("Blue")
    eero.until(lambda state: state["game"]["turn"] == 1)
    eero.do("play", card="blue-3")
    amra.has_heard("Catch Eero! Your turn. Eero plays Blue 3.")
    keys.press("c")
    amra.has_heard("You catch Eero")
    tab_to("Blue 2, playable")
    amra.sees("Play again")
    assert focused() == "You win the round"
    tab_to("Play again")
    amra.holds(7)


def test_a_phone_s_own_enter_key_leaves_no_keyboard_pointer(person, server):
    guest = person(has_touch=True, is_mobile=True)
    guest.page.goto(server.url)
    guest.page.get_by_label("Your name").fill("Amra")
    wait_for_gate(guest.button("Make a room"))
    guest.page.keyboard.press("Enter")
    guest.sees("Copy link")
    expect(guest.page.locator("body[data-keys]")).to_have_count(0)
    guest.page.keyboard.press("Tab")
    expect(guest.page.locator("body[data-keys]")).to_have_count(1)


def test_shortcuts_work_on_every_layout_and_single_keys_can_be_switched_off(dealt):
    amra, *_ = dealt(HANDS)
    chord = {"altKey": True, "shiftKey": True}

    def presses(key, code, **more):
        return amra.page.evaluate(PRESS, {"key": key, "code": code, **more})

    cyrillic, arabic, hindi, japanese = "\u0432", "\u064a", "\u094d", "Process"
    assert {presses(key, "KeyD") for key in (cyrillic, arabic, hindi, japanese)} == {"Draw"}
    dvorak = [presses("d", "KeyH"), presses("e", "KeyD"), presses("c", "KeyI"), presses("j", "KeyC")]
    assert dvorak == ["Draw", None, "Catch", None]
    assert (presses("&", "Digit1"), presses("é", "KeyD")) == ("My hand", None)
    assert presses("Î", "KeyH", keyCode=68, **chord) == "Draw"  # Dvorak on a Mac
    amra.tap("Menu", "Settings")
    amra.page.get_by_role("switch", name="Shortcuts of one key").click()
    amra.tap("Close")
    assert (presses("d", "KeyD"), presses("D", "KeyD", **chord)) == (None, "Draw")


def test_escape_ends_a_composition_and_leaves_the_chat_open(dealt):
    amra, *_ = dealt(HANDS)
    amra.tap("Chat")
    amra.page.get_by_label("Message", exact=True).focus()
    for composing in ({"isComposing": True}, {"keyCode": 229}):
        amra.page.evaluate(PRESS, {"key": "Escape", **composing})
        assert amra.page.get_by_role("dialog").count() == 1
    amra.page.evaluate(PRESS, {"key": "Escape"})
    assert amra.page.get_by_role("dialog").count() == 0


def test_arrows_move_in_a_picker_and_the_marks_can_be_switched_off(dealt):
    amra, _ = dealt(["wild blue-2", "red-2"])
    amra.play("wild")
    amra.page.keyboard.press("ArrowRight")
    expect(amra.button("Yellow")).to_be_focused()
    amra.tap("Cancel", "Menu", "Settings")
    amra.page.get_by_label("Mark the cards that fit").uncheck()
    expect(amra.page.locator("[data-fits]")).to_have_count(0)
