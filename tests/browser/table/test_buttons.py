"""A move and the two calls, also while the server has yet to answer."""

import pytest
from playwright.sync_api import expect

from bench.rigging import stored_room


@pytest.mark.animated
def test_a_tap_answers_before_the_server_and_is_undone_if_refused(dealt, person):
    phone, held = person(), []

    def relay(page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(
            lambda sent: held.append((server_side, sent)) if '"play"' in sent else server_side.send(sent)
        )

    phone.page.route_web_socket("**/ws/*", relay)
    amra, _ = dealt(["red-1 blue-2 blue-3", "red-2"], browser=phone)
    top = amra.card("red-1").evaluate(
        """(card) => new Promise((done) => {
            card.click();
            requestAnimationFrame(() => done(document.querySelector('.discard').dataset.card));
        })"""
    )
    assert (top, amra.hand()) == ("red-1", ["blue-2", "blue-3"])
    server_side, sent = held[0]
    server_side.send(sent.replace("red-1", "red-8"))
    amra.holds(3)
    expect(amra.page.locator(".discard")).to_have_attribute("data-card", "red-9")


BAR_IS_HALF_GONE = """() => [...document.querySelectorAll('[data-urgent]')]
    .some((button) => new DOMMatrix(getComputedStyle(button, '::after').transform).a < 0.5)"""


def test_uno_can_be_pressed_after_the_play_even_with_a_sheet_open(dealt):
    amra, guest = dealt(["red-1 red-2", "red-3"])
    amra.play("red-1")
    amra.tap("Rules")
    amra.page.locator(".uno[data-urgent]").click()
    guest.until(lambda state: any(event["type"] == "uno" for event in state["events"]))
    assert guest.send("catch", target=0) == "missed_catch"


def test_after_four_real_seconds_the_countdown_is_over(dealt):
    amra, guest = dealt(["red-1 red-2 red-3", "red-3 red-4"], turn=1)
    guest.do("play", card="red-3")
    amra.page.wait_for_function(BAR_IS_HALF_GONE)
    expect(amra.page.locator("[data-urgent]")).to_have_count(0)
    amra.page.wait_for_timeout(200)
    amra.tap("Catch")
    amra.sees("Nobody to catch")


def test_uno_survives_a_reload_and_goes_with_a_card_tapped_before_the_view(dealt, person, redis):
    phone, deaf = person(), []

    def relay(page_side):
        server_side = page_side.connect_to_server()
        server_side.on_message(lambda message: deaf or page_side.send(message))

    phone.page.route_web_socket("**/ws/*", relay)
    amra, guest = dealt(["red-1 red-2", "red-3 red-4 red-5"], turn=1, browser=phone)
    amra.tap("UNO!")
    amra.page.reload()
    expect(amra.button("UNO!")).to_have_attribute("aria-pressed", "true")
    deaf.append(True)
    guest.do("play", card="red-3")
    amra.card("red-2").click()
    amra.page.wait_for_timeout(200)
    guest.until(lambda state: state["game"]["counts"] == [1, 2])
    assert stored_room(redis, amra.code).game.exposed == ()


@pytest.mark.real_durations
def test_a_finger_that_was_on_its_way_to_a_race_is_told_and_plays_nothing(dealt, redis):
    amra, eero = dealt(["red-9 blue-1 blue-2", "red-7 red-8"], {"jump_in": True, "catch_seconds": 10}, turn=1)
    amra.will_tap(".held[data-card=red-9]", 0, after=".discard[data-card=red-7]")
    eero.do("play", card="red-7")
    amra.page.locator(".notice", has_text="Someone else was quicker.").click()
    expect(amra.page.locator(".notice")).to_have_count(0)
    amra.will_tap(".catch", 0, after=".catch:not([data-urgent])")
    eero.do("uno")
    amra.sees("Someone else was quicker.")
    assert stored_room(redis, amra.code).moves == 2
