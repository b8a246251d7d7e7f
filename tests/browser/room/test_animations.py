"""What each event shows and sounds like."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.animated

COUNT_EFFECTS = """window.effects = [];
    new MutationObserver((changes) => effects.push(...changes.flatMap((change) =>
        [...change.addedNodes].map((node) => node.textContent || node.firstChild.className)
    ))).observe(document.querySelector('#effects'), {childList: true})"""
COUNT_SOUNDS = """window.tones = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (when) { tones++; start.call(this, when) }"""


def test_events_have_their_moments_a_log_and_a_tab_title(dealt):
    amra, guest = dealt(["red-skip red-reverse red-draw2 red-1 red-2", "red-3 red-4 red-5"])
    expect(amra.page).to_have_title(f"Your turn · {amra.code} · Lastcard")
    amra.page.evaluate(COUNT_EFFECTS)
    for card in ("red-skip", "red-reverse", "red-draw2", "red-1"):
        amra.play(card)
    expect(amra.page).to_have_title(f"{amra.code} · Lastcard")
    assert {"flying", "Skipped!", "Reverse!", "+2"} <= set(amra.page.evaluate("effects"))
    amra.tap("What happened")
    expect(amra.page.locator(".log")).to_contain_text("Guest 1 takes 2 cards.")
    assert guest.until(lambda state: state["game"]["turn"] == 1)


def test_with_reduced_motion_no_card_flies(dealt, person):
    amra, _ = dealt(["red-skip red-1 red-2", "red-3"], browser=person(reduced_motion="reduce"))
    amra.page.evaluate(COUNT_EFFECTS)
    amra.play("red-skip")
    amra.has_heard("Guest 1 is skipped")
    assert amra.page.evaluate("effects") == ["Skipped!"]


def test_sounds_play_until_they_are_switched_off(dealt):
    amra, _ = dealt(["red-skip red-1 red-2", "red-3"])
    amra.page.evaluate(f"{COUNT_SOUNDS}; 0")
    amra.play("red-skip")
    amra.sees("is skipped")
    amra.tap("Menu")
    amra.page.get_by_label("Sound and vibration").uncheck()
    tones = amra.page.evaluate("tones")
    amra.tap("Close")
    amra.play("red-1")
    amra.sees("Guest 1 is playing")
    assert amra.page.evaluate("tones") == tones > 0
