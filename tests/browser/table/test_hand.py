"""A card is played only when that is meant, and the hand keeps the order that its player gives it."""

import pytest
from playwright.sync_api import expect

from bench.rigging import stored_room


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
    assert (thumb.room.moves, len(thumb.hand())) == (0, len(cards))
    for slide in (12, 20):
        thumb.rig([f"red-skip blue-{slide % 10} blue-5", "red-2"])
        x, y = thumb.spot("[data-card=red-skip]")
        thumb.gesture([(x, y), "down", (x + slide, y), "up"])
        thumb.holds(f"blue-{slide % 10} blue-5")


def test_the_hand_keeps_its_order_and_marks_a_new_card(thumb):
    thumb.deal(["blue-1 red-7 blue-8 red-2", "red-2"], top="green-9", draw="yellow-3")
    assert thumb.hand() == ["red-2", "red-7", "blue-1", "blue-8"]
    thumb.press("Menu")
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
