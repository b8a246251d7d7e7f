"""Throwing things, answering a hit, and talking from a seat."""

from playwright.sync_api import expect

from tests.browser.scenes.test_scenes import stage_is_ready
from tests.client import Client, join


def thrown_at(client):
    state = client.until(lambda state: any(event["type"] == "react" for event in state["events"]))
    return [(event["player"], event["text"], event.get("to")) for event in state["events"]]


def hold_the_stage(person):
    stage_is_ready(person)
    person.context.new_cdp_session(person.page).send("Animation.setPlaybackRate", {"playbackRate": 0})


def test_a_tap_on_a_face_offers_things_to_throw_and_moves_nothing(dealt, person):
    amra, guest = dealt(["red-1 red-2", "red-3 red-4"], browser=person("old"), turn=1)
    hold_the_stage(amra)
    piles = amra.page.locator(".piles").bounding_box()
    amra.page.locator(".seat").click()
    expect(amra.button("For Guest 1: Tomato")).to_be_focused()
    assert amra.page.locator(".piles").bounding_box() == piles
    amra.tap("For Guest 1: Tomato")
    assert thrown_at(guest) == [("p1", "tomato", "p2")]
    expect(amra.page.locator("#effects [data-art=tomato_splat]")).to_have_count(1)
    amra.tap("You: Make a face", "Wow")
    assert guest.until(lambda state: any(event.get("text") == "wow" for event in state["events"]))
    expect(amra.page.locator(".tray")).to_have_count(0)


def test_a_hit_and_a_throw_can_be_answered_with_one_tap(dealt):
    amra, guest, other = dealt(["red-1 red-2", "red-3 red-4", "red-draw2 red-5 red-6"], turn=2)
    stage_is_ready(amra)
    other.do("play", card="red-draw2")
    amra.tap("For Guest 2: Tomato")
    assert thrown_at(other) == [("p1", "tomato", "p3")]
    guest.do("react", reaction="snowball", to="p1")
    amra.has_heard("Guest 1 to you: Snowball")
    expect(amra.page.locator(".replies button")).to_have_count(2)
    expect(amra.button("For Guest 1: Snowball")).to_be_visible()


def test_someone_with_no_seat_leans_in_to_throw_and_can_be_muted_alone(dealt, person, server):
    amra, guest = dealt(["red-1 red-2", "red-3 red-4"], turn=1)
    late = person()
    late.resume(server, seat := join(server, amra.code, "Late"))
    hold_the_stage(amra)
    late.page.locator(".seat").first.click()
    late.tap("For Amra: Flower")
    expect(amra.page.locator("#effects .guest")).to_have_text("Late")

    amra.tap("Menu", "Players")
    amra.open_player("Late")
    amra.page.get_by_label("Mute Late").check()
    amra.page.reload()
    hold_the_stage(amra)
    muted = Client(server, seat)
    muted.do("chat", text="unheard")
    muted.do("react", reaction="tomato", to="p1")
    guest.do("chat", text="<b>heard</b>")
    expect(amra.page.locator(".speech")).to_have_text("Guest 1 <b>heard</b>")
    expect(amra.page.locator("#effects .guest, #effects .art, .said, .replies")).to_have_count(0)
    amra.tap("Chat")
    expect(amra.page.locator(".lines li")).to_have_text(["Guest 1 <b>heard</b>"])


def test_a_line_comes_from_its_speakers_seat_or_else_shows_in_the_strip(dealt, person):
    amra, *guests = dealt(["red-1 red-2"] * 4, browser=person("old"), turn=1)
    hold_the_stage(amra)
    amra.resize("phone")
    for seat in (1, 3):
        guests[seat - 1].do("chat", text=f"From {seat}")
        bubble = amra.page.locator(".speech", has_text=f"From {seat}").bounding_box()
        gaps = [abs(one.bounding_box()["x"] - bubble["x"]) for one in amra.page.locator(".seat").all()]
        assert gaps.index(min(gaps)) + 1 == seat
    amra.resize("old")
    guests[1].do("chat", text="Dinner is ready, and whoever loses lays the table. " * 3)
    expect(amra.page.locator(".said")).to_contain_text("Guest 2 Dinner is ready")
