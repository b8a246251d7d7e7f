"""Hurrying someone who is idle."""

from playwright.sync_api import expect

from bench.rigging import rewrite, with_clocks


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
