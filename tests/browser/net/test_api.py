"""Slow requests."""

from playwright.sync_api import expect

from tests.client import create


def hold_new_rooms(who, waiting):
    who.page.route(
        "**/api/rooms", lambda route: waiting.append(route) if route.request.post_data else route.continue_()
    )


def test_a_slow_request_shows_and_a_failed_invitation_is_asked_for_again(person, server):
    amra, waiting = person(service_workers="block"), []
    hold_new_rooms(amra, waiting)
    amra.page.route("**/invitation", lambda route: route.abort(), times=2)
    amra.page.goto(server.url)
    amra.page.get_by_label("Your name").fill("Amra")
    amra.tap("Make a room")
    amra.sees("One moment")
    waiting[0].continue_()
    expect(amra.page.get_by_role("img", name="QR code")).to_be_visible()
    amra.expects_failed_requests()


def test_a_slow_request_holds_up_no_other_tap_and_its_answer_takes_nobody_away(person, server):
    amra, waiting, code = person(service_workers="block"), [], create(server, "Eero")["code"]
    hold_new_rooms(amra, waiting)
    amra.page.goto(server.url)
    amra.page.get_by_label("Your name").fill("Amra")
    amra.tap("Play against bots", "Play against bots")
    amra.sees("One moment")
    amra.page.get_by_label("Room or party code").fill(code)
    amra.tap("Join")
    amra.sees("Ready")
    [slow] = waiting
    slow.continue_()
    expect(amra.page.locator(".notice")).to_have_count(0)
    assert amra.page.url.endswith(code)
