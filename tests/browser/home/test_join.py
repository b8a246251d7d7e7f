"""From the home page or a link into a room."""

import pytest
from playwright.sync_api import expect

from bench.processes import lastcard
from tests.client import Client, create, describe, http, join


def test_the_door_shortens_no_name_that_has_room(person, server):
    guest = person("old")
    guest.page.goto(create(server, "Josephine B")["url"])
    guest.settle()
    expect(guest.page.locator(".faces bdi")).to_have_text("Josephine B")
    guest.screenshot("door-with-one-name")


def test_a_guest_keeps_their_name_at_a_full_room_and_takes_a_seat_from_the_chat(thumb):
    code = create(thumb.server, seats=2)["code"]
    guest = Client(thumb.server, join(thumb.server, code))
    thumb.open()
    thumb.fill("[name=name]", "Zoe")
    thumb.fill("[name=code]", [*code, "Enter"])
    thumb.sees("Every seat is taken")
    thumb.press("Just watch", "Chat")
    guest.write(id=1, type="leave")
    thumb.tap(".sheet button", "Take a seat")
    assert thumb.until("() => document.querySelector('[name=name]')?.value") == "Zoe"


def test_the_join_screen_follows_the_room_and_home_drops_a_room_one_was_removed_from(person, server):
    seat, eero = create(server), person()
    host = Client(server, seat)
    host.do("lock", locked=True)
    eero.page.goto(seat["url"])
    eero.sees("The host decides who comes in")
    eero.page.get_by_label("Your name").fill("Eero")
    expect(eero.button("Join")).to_have_count(0)
    host.do("lock", locked=False)
    eero.tap("Join", "Menu", "Leave", "Home")
    eero.sees("Your rooms")
    host.do("kick", player="p2")
    with eero.page.expect_response("**/api/seats/kept"):
        eero.page.reload()
    eero.page.wait_for_function('() => !localStorage.lastcard.includes(\'"tokens":{"\')')
    expect(eero.page.get_by_text("Your rooms")).to_have_count(0)


def test_the_name_is_remembered_and_home_offers_my_rooms(person, server):
    amra = person()
    code = amra.create(server.url, "<i>Amra</i>")
    amra.sees("<i>Amra</i>")
    amra.tap("Menu", "Leave", "Home")
    expect(amra.page.get_by_label("Your name")).to_have_value("<i>Amra</i>")
    amra.page.get_by_role("button", name=code).click()
    amra.tap("Menu", "Leave", "Leave the room", "Leave")
    expect(amra.button("Make a room")).to_be_visible()
    expect(amra.page.get_by_text("Your rooms")).to_have_count(0)


def test_the_link_of_an_expired_room_says_so(person, server):
    guest = person()
    guest.page.goto(f"{server.url}/r/AAAAAA")
    guest.sees("expires after 24 hours")
    guest.expects_failed_requests()


@pytest.mark.real_durations
def test_a_double_tap_on_join_takes_one_seat_with_one_preload_and_one_socket(person, server):
    seat, guest, asked, sockets = create(server), person(), [], []
    guest.page.on("request", lambda request: asked.append(request.url.partition(seat["code"])[2]))
    guest.page.on("websocket", lambda socket: sockets.append(socket))
    guest.page.goto(seat["url"])
    guest.page.get_by_label("Your name").fill("Eero")
    guest.tap_twice(guest.button("Join"), 120)
    expect(guest.button("Menu")).to_be_visible()
    assert (asked.count("?glance"), asked.count("/players"), len(sockets)) == (1, 1, 1)
    assert [player["name"] for player in describe(server, seat["code"])["players"]] == ["Amra", "Eero"]


def test_the_password_is_asked_for_once_and_never_of_a_guest(person, launch, tmp_path):
    server, amra, eero = launch(lastcard(tmp_path, LASTCARD_PASSWORD="sesame")), person(), person()
    amra.page.goto(server.url)
    amra.page.get_by_label("Your name").fill("Amra")
    amra.tap("Make a room")
    amra.sees("needs its password")
    amra.remember(password="last year's")
    amra.page.reload()
    amra.page.get_by_label("Your name").fill("Amra")
    amra.tap("Make a room")
    amra.sees("That password is wrong")
    amra.page.get_by_label("password").fill("sesame")
    amra.tap("Make a room")
    amra.sees("Start")
    eero.join(f"{server.url}/r/{amra.create(server.url)}", "Eero")
    amra.expects_failed_requests()


@pytest.mark.parametrize("path", ["/{}", "/R/{}", "/r/{}/"])
def test_an_address_that_is_nearly_a_rooms_leads_to_it(person, server, path):
    code, guest = create(server)["code"], person()
    guest.page.goto(server.url + path.format(code.lower()))
    guest.sees(f"Room {code}")
    assert (
        http.get(f"{server.url}/api/nothing", headers={"accept": "text/html"}).json()["code"] == "not_found"
    )


def test_members_who_were_away_hear_once_that_the_table_is_gone(person, server):
    seat, eero = create(server), person()
    host = Client(server, seat)
    host.do("set_room", title="Thursdays")
    eero.join(seat["url"], "Eero")
    eero.page.goto("about:blank")
    host.write(id=2, type="delete_room")
    host.close_code()
    eero.page.goto(server.url)
    expect(eero.page.locator(".my-rooms")).to_contain_text(
        "ThursdaysNo longer there. It may have been deleted"
    )
    eero.page.reload(wait_until="networkidle")
    expect(eero.page.locator(".my-rooms")).to_have_count(0)
    eero.page.goto(seat["url"])
    eero.sees("Its host may have deleted it")
    eero.expects_failed_requests()


def test_enter_after_a_code_and_a_name_joins(person, server):
    code, zoe = create(server)["code"], person()
    zoe.page.goto(server.url)
    zoe.page.get_by_label("Room or party code").fill(code)
    zoe.page.get_by_label("Your name").fill("Zoë")
    zoe.page.keyboard.press("Enter")
    zoe.sees("Ready")
    assert len(describe(server, code)["players"]) == 2
