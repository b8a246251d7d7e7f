"""The deal of the day, from the home page to the line that is shared."""

import re
from datetime import datetime

from playwright.sync_api import expect

from bench.processes import lastcard
from tests.client import describe, http
from tests.engine.test_daily import line_of
from tests.web.test_daily_and_practice import packed

MONDAY, SATURDAY = "2024-03-04", "2024-03-02"


def visitor(person, server, day, size="old"):
    """On that day in Auckland, where it is still the day before in UTC."""
    guest = person(size, timezone_id="Pacific/Auckland", permissions=["clipboard-read", "clipboard-write"])
    guest.page.clock.set_system_time(datetime.fromisoformat(f"{day}T08:00+13:00"))
    guest.page.goto(server.url)
    guest.unfold(".solo")
    guest.page.locator(".solo").get_by_label("pace").first.select_option("fast")
    return guest


def make(guest, move):
    if move["type"] == "play":
        guest.play(move["card"], move.get("color"))
    else:
        guest.tap(move["type"].title())


def give_up(guest):
    guest.tap("Menu")
    guest.sees("Manage the room")
    expect(guest.button("Help for a child")).to_have_count(0)
    guest.tap("Manage the room", "End this round")
    guest.answer("End this round")
    guest.sees("No win")


def test_two_servers_with_different_stores_give_the_same_round(person, server, launch, tmp_path):
    servers, line = (server, launch(lastcard(tmp_path))), line_of(MONDAY)
    guests = [visitor(person, servers[0], MONDAY), visitor(person, servers[1], MONDAY, "desktop")]
    for guest in guests:
        guest.tap("Deal of the day")
        guest.holds(7)
    guests[0].screenshot("daily-table")
    for move in line.moves:
        for guest in guests if move["seat"] == 0 else ():
            make(guest, move)
    result, records = f"Won in {line.par} turns (par {line.par})", []
    for guest, at, size in zip(guests, servers, ("phone", "desktop"), strict=True):
        guest.sees(result)
        guest.sees("Days in a row: 1")
        guest.screenshot(f"daily-result-{size}")
        record = http.get(f"{at.url}/api/rooms/{guest.page.url[-6:]}/rounds/1").json()
        records.append({**record, "moves": [{**move, "at": 0} for move in record["moves"]]})
    assert records[0] == records[1]
    assert (tmp_path / "rooms.sqlite3").exists()

    guest = guests[0]
    assert guest.violations() == []
    guest.tap("Copy link")
    link = f"{server.url}/#day={MONDAY}"
    assert guest.page.evaluate("navigator.clipboard.readText()") == f"Lastcard {MONDAY}: {result} {link}"
    guest.tap("Replay")
    guest.sees("This deal is known")
    guest.page.go_back()
    guest.tap("Practise")
    guest.sees("Turns: 0")
    give_up(guest)
    guest.sees("Practice: No win")
    guest.sees(result)
    assert guest.page.evaluate("JSON.parse(localStorage.lastcard).record") == {}


def test_a_link_opens_a_past_day_whose_first_try_cannot_be_dodged(person, server):
    guest = visitor(person, server, MONDAY)
    guest.page.goto(f"{server.url}/#day={SATURDAY}")
    guest.sees("March 2, 2024")
    expect(guest.button("Watch a winning line")).to_have_count(0)
    for size in ("desktop", "old"):
        guest.resize(size)
        guest.screenshot(f"daily-day-{size}")
    guest.page.get_by_label("Your name").fill("Amra")
    guest.tap("Play")
    guest.holds(7)
    room = guest.page.url
    assert describe(server, room[-6:])["players"][0]["name"] == "Amra"
    guest.page.go_back()
    expect(guest.page.locator(".day[data-result=unfinished]")).to_have_accessible_name(
        re.compile("March 2, 2024.*Not finished")
    )
    for size in ("desktop", "old"):
        guest.resize(size)
        guest.page.locator(".calendar").scroll_into_view_if_needed()
        guest.screenshot(f"daily-unfinished-{size}")
    guest.tap("Carry on")
    guest.holds(7)
    assert guest.page.url == room
    give_up(guest)
    guest.tap("Calendar")
    expect(guest.page.locator(".calendar")).to_be_in_viewport(ratio=0.99)
    guest.page.reload()
    guest.sees("Days in a row: 0")
    expect(guest.page.locator(".day[data-result=lost]")).to_have_text("2–")
    expect(guest.page.locator(".day:enabled")).to_have_count(4)
    assert guest.violations() == []
    guest.page.locator(".calendar").scroll_into_view_if_needed()
    guest.screenshot("daily-calendar-phone")
    guest.resize("desktop")
    guest.screenshot("daily-calendar-desktop")
    guest.tap("Watch a winning line")
    guest.page.get_by_role("slider").press("End")
    expect(guest.page.locator(".result[data-won]")).to_have_text("Coach")
    guest.screenshot("daily-line")
    guest.page.go_back()
    guest.tap("Previous month")
    guest.sees("February 29, 2024")
    guest.page.goto(f"{server.url}/#day=2024-03-06")
    guest.sees("There is no deal for that day yet.")


def test_hints_come_only_after_the_first_try(person, server):
    guest = visitor(person, server, MONDAY)
    guest.tap("Deal of the day")
    guest.holds(7)
    expect(guest.button("Hint")).to_have_count(0)
    give_up(guest)
    guest.tap("Calendar")
    guest.page.locator(".calendar").wait_for()
    guest.tap("Practise", "Hint")
    expect(guest.page.locator("[data-hinted]")).to_be_visible()


def test_a_seat_that_arrives_in_practice_is_no_first_try(person, server):
    body = {"name": "Amra", "daily": SATURDAY, "practice": True}
    guest = person("old")
    guest.resume(server, http.post(f"{server.url}/api/rooms", json=body).json())
    guest.tap("Play")
    guest.holds(7)
    assert guest.page.evaluate("JSON.parse(localStorage.lastcard).days ?? {}") == {}


def test_the_page_waits_for_a_day_that_takes_long_to_find(person, server):
    guest, waits = person("old", service_workers="block"), []

    def as_if_slow(route):
        waits.append(route.request.headers.get("prefer"))
        route.continue_(headers={**route.request.headers, "prefer": "wait=0"})

    guest.page.goto(f"{server.url}/#day=2023-05-01")
    guest.page.route("**/api/rooms", as_if_slow, times=3)
    guest.tap("Play")
    guest.holds(7)
    assert waits == ["wait=4"] * 3
    guest.expects_failed_requests()


def test_the_link_to_a_turning_point_asks_for_a_name_too(person, server):
    guest = person("old")
    guest.page.goto(f"{server.url}/#try={packed([{}, '0' * 32, 0, [], [None, 'hard'], []])}")
    guest.page.get_by_label("Your name").fill("Zoe")
    for size in ("desktop", "old"):
        guest.resize(size)
        guest.screenshot(f"take-over-{size}")
    guest.page.get_by_label("Your name").press("Enter")
    guest.holds(7)
    assert describe(server, guest.page.url[-6:])["players"][0]["name"] == "Zoe"


def test_the_link_of_a_day_s_table_offers_a_friend_the_same_day(person, server):
    seat = http.post(f"{server.url}/api/rooms", json={"name": "Amra", "daily": SATURDAY}).json()
    friend = person("old")
    friend.page.goto(seat["url"])
    expect(friend.page.locator("form button")).to_have_text(["Deal of the day", "Just watch"])
    friend.screenshot("daily-door")
    friend.tap("Deal of the day")
    friend.sees("March 2, 2024")


def test_the_streak_counts_a_day_played_early_and_ends_with_a_day_missed(person, server):
    guest = visitor(person, server, "2024-03-03")
    over = {"code": "AAAAAA", "round": 1, "par": 9, "turns": 0}
    days = {"2024-02-28": True, "2024-02-29": False, "2024-03-01": True, SATURDAY: True, "2024-03-03": True}
    guest.remember(days={day: {**over, "onTheDay": in_time} for day, in_time in days.items()})
    guest.page.goto(f"{server.url}/#day={MONDAY}")
    guest.page.reload()
    guest.sees("Days in a row: 3")
    guest.tap("Play")
    guest.holds(7)
    guest.page.go_back()
    for day, streak in ((MONDAY, 4), ("2024-03-05", 4), ("2024-03-06", 0)):
        guest.page.clock.set_system_time(datetime.fromisoformat(f"{day}T08:00+13:00"))
        guest.page.reload()
        guest.sees(f"Days in a row: {streak}")
