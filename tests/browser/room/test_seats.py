"""A seat moves to another device or person, and comes back."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from app.room.model.members import StandIn
from bench.rigging import rewrite
from tests.browser.room.test_standing_table import names_in_order
from tests.client import create, describe, http, join


def test_an_heir_plays_on_under_their_own_name(dealt, person):
    host, ivo, _ = dealt(["red-1 red-2", "blue-5 blue-6 blue-7", "green-1 green-2"], names=["Ivo"])
    jon = person()
    jon.join(host.link, "Jon")
    ivo.socket.close()
    host.open_seat()
    host.tap("Give this seat to Jon")
    host.sees("under their own name")
    host.tap("Give this seat to Jon")
    jon.holds(3)
    host.sees("Jon takes over the seat of Ivo.")
    expect(host.page.get_by_role("button", name="Jon: 3 cards")).to_be_visible()


def seat_link(server, seat):
    bearer = {"authorization": f"Bearer {seat['token']}"}
    return http.post(f"{server.url}/api/rooms/{seat['code']}/transfers", headers=bearer).json()["url"]


def test_a_seat_link_destroys_no_seat_that_the_browser_has(person, server):
    amra = person()
    link = seat_link(server, join(server, amra.create(server.url)))
    amra.page.goto(link)
    amra.tap("Open the link's seat")
    amra.sees("Ready")
    amra.tap("Menu", "Other screens", "Switch to Amra")
    amra.sees("you · host")


def test_a_seat_link_in_the_code_box_takes_that_seat(person, server):
    seat, phone = create(server), person()
    phone.page.goto(server.url)
    phone.page.get_by_label("Your name").fill("Somebody")
    phone.page.get_by_label("Room or party code").fill(seat_link(server, seat))
    phone.tap("Join")
    phone.sees("you · host")
    assert len(describe(server, seat["code"])["players"]) == 1


@pytest.mark.parametrize("route", ["players", "claims"])
def test_when_the_answer_is_lost_the_second_try_gets_the_same_seat(person, server, route):
    seat, phone = create(server), person(service_workers="block")
    phone.page.route(f"**/{route}", lambda asked: (asked.fetch(), asked.abort()), times=1)
    if route == "players":
        phone.join(seat["url"], "Eero")
    else:
        phone.page.goto(seat_link(server, join(server, seat["code"])))
    phone.sees("Ready")
    assert [one["name"] for one in describe(server, seat["code"])["players"]] == ["Amra", "Eero"]
    phone.expects_failed_requests()


def test_in_the_lobby_the_host_gives_a_lost_seat_back(person, server):
    amra, eero = person(), person()
    code = amra.create(server.url)
    join(server, code)
    eero.join(f"{server.url}/r/{code}", "Eero", "I'm someone else")
    amra.open_player("Eero away")
    amra.tap("Give this seat to Eero (2)")
    amra.sees("under their own name")
    amra.tap("Give this seat to Eero (2)")
    expect(names_in_order(eero)).to_have_text(["Amra", "Eero (2)", "Eero"])
    eero.expects_failed_requests()


def test_leaving_and_rejoining_keeps_the_name_and_the_points(dealt):
    amra, _ = dealt(["red-1", "wild"])
    amra.play("red-1")
    amra.sees("Play again")
    amra.tap("Menu", "Leave", "Leave the room", "Leave")
    amra.sees("Make a room")
    amra.join(amra.link, "Amra")
    amra.open_details()
    expect(amra.page.locator(".result[data-won]")).to_contain_text("Amrayou")
    expect(amra.page.locator(".result[data-won]")).to_contain_text("50 points")


def test_a_seat_continues_on_another_device(dealt, person):
    phone, guest = dealt(["red-1 blue-2", "red-2"])
    phone.tap("Menu", "Other screens", "Continue on another device", "Move only this seat")
    phone.sees("Move the seat")
    laptop = person("desktop")
    laptop.page.goto(phone.page.get_by_label("Link", exact=True).input_value())
    laptop.holds(2)
    phone.sees("Your seat has moved")
    assert "move=" not in laptop.page.url
    assert guest.until(lambda state: any(event["type"] == "moved" for event in state["events"]))


def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(dealt):
    amra, _ = dealt(["red-1 blue-2", "red-2"])
    amra.context.new_page().goto(amra.link)
    amra.tap("Play here")
    amra.holds(2)


def test_the_host_hands_a_lost_seat_back(dealt, person):
    amra, lost = dealt(["red-1", "red-2 red-3 red-4"], names=["Eero"])
    lost.socket.close()
    eero = person()
    amra.page.locator(".seat[data-away]").wait_for()
    eero.join(amra.link, "Eero", "I'm someone else")
    eero.sees("dealt into the next")
    amra.open_seat(".seat[data-away]")
    amra.tap("Give this seat to Eero (2)")
    amra.sees("under their own name")
    amra.tap("Give this seat to Eero (2)")
    eero.holds(3)
    amra.sees("Eero (2) takes over the seat of Eero.")
    eero.expects_failed_requests()


def test_whoever_joins_by_the_name_of_someone_away_is_asked_if_that_is_them(dealt, person):
    amra, lost = dealt(["red-1", "red-2 red-3 red-4"], names=["Eero"])
    lost.socket.close()
    amra.page.locator(".seat[data-away]").wait_for()
    eero = person()
    eero.page.goto(amra.link)
    eero.page.get_by_label("Your name").fill("eero ")
    eero.tap("Join")
    expect(eero.page.get_by_role("heading", name="Played here before?", level=1)).to_be_focused()
    eero.screenshot("namesake")
    eero.tap("That's me: Eero")
    amra.tap("Yes, it is")
    eero.holds(3)
    eero.expects_failed_requests()


def test_a_player_sends_their_stand_in_away(dealt, redis):
    amra, _ = dealt(["red-1 red-2", "red-2"], turn=1)

    def with_stand_in(room):
        first, *others = room.members
        return replace(room, members=(replace(first, who=replace(first.who, plays=StandIn())), *others))

    rewrite(redis, amra.code, with_stand_in)
    amra.tap("I'm back")
    amra.sees("You are back")


def test_taking_back_thats_me_ends_the_question_at_the_table(person, server):
    host, lost = person(), person()
    code = host.create(server.url)
    lost.page.goto(join(server, code)["url"])
    lost.tap("That's me: Eero")
    host.sees("Is it Eero on a new device?")
    lost.tap("Cancel")
    expect(host.page.locator(".knock")).to_have_count(0)
