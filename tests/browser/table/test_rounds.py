"""Whole rounds, by clicks alone. The test only chooses which cards were dealt."""

import pytest
from playwright.sync_api import expect

from tests.rigging import rig


@pytest.mark.real_durations
@pytest.mark.animated
def test_three_friends_play_a_classic_round_and_then_another(person, server, redis):
    amra, eero, zoe = people = person("desktop"), person("phone"), person("small")
    code = amra.create(server.url)
    eero.join(amra.page.get_by_label("Link", exact=True).input_value(), "Eero")
    zoe.page.goto(server.url)
    zoe.page.get_by_label("Your name").fill("Zoë")
    zoe.page.get_by_label("Room or party code").fill(f" {code[:3]}-{code[3:]} ".lower())
    zoe.tap("Join")
    amra.sees("Zoë")
    amra.page.get_by_label("+2 stacking").check()
    expect(zoe.page.get_by_label("+2 stacking")).to_be_checked()
    amra.tap("Start")
    for player in people:
        player.holds(7)

    hands = [
        "red-draw2 blue-4 blue-7",
        "red-6 yellow-9 green-reverse blue-draw2 blue-1 blue-2 wild",
        "green-5 blue-skip blue-8",
    ]
    rig(redis, code, hands, draw="yellow-1 yellow-2 blue-3 blue-6 blue-5 green-9 red-4")
    amra.holds(3)
    amra.play("red-draw2")
    expect(eero.button("Take 2 cards")).to_be_visible()
    amra.screenshot("three-players-desktop")
    eero.screenshot("three-players-phone")
    eero.play("blue-draw2")
    expect(amra.page.locator(".penalty")).to_have_text("+4")
    zoe.tap("Take 4 cards")
    zoe.holds(7)

    amra.play("blue-4")
    expect(eero.page.locator(".catch[data-urgent]")).to_have_text("Catch")
    eero.page.get_by_role("button", name="Catch").click()
    amra.holds(3)

    hand = zoe.hand()
    zoe.page.reload()
    zoe.holds(7)
    assert zoe.hand() == hand

    eero.play("blue-1")
    zoe.play("blue-8")
    amra.play("blue-7")
    eero.play("blue-2")
    zoe.play("blue-3")
    amra.tap("UNO!")
    amra.play("blue-5")
    zoe.sees('Amra calls "UNO!"')
    eero.play("wild", "Green")
    zoe.play("green-5")
    amra.play("green-9")

    for player in people:
        player.sees("You win the round" if player is amra else "Amra wins the round")
        player.open_details()
        # Eero holds 6 + 9 + 20, and Zoë 20 + 1 + 2 + 6.
        expect(player.page.locator(".result[data-won]")).to_contain_text("64 points35 + 29 = +64")
    amra.tap("Close", "Play again")
    for player in people:
        player.holds(7)
    eero.sees("Your turn")


@pytest.mark.animated
def test_a_flip_round_through_a_flip_a_draw_five_and_a_wild_draw_colour(person, server, redis):
    amra, eero = person(), person("desktop")
    code = amra.create(server.url)
    amra.page.get_by_role("radio", name="Flip").check()
    eero.join(f"{server.url}/r/{code}", "Eero")
    expect(eero.page.get_by_role("radio", name="Flip")).to_be_checked()
    amra.tap("Start")
    amra.holds(7)
    hands = [
        "red-flip/pink-1 red-1/teal-draw5 red-2/wild-drawcolor red-3/purple-4",
        "green-1/teal-2 green-2/pink-3",
    ]
    draw = " ".join(f"blue-1/{face}" for face in ["teal-1", "purple-9", *["orange-1"] * 7])
    rig(redis, code, hands, top="red-9/teal-9", draw=draw)
    amra.holds(4)
    eero.open_seat()
    expect(eero.page.get_by_role("dialog").get_by_role("img", name="Teal +5")).to_be_visible()
    eero.tap("Close")

    amra.play("red-flip")
    expect(eero.page.locator("body")).to_have_attribute("data-side", "dark")
    eero.play("teal-2")
    amra.play("teal-draw5")
    eero.holds(6)
    eero.screenshot("flip-desktop")
    amra.tap("UNO!")
    amra.play("wild-drawcolor", "Purple")
    eero.holds(9)
    amra.play("purple-4")
    eero.sees("19 points from the cards")


def test_an_official_round_through_a_challenge(person, server, redis):
    amra, eero = person(), person()
    code = amra.create(server.url)
    amra.unfold()
    amra.page.locator("[name=edition]").select_option("official")
    expect(amra.page.locator("[name=challenge]")).to_be_checked()
    eero.join(f"{server.url}/r/{code}", "Eero")
    amra.tap("Start")
    eero.page.locator(".held").first.wait_for()
    rig(redis, code, ["wild-draw4 red-1 red-2", "blue-5"])
    amra.holds(3)
    amra.play("wild-draw4", "Blue")
    eero.tap("Challenge")
    amra.sees("it was a bluff")
    amra.holds(6)
    eero.play("blue-5")
    amra.sees("First to 500")
    expect(amra.button("Next round")).to_be_visible()

    amra.create(server.url)
    amra.unfold()
    expect(amra.page.locator("[name=edition]")).to_have_value("official")  # the browser remembers


def test_a_seven_asks_for_a_player_and_an_uncovered_wild_for_a_colour(dealt):
    hands = [
        "red-7/teal-1 red-1/teal-2",
        "red-skip/teal-3 red-4/teal-7",
        "red-flip/teal-4 red-2/teal-5 red-3/teal-6",
    ]
    amra, guest, _ = dealt(hands, {"deck": "flip", "seven_zero": True}, top="red-9/wild", draw="red-5/pink-5")
    amra.play("red-7", "Guest 2")
    amra.holds(3)
    guest.do("play", card="red-skip")
    amra.play("red-flip")
    amra.tap("Pink")
    expect(amra.page.locator(".pill.color")).to_contain_text("Pink")
