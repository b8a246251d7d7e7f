"""A round's result, its picture and the score sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.drivers.chromium import keep_picture
from tests.browser.page.test_layout import NAMES
from tests.client import Client, join, make_moves, start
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
    assert drawn == ["Guest 11Amra2Guest 23"] * 2

    Client(server, join(server, host.code, "Late")).until()
    expect(host.page.locator(".totals")).to_contain_text("Late")
    winner.do("leave")
    host.open_details()
    expect(host.page.locator(".also-here")).to_contain_text("Late")
    host.sees("has left")
    tv.sees("Late")
    assert [podium.text_content() for podium in podiums] == drawn
    host.sees("Guest 1 wins")


def after_a_round_with_three_awards(dealt, person):
    hands = ["red-draw2 red-1 red-2", "blue-1", "red-3 red-4", "red-5 red-6"]
    host, second, third, fourth = dealt(
        hands, {"catch_seconds": 10}, NAMES, person("old"), draw="blue-2 " * 9
    )
    host.play("red-draw2")
    third.until(lambda state: state["game"]["turn"] == 2)
    third.do("play", card="red-3")
    fourth.do("catch", target=2)
    fourth.do("play", card="red-5", uno=True)
    host.tap("UNO!")
    host.play("red-1")
    return host, second, third, fourth


def test_the_result_fits_the_smallest_phone_and_an_award_opens_its_moment(dealt, person, server):
    host, *others = after_a_round_with_three_awards(dealt, person)
    guest = person("old")
    for other in others[:2]:
        other.until(lambda state, other=other: state["game"]["turn"] == state["game"]["seat"])
        other.do("draw")
    others[2].do("play", card="red-6")
    guest.resume(server, others[0].seat)
    guest.tap("Ready")
    others[1].do("ready", ready=True)
    for one in (host, guest):
        one.sees("Dealing in")
        assert one.page.evaluate("document.scrollingElement.scrollHeight <= innerHeight")
    host.screenshot("result-with-awards")
    host.page.locator(".countdown-bar button").click()
    expect(host.page.locator(".award > b")).to_have_text(["Biggest hit", "Quickest catch", "So close"])
    expect(host.page.locator(".award").first).to_contain_text("YouMaximiliana +2")
    host.open_details()
    expect(host.page.locator(".feud")).to_have_accessible_name(f"Amra against {NAMES[0]}")
    host.sees("1 hit · 2 cards")
    host.tap("Close", "Other deck")
    host.page.get_by_label("Flip").check()
    expect(guest.button("Flip")).to_be_visible()
    host.tap("Close")
    host.page.locator(".award").nth(1).click()
    expect(host.page.get_by_role("slider")).to_have_value("3")


def test_the_picture_and_its_link_are_shared_and_a_friend_takes_over(person, server):
    host, (owner, guest) = person(), start(server, server, hand_size=3)
    make_moves([owner, guest], 5000)
    host.resume(server, guest.seat)
    host.tap("Share")
    with host.page.expect_download() as picture:
        host.tap("Save the picture")
    keep_picture("poster", picture.value.path().read_bytes)
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    host.page.evaluate(
        """() => { navigator.canShare = () => true;
        navigator.share = async ({files, text}) => { window.shared = [event?.type, files[0], text] } }"""
    )
    host.tap("Close", "Share")
    link = host.page.locator(".link input").input_value()
    host.tap("Share a picture")
    seen = "async () => [shared[0], (await createImageBitmap(shared[1])).width, shared[2].split(' ').pop()]"
    assert host.page.evaluate(seen) == ["click", 1080, link]

    friend = person()
    friend.page.goto(link[:-9])
    friend.tap("Take over")
    friend.sees("cut off or damaged")
    friend.page.goto(link)
    friend.tap("Take over")
    friend.sees("Practice")
    expect(friend.page.locator(".status[data-mine], .picker")).to_be_visible()
    friend.expects_failed_requests()

    host.tap("Close")
    owner.do("set_room", private=True)
    host.sees("now private")
    host.tap("Share")
    host.sees("A private room gives out no link")
    expect(host.page.locator(".link")).to_have_count(0)


@pytest.mark.parametrize("rules", [{}, {"scoring": "lowest", "target_score": 100}])
def test_a_place_in_a_round_is_not_taken_for_one_in_the_game(dealt, rules):
    host, winner, _ = dealt(["blue-5", "red-1", "wild"], rules, turn=1)
    winner.do("play", card="red-1")
    host.open_details()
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
def test_the_table_stays_until_the_score_screen_has_loaded(dealt, person):
    amra, waiting = person(service_workers="block"), []
    amra.page.route("**/*scores.js", lambda route: waiting.append(route))
    dealt(["red-1", "red-2"], browser=amra)
    amra.play("red-1")
    amra.sees("You win the round")
    amra.page.wait_for_timeout(1800)  # longer than the last card lingers by itself
    assert (amra.page.locator(".table").count(), amra.page.get_by_text("Opening the room").count()) == (1, 0)
    waiting[0].continue_()
    amra.sees("Play again")
