"""A card is played only when that is meant, and the hand keeps the order that its player gives it."""

import time

import pytest
from playwright.sync_api import expect

from bench.rigging import stored_room
from tests.browser.table.test_strip import MANY

# The cards on which a mark is painted over a rank or a shape, or is no line along the edge.
UNDER_MARKS = """() => [...document.querySelectorAll('.held')].filter((card) => {
    card.focus();
    const mark = getComputedStyle(card, '::after');
    const [left, top] = [mark.left, mark.top].map(parseFloat);
    const [across, down] = [mark.borderLeftWidth, mark.borderTopWidth].map(parseFloat);
    const scale = card.offsetWidth / 64;
    const corner = card.getBoundingClientRect();
    const isClear = [...card.querySelectorAll('.rank, .corner, .mark, .pip')]
        .map((part) => part.getBoundingClientRect())
        .every(({x, y}) => x - corner.x - scale >= left + across && y - corner.y - scale >= top + down);
    return !(isClear && across >= 2 && mark.content === '""' && mark.backgroundColor === 'rgba(0, 0, 0, 0)');
}).map((card) => card.dataset.card)"""


class Finger:
    """Real touches, which the browser may take for a scroll."""

    def __init__(self, who):
        self.session = who.context.new_cdp_session(who.page)

    def send(self, kind, *points, **more):
        touches = [{"x": x, "y": y} for x, y in points]
        self.session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches, **more}
        )

    def press(self, card):
        box = card.bounding_box()
        self.x, self.y = box["x"] + 20, box["y"] + 20
        self.send("Start", (self.x, self.y))

    def slide(self, across):
        for _ in range(4):
            self.x += across / 4
            self.send("Move", (self.x, self.y))

    def flick(self, card):
        box, now = card.bounding_box(), time.time()
        for step, kind in enumerate(
            ("Start", "Move", "Move", "Move")
        ):  # stamped, so a busy machine is as quick
            self.send(kind, (box["x"] + 20, box["y"] + 20 - 20 * step), timestamp=now + step / 100)
        self.send("End", timestamp=now + 0.04)


@pytest.mark.animated
def test_the_hand_is_sorted_and_a_card_that_does_not_fit_says_why(dealt):
    amra, _ = dealt(["wild blue-2 red-skip green-1 red-3", "red-2"])
    assert amra.hand() == ["red-3", "red-skip", "green-1", "blue-2", "wild"]
    amra.card("blue-2").click()
    amra.sees("That does not fit. Play Red, any 9 or a wild.")


def test_eight_cards_take_one_row_on_a_phone(dealt):
    amra, _ = dealt(["red-1 " * 8, "red-2"])
    expect(amra.page.locator(".hand[data-fanned]")).to_be_visible()


def test_a_card_put_back_is_not_played_and_a_click_that_slides_is(thumb):
    cards = [f"red-{rank}" for rank in (*range(9), "skip", "reverse", "draw2")] + [
        f"{color}-9" for color in ("blue", "green", "yellow")
    ] * 2
    thumb.deal([" ".join(cards), "red-2"])
    top, bottom = thumb.spot(".held"), thumb.spot(".held:last-child")
    assert bottom[1] - top[1] > 80
    thumb.drag(bottom, (bottom[0], top[1] - 100), top)
    thumb.drag(bottom, (bottom[0], top[1] + 40), (bottom[0], top[1] - 15))
    pile = thumb.spot(".discard")
    thumb.drag(bottom, pile, (bottom[0], top[1] - 50))  # the pointer is above the hand, and the card is not
    assert (thumb.room.moves, len(thumb.hand())) == (0, len(cards))
    for slide in (12, 20):
        thumb.rig([f"red-skip blue-{slide % 10} blue-5", "red-2"])
        x, y = thumb.spot("[data-card=red-skip]")
        thumb.gesture([(x, y), "down", (x + slide, y), "up"])
        thumb.holds(f"blue-{slide % 10} blue-5")


def test_the_hand_keeps_its_order_and_marks_a_new_card(thumb):
    thumb.deal(["blue-1 red-7 blue-8 red-2", "red-2"], top="green-9", draw="yellow-3")
    assert thumb.hand() == ["red-2", "red-7", "blue-1", "blue-8"]
    thumb.press("Menu", "Settings")
    thumb.choose("order", "number")
    thumb.press("Close")
    assert thumb.hand() == ["blue-1", "red-2", "red-7", "blue-8"]
    thumb.drag(thumb.spot("[data-card=blue-8]"), thumb.spot("[data-card=blue-1]"))
    assert thumb.hand() == ["blue-8", "blue-1", "red-2", "red-7"]
    thumb.run("() => document.querySelector('[data-card=blue-1]').focus()")
    thumb.keys("Shift+ArrowRight", "Shift+ArrowRight")
    thumb.press("Draw")
    thumb.find("[data-card=yellow-3][data-new]")
    assert len(thumb.texts("[data-new]")) == 1
    thumb.visit(f"/r/{thumb.code}")
    thumb.find(".held")
    assert thumb.hand() == ["blue-8", "red-2", "red-7", "blue-1", "yellow-3"]


@pytest.mark.animated
def test_cards_can_be_dragged_to_the_pile_and_from_it(dealt, redis):
    amra, _ = dealt(["red-skip red-2 red-3", "red-2"], draw="blue-4")
    amra.drag(amra.card("red-2"), 30, -15)
    amra.drag(amra.card("red-skip"), 0, -200)
    amra.holds(2)
    amra.drag(amra.page.locator(".stock"), 20, 200)
    amra.holds(3)
    assert stored_room(redis, amra.code).game.hands[0] == ("red-2", "red-3", "blue-4")


def test_in_a_hand_that_scrolls_a_long_press_lifts_a_card_and_a_swipe_scrolls(dealt, person, redis):
    amra, _ = dealt([" ".join(MANY), "red-2"], top="blue-9", browser=person("old", has_touch=True))
    finger, hand, lifted = Finger(amra), amra.page.locator(".hand"), amra.page.locator("[data-dragged]")
    before = amra.hand()

    def lift(name):
        amra.card(name).scroll_into_view_if_needed()
        finger.press(amra.card(name))
        expect(lifted).to_have_count(1, timeout=3000)

    lift("blue-1")
    finger.send("End")
    lift("yellow-1")
    finger.slide(88)
    finger.send("End")
    expect(amra.page.locator(".held").nth(4)).to_have_attribute("data-card", "yellow-1")
    lift("yellow-2")
    finger.slide(310 - finger.x)
    amra.page.wait_for_function("(hand) => hand.scrollLeft > 150", arg=hand.element_handle())
    finger.send("End")
    expect(amra.page.locator(".held").first).to_have_attribute("data-card", before[2])
    arranged = amra.hand()
    assert arranged.index("yellow-2") > 16

    hand.evaluate("(hand) => { hand.scrollLeft = 0 }")
    finger.press(amra.card(arranged[8]))
    finger.slide(-120)
    finger.send("End")
    expect(hand).not_to_have_js_property("scrollLeft", 0)
    assert (amra.hand(), stored_room(redis, amra.code).moves) == (arranged, 0)


def test_a_short_flick_plays(dealt, person):
    amra, _ = dealt(["red-1 red-2 red-3", "red-2"], browser=person("old", has_touch=True))
    Finger(amra).flick(amra.card("red-2"))
    amra.holds(2)


def test_the_focus_and_the_hint_cover_no_rank_and_no_shape(dealt, person):
    cards = "red-1 red-draw2 blue-skip green-reverse yellow-8 wild wild-draw4 blue-0 blue-4"
    amra, _ = dealt([cards, "red-2"], browser=person("old"))
    for is_large in (False, True):
        amra.remember(largeCards=is_large)
        amra.page.reload()
        amra.holds(9)
        amra.page.keyboard.press("Tab")
        assert amra.page.evaluate(UNDER_MARKS) == []
        amra.page.evaluate(
            """delete document.body.dataset.keys;
            for (const card of document.querySelectorAll('.held')) card.dataset.hinted = ''"""
        )
        assert amra.page.evaluate(UNDER_MARKS) == []
