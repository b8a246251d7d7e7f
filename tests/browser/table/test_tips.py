"""A tip or a hint says only what the rules in force and the legal moves bear out."""

from playwright.sync_api import expect

from bench.rigging import rewrite, with_game
from engine.state import Penalty
from tests.browser.table.test_bots import alone
from tests.rigging import rig

TIPS = ["catch", "uno", "out", "stack", "fits", "draw", "wild", "roulette", "flip", "seven", "zero", "limit"]


def test_each_tip_comes_once_and_a_hint_marks_a_card_with_its_reason(person, server, redis):
    guest = person()
    guest.page.goto(server.url)
    expect(guest.button("Play against bots")).to_be_visible()
    planned = guest.page.evaluate("JSON.parse(localStorage.lastcard).tips")
    alone(guest, server, Bots="1")
    # The random deal may have used up any tip, so they are put back from a page that shows none.
    guest.page.goto(server.url)
    guest.page.evaluate(
        "(tips) => localStorage.lastcard = JSON.stringify({...JSON.parse(localStorage.lastcard), tips})",
        planned,
    )
    rig(redis, guest.code, ["red-1 blue-2 blue-3", "red-2"])
    guest.page.goto(f"{server.url}/r/{guest.code}")
    tip = guest.page.locator("[data-tip]")
    expect(tip).to_contain_text("Red 1 fits")
    rig(redis, guest.code, ["blue-1 blue-2 blue-3", "red-2"])
    expect(tip).to_contain_text("tap Draw")
    rig(redis, guest.code, ["red-1 blue-9 red-3", "green-2"])
    guest.page.reload()
    guest.holds(3)
    expect(tip).to_have_count(0)
    rig(redis, guest.code, ["wild red-1 red-3 blue-2", "green-2 " * 7])
    guest.holds(4)
    guest.tap("Hint")
    expect(guest.page.locator(".held[data-hinted]")).to_have_count(1)
    expect(guest.page.locator(".passing .advice")).to_contain_text("Play Red")
    guest.screenshot("hint")


def test_a_hint_calls_a_penalty_what_its_button_does(person, server, redis):
    guest = alone(person(), server, Deck="knockout", Bots="1")
    rig(redis, guest.code, ["blue-1 blue-2", "red-2"], top="red-draw4")
    rewrite(redis, guest.code, lambda room: with_game(room, pending=Penalty(8, 1)))
    expect(guest.page.locator(".action.rest")).to_have_text("Take 8 cards")
    guest.tap("Hint")
    expect(guest.page.locator(".passing .advice")).to_have_text(
        "Take 8 cards. Nothing that you hold can be played."
    )
    expect(guest.page.locator("[data-hinted]")).to_have_text("Take 8 cards")


def test_a_hint_takes_the_focus_and_goes_once_a_rival_s_hand_changes(person, server, redis):
    guest = alone(person(), server, Deck="knockout", Bots="1")
    hand = "red-1 red-7 blue-2 blue-3 blue-4 green-5"
    rig(redis, guest.code, [hand, "green-2"])
    guest.holds(6)
    guest.button("Hint").press("Enter")
    guest.sees("You get a smaller hand than you give away.")
    expect(guest.card("red-7")).to_be_focused()
    rig(redis, guest.code, [hand, "green-2 " * 7])  # as after a catch
    expect(guest.button("Hint")).to_be_visible()
    expect(guest.page.locator("[data-hinted]")).to_have_count(0)


def test_each_tip_comes_where_it_is_true(thumb):
    [guest] = thumb.deal(["green-1", "red-2"], {"deck": "knockout"}, memory={"tips": TIPS}, turn=1)
    for hand, tip in [
        ("wild-roulette blue-1 blue-2", "Roulette: the next player names a colour"),
        ("wild-draw6 blue-1 blue-2", "Wild +6 fits, and you name the next colour."),
        ("red-1 blue-2 blue-3", "Red 1 fits: tap it."),
        ("blue-1 blue-2 blue-3", "Nothing fits, so tap Draw."),
        ("red-7 blue-2 blue-3", "a 7 swaps your hand"),
        ("red-0 blue-2 blue-3", "a 0 passes every hand on"),
        ("blue-1 " * 20, "if your hand grows to 25"),
    ]:
        thumb.rig([hand, "red-2"])
        thumb.sees(tip, ".passing")
    thumb.rig(["blue-draw2 blue-2 blue-3", "red-draw2 red-1 red-2"], turn=1)
    guest.do("play", card="red-draw2")
    thumb.sees("Answer the penalty with Blue +2", ".passing")


def test_the_tips_of_flip_a_partner_and_a_knock_out(thumb):
    rest = ["red-1/teal-1 red-2/teal-2"] * 3
    table = {"top": "red-9/teal-9", "draw": "blue-5/pink-5 " * 9}
    rules = {"deck": "flip", "teams": 2, "knockout_at": 20, "catch_seconds": 10}
    hand = "red-flip/teal-1 blue-1/teal-2 blue-2/teal-3"
    _, partner, rival = thumb.deal([hand, *rest], rules, memory={"tips": ["catch", "flip", "out"]}, **table)
    thumb.sees("Red Flip turns over both piles", ".passing")
    thumb.rig(["blue-1/teal-2 " * 19, *rest], turn=2, **table)
    partner.do("play", card="red-1")
    thumb.find(".exposed")
    assert thumb.texts(".advice, .catch[data-urgent]") == []
    rival.do("play", card="red-1")
    thumb.sees("Tap Catch", ".passing")
    thumb.rig(["blue-2/teal-2 " * 19, *rest], **table)
    thumb.press("Draw")
    thumb.sees("so you are out of this round", ".passing")


def test_a_hint_names_the_button_as_it_is_labelled(thumb):
    [guest] = thumb.deal(["blue-1 blue-2", "red-draw2 red-1 red-2"], {"stacking": "any"}, turn=1)
    guest.do("play", card="red-draw2")
    guest.write(id=guest.state["ack"] + 1, type="leave")
    thumb.press("Hint")
    thumb.sees("Take 2 cards.", ".advice")


def test_a_hint_s_mark_shows_on_a_card_under_another_row(thumb):
    thumb.resize(320, 568)
    [guest] = thumb.deal(
        ["red-1 blue-1 blue-2 blue-3 blue-4 green-1 green-2 green-3", "red-2 red-3"], top="red-9"
    )
    guest.write(id=guest.until()["ack"] + 1, type="leave")
    thumb.press("Hint")
    thumb.find("[data-card=red-1][data-hinted]")
    thumb.rest()
    thumb.screenshot("hint-covered")
    assert thumb.run("""() => {
        const card = document.querySelector('.held[data-hinted]');
        const [{x, y}, mark] = [card.getBoundingClientRect(), getComputedStyle(card, '::after')];
        const [left, top, width, height] = [mark.left, mark.top, mark.width, mark.height].map(parseFloat);
        return [0.2, 0.8].every((across) => [0.2, 0.9].every((down) =>
            card.contains(document.elementFromPoint(x + left + width * across, y + top + height * down))))
    }""")
