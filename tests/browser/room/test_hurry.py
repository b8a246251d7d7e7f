"""Hurrying someone who is idle."""

import re

from msgspec.structs import replace
from playwright.sync_api import expect

from bench.rigging import rewrite, with_clocks, with_phase
from tests.browser.drivers.thumbs import FAULTS, SQUARED
from tests.client import Client, create, join


def test_after_a_minute_anyone_can_start_a_clock_on_an_idle_turn(dealt, redis):
    host, _ = dealt(["blue-5 blue-6", "red-1 red-2"], {"turn_seconds": 0}, turn=1)
    expect(host.button("Hurry up")).to_have_count(0)
    rewrite(redis, host.code, lambda room: with_clocks(room, turn_began=room.game.at - 58_000, since=0))
    host.resize("old")
    expect(host.button("Hurry up")).to_be_visible()
    host.screenshot("hurry")
    host.tap("Hurry up")
    host.sees("Amra starts a clock: Guest 1 has 30 seconds.")
    expect(host.button("Hurry up")).to_have_count(0)


def test_someone_who_waits_for_a_seat_can_hurry_a_turn(dealt, person, redis):
    (host, guest), zoe = dealt(["blue-5 blue-6", "red-1 red-2"], {"turn_seconds": 0}), person()
    zoe.join(host.link, "Zoë")
    rewrite(redis, host.code, lambda room: with_clocks(room, turn_began=room.game.at - 60_000, since=0))
    guest.socket.close()
    zoe.tap("Hurry up")
    host.sees("Zoë starts a clock: you have 30 seconds.")


def with_an_idle_host(person, server, redis):
    """Two guests have not said that they are ready, so no countdown deals for the one who has."""
    amra, eero, seat = person(), person(), create(server)
    amra.resume(server, seat)
    eero.join(seat["url"], "Eero")
    for name in ("Iris", "Jon"):
        Client(server, join(server, seat["code"], name)).until()
    eero.tap("Ready")
    eero.sees("Not ready after all")
    expect(eero.button("Hurry up")).to_have_count(0)
    rewrite(redis, seat["code"], lambda room: with_wait(room, since=room.wait.since - 59_000))
    expect(eero.button("Hurry up")).to_be_visible()
    return amra, eero, seat["code"]


def with_wait(room, **fields):
    return with_phase(room, wait=replace(room.wait, **fields))


def look(who, name):
    for size in ("desktop", "old"):
        who.resize(size)
        who.screenshot(f"{name}-{size}")
        who.page.evaluate(SQUARED)
        assert who.page.evaluate(FAULTS) == []
        who.page.evaluate("document.adoptedStyleSheets = []")


def test_whoever_is_ready_can_hurry_an_idle_host_who_ends_that_with_one_tap(person, server, redis):
    amra, eero, _ = with_an_idle_host(person, server, redis)
    look(eero, "hurry-host")
    eero.tap("Not ready after all")
    expect(eero.button("Hurry up")).to_have_count(0)
    eero.tap("Ready", "Hurry up")
    eero.sees("No answer from Amra. In 2")
    look(eero, "host-is-hurried")
    amra.has_heard("The others are waiting for you.")
    expect(amra.page).to_have_title(re.compile("^The others are waiting for you"))
    look(amra, "hurried")
    amra.resize("desktop")
    assert amra.violations() == []
    amra.tap("I'm here")
    eero.sees("Waiting for Amra to start")
    expect(eero.button("Hurry up")).to_have_count(0)
    expect(amra.page.locator(".knock")).to_have_count(0)


def test_a_host_who_does_not_answer_lends_the_role_and_takes_it_back_with_one_tap(person, server, redis):
    amra, eero, code = with_an_idle_host(person, server, redis)
    eero.tap("Hurry up")
    amra.sees("The others are waiting for you.")
    rewrite(redis, code, lambda room: with_wait(room, hurry=replace(room.wait.hurry, until=1)))
    expect(amra.page.locator(".knock b")).to_have_text("Eero is now the host.")
    assert amra.page.locator(".notice", has_text="now the host").count() == 0
    eero.button("Start").click(trial=True)
    eero.button("Start").evaluate("(button) => [button.click(), button.click()]")
    amra.holds(7)
    eero.holds(7)
    assert eero.page.locator(".notice", has_text="moved on").count() == 0
    look(amra, "role-lent")
    amra.tap("I'm here", "Menu")
    amra.sees("Manage the room")
