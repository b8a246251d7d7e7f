"""Zoom, large cards and the system's own colours."""

import pytest
from playwright.sync_api import expect

from tests.browser.drivers.thumbs import FAULTS, SQUARED
from tests.rigging import rig

TEXT_SIZES = """() => ['.status h1', '.status p', '.action', '.name', '.count', '.pill', '.bar b']
    .map((selector) => parseFloat(getComputedStyle(document.querySelector(selector)).fontSize))"""
HANDS = ["red-1 red-2 blue-3 blue-4 green-5 yellow-6 wild", "red-3 red-4", "red-5", "red-6"]


def test_on_a_phone_at_200_percent_the_tables_text_doubles(dealt):
    amra, *_ = dealt(HANDS)
    for width, height in ((390, 844), (844, 390), (320, 568)):
        amra.resize((width, height))
        plain = amra.page.evaluate(TEXT_SIZES)
        amra.resize((width // 2, height // 2))
        amra.screenshot(f"zoomed-{width}")
        growth = [
            2 * zoomed / usual for zoomed, usual in zip(amra.page.evaluate(TEXT_SIZES), plain, strict=True)
        ]
        assert min(growth) >= 2, (width, growth)


def test_at_200_percent_the_actions_take_one_row_and_the_keyboards_card_is_in_view(dealt, redis):
    amra, *_ = dealt(HANDS)
    amra.resize((160, 284))
    amra.card("red-1").focus()
    amra.page.keyboard.press("ArrowRight")
    amra.page.evaluate("scrollTo(0, 0)")
    rig(redis, amra.code, ["blue-3 blue-4", *HANDS[1:]])
    expect(amra.card("blue-3")).to_be_focused()
    amra.settle()
    amra.screenshot("zoomed-focus")
    card, actions = amra.card("blue-3").bounding_box(), amra.page.locator(".actions").bounding_box()
    assert actions["height"] < 2 * 44
    assert 0 <= card["y"] + card["height"] / 2 <= actions["y"]


def test_large_cards_are_half_as_large_again_and_a_card_moves_without_a_drag(dealt):
    amra, *_ = dealt(HANDS)
    amra.resize("old")

    def widths():
        amra.settle()
        return [
            amra.page.locator(part).first.evaluate("(one) => one.offsetWidth")
            for part in (".held", ".discard")
        ]

    usual = widths()
    amra.tap("Menu", "Settings")
    amra.page.get_by_role("switch", name="Large cards").click()
    amra.page.get_by_label("Move a card").select_option(label="Red 1")
    amra.screenshot("access")
    amra.page.reload()
    amra.holds(7)
    assert amra.hand()[-2:] == ["wild", "red-1"]
    assert all(large >= 1.5 * small for large, small in zip(widths(), usual, strict=True)), (widths(), usual)
    for size in ("old", "phone", "desktop"):
        amra.resize(size)
        amra.screenshot(f"large-{size}")
    amra.page.evaluate(SQUARED)
    assert (amra.page.evaluate(FAULTS), amra.violations()) == ([], [])
    amra.play("wild", "Blue")
    amra.holds(6)


@pytest.mark.parametrize(
    "setting", [{"forced_colors": "active"}, {"contrast": "more", "color_scheme": "dark"}], ids=str
)
def test_the_systems_own_display_settings_hide_nothing(dealt, person, setting):
    amra, *_ = dealt(HANDS, browser=person(**setting))
    amra.screenshot(f"system-{next(iter(setting))}")
    if "forced_colors" in setting:
        for marked in (".held[data-card=red-1] > span", ".status"):
            expect(amra.page.locator(marked)).to_have_css("outline-style", "solid")
        expect(amra.page.locator(".pill.color")).to_have_css("background-color", "rgb(220, 52, 56)")
    assert amra.violations() == []
    amra.tap("Menu", "Settings")
    amra.sees("Large cards")
    amra.screenshot(f"system-{next(iter(setting))}-menu")
    assert amra.violations() == []


def test_a_browsers_forced_dark_mode_puts_no_white_text_on_yellow(dealt):
    amra, _ = dealt(["red-1 blue-2 blue-3", "red-3"], {"turn_seconds": 0}, top="yellow-9")
    amra.resize("old")
    labels = [amra.page.locator(label) for label in (".pill.color", ".seat[data-last] .count")]
    for theme in ("dark", "light"):
        amra.page.emulate_media(color_scheme=theme)
        for label in labels:
            expect(label).to_have_css("background-color", "rgb(255, 194, 26)")
    amra.context.new_cdp_session(amra.page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    amra.page.reload()  # styles that are already computed do not follow the switch
    for label in labels:
        expect(label).to_have_css("background-color", "rgb(143, 95, 0)")
    amra.screenshot("forced-dark")
