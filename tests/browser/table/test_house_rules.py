"""Decks and house rules, as the table shows them."""

import pytest
from playwright.sync_api import expect


@pytest.mark.animated
def test_a_knockout_round_through_a_roulette_to_a_knock_out(dealt):
    hands = [
        "wild-draw10 red-discardall red-1 red-2 green-8 green-9",
        " ".join(["wild-roulette"] + ["blue-1"] * 15),
    ]
    amra, guest = dealt(hands, {"deck": "knockout"}, draw="yellow-1 green-2 " + "yellow-3 " * 20)
    amra.play("red-discardall")
    amra.holds(3)
    guest.do("play", card="wild-roulette")
    amra.sees("Name the colour to draw for")
    amra.tap("Green")
    expect(amra.page.locator(".lasting .picture")).to_have_count(2)
    amra.screenshot("roulette")
    guest.do("draw")  # until the pile is rebuilt, and beyond
    amra.sees("You win the round")
    amra.open_details()
    amra.sees("Knocked out")
    amra.sees("250 points")


def test_plus_ten_knocks_out_of_a_round_that_goes_on(dealt):
    amra, guest, _ = dealt(["wild-draw10 red-1 red-2", "blue-1 " * 15, "red-3"], {"deck": "knockout"})
    amra.play("wild-draw10", "Red")
    expect(amra.page.locator(".penalty")).to_have_text("+10")
    guest.do("draw")
    expect(amra.page.locator(".seat[data-out]")).to_contain_text("Knocked out")


def test_partners_see_each_others_cards_and_win_the_game_together(dealt):
    rules = {"teams": 2, "open_hands": "partners", "target_score": 100}
    amra, *_ = dealt(["red-1", "wild", "blue-7", "wild"], rules, names=["Eero", "Zoë", "Ali"])
    expect(amra.page.locator(".seat .chip")).to_have_count(1)
    expect(amra.page.locator(".seat .team")).to_have_text(["B", "A", "B"])
    amra.play("red-1")
    amra.sees("You win the game with Zoë")
    amra.open_details()
    expect(amra.page.locator(".result[data-won] .total")).to_have_text(["100 points"] * 2)


def test_a_round_for_places_with_a_run_of_three_in_two_taps(dealt):
    hands = ["red-5 blue-5 green-5", "green-1", "red-2 red-3"]
    amra, second, _ = dealt(hands, {"multi_play": True, "play_on": True})
    amra.play("red-5", "All 3, with Green 5 on top")
    amra.sees("Place 1")
    second.do("play", card="green-1")
    amra.sees("Play again")
    amra.open_details()
    expect(amra.page.locator(".result .place")).to_have_text([f"Place {n} in this round" for n in (1, 2, 3)])


def test_a_refused_jump_in_says_why(dealt):
    amra, guest, _ = dealt(
        ["red-draw2 red-1", "red-draw2 red-2 red-3", "red-4"], {"jump_in": True, "stacking": "all"}, turn=1
    )
    guest.do("play", card="red-draw2")
    amra.page.locator(".penalty").wait_for()
    amra.card("red-draw2").click()
    amra.sees("Nobody can jump in while a penalty waits")
