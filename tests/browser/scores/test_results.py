"""A round's result, its picture and the score sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.drivers.chromium import keep_picture
from tests.client import Client, join
from tests.rigging import rig


def test_a_finished_game_reads_the_same_whoever_comes_and_goes(dealt, person, server):
    hands = ["red-1", "blue-5", "green-5", "wild"]
    host, winner, *_ = dealt(
        hands[1:2] + hands[:1] + hands[2:], {"scoring": "lowest", "target_score": 0}, turn=1
    )
    tv = person("desktop")
    tv.page.goto(f"{host.link}/tv")
    winner.do("play", card="red-1")
    host.sees("Guest 1 wins")
    podiums = [one.page.locator(".podium") for one in (host, tv)]
    drawn = [podium.text_content() for podium in podiums]
    assert drawn == ["Guest 11AmraGuest 22 tie"] * 2

    Client(server, join(server, host.code, "Late")).until()
    winner.do("leave")
    expect(host.page.locator(".also-here")).to_contain_text("Late")
    host.sees("has left")
    tv.sees("Late")
    assert [podium.text_content() for podium in podiums] == drawn
    host.sees("Guest 1 wins")
    host.screenshot("result-with-a-tie")
    tv.screenshot("tv-result-with-a-tie")
    with host.page.expect_download() as picture:
        host.tap("Share a picture")
    keep_picture("poster", picture.value.path().read_bytes)
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_picture_is_shared_while_the_tap_still_allows_it(dealt):
    host, _ = dealt(["red-1", "red-2"])
    host.page.evaluate(
        """() => { navigator.canShare = () => true;
        navigator.share = async ({files}) => { window.shared = [window.event?.type, files[0]] } }"""
    )
    host.play("red-1")
    host.tap("Share a picture")
    seen = "async () => [shared[0], (await createImageBitmap(shared[1])).width]"
    assert host.page.evaluate(seen) == ["click", 1080]


@pytest.mark.parametrize("rules", [{}, {"scoring": "lowest", "target_score": 100}])
def test_a_place_in_a_round_is_not_taken_for_one_in_the_game(dealt, rules):
    host, winner, _ = dealt(["blue-5", "red-1", "wild"], rules, turn=1)
    winner.do("play", card="red-1")
    expect(host.page.locator(".result .place")).to_have_text(
        [f"Place {place} in this round" for place in (1, 2, 3)]
    )
    host.screenshot("places-in-a-round")


def test_an_open_score_sheet_follows_the_round_and_a_rename(dealt, redis):
    host, guest = dealt(["blue-5", "red-1"], {"target_score": 500}, turn=1)
    guest.do("play", card="red-1")
    host.tap("Next round")
    host.page.locator(".table").wait_for()  # a deal closes the menu
    host.tap("Menu", "Score sheet")
    rounds = host.page.locator(".score-sheet tbody tr")
    expect(rounds).to_have_count(1)
    rig(redis, host.code, ["blue-5", "red-1"], turn=1)
    guest.until(lambda state: state["game"]["hand"] == ["red-1"])
    guest.do("play", card="red-1")
    expect(rounds).to_have_count(2)
    guest.do("rename", name="Mirjam")
    expect(host.page.locator(".score-sheet thead th")).to_have_text(["Round", "Amra", "Mirjam"])


@pytest.mark.real_durations
def test_the_table_stays_until_the_score_screen_has_loaded(dealt):
    (amra, _), waiting = dealt(["red-1", "red-2"]), []
    amra.page.route("**/*scores.js", lambda route: waiting.append(route))
    amra.play("red-1")
    amra.sees("Amra wins the round")
    amra.page.wait_for_timeout(1800)  # longer than the last card lingers by itself
    assert (amra.page.locator(".table").count(), amra.page.get_by_text("Opening the room").count()) == (1, 0)
    waiting[0].continue_()
    amra.sees("Play again")
