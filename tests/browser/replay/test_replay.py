"""The replay, its coach, and trying a better move."""

import json
import re

import pytest
from playwright.sync_api import expect

from engine import outcome, parse_record
from tests.client import Client, http, join, make_moves, start
from tests.rigging import rig

# Makes any round a long one, with a remark in its second piece. That piece and the remarks each fail once.
FAR_PIECE = """() => {
    const real = fetch;
    window.fetch = async (url, options) => {
        if (url.includes('/advice') && !window.advised) throw (window.advised = new TypeError('offline'));
        if (url.includes('/advice')) return Response.json({remarks: [{step: 150, move: {type: 'pass'}}]});
        if (!url.includes('/steps')) return real(url, options);
        if (url.includes('start=150') && !window.failed) throw (window.failed = new TypeError('offline'));
        const round = await (await real(url.replace('start=150', 'start=0'), options)).json();
        return Response.json({...round, total: 151}) } }"""


def test_a_replay_asks_again_for_a_piece_and_keeps_the_focus_on_a_far_jump(thumb):
    clients = start(thumb.server, thumb.server, turn_seconds=0, hand_size=3, catch_cards=0)
    make_moves(clients, 2000)
    thumb.enter(clients[0].seat)
    thumb.run(FAR_PIECE)
    thumb.tap(".totals")
    thumb.press("Replay")
    thumb.find(".coach .buttons button")
    thumb.tap(".coach .buttons button")
    thumb.until("() => window.failed && document.querySelector('.moment')")
    assert thumb.run("() => document.activeElement.matches('.coach .buttons button')")


def test_a_real_round_can_be_downloaded_and_stepped_through(person, server):
    amra = person()
    guest = Client(server, join(server, amra.create(server.url)))
    amra.unfold()
    amra.page.locator("[name=hand_size]").select_option("3")
    amra.tap("Start")
    while (game := guest.until(lambda state: state["game"])["game"])["turn"] is not None:
        version = guest.state["version"]
        if game["turn"] == 1:
            guest.do(
                **{("kind" if name == "type" else name): value for name, value in game["legal"][0].items()}
            )
            continue
        amra.holds(game["counts"][0])  # after a move that keeps the turn, the page may be a view behind
        amra.page.locator(".rest:not([aria-disabled=true])").wait_for()
        if (cards := amra.page.locator("[data-fits=yes]")).count():
            is_wild = cards.first.get_attribute("data-card").startswith("wild")
            cards.first.click(position={"x": 12, "y": 24})
            if is_wild:
                amra.page.locator(".option").first.click()
        else:
            amra.tap("Draw")
        guest.until(lambda state, version=version: state["version"] > version and state["events"])

    amra.open_details()
    amra.tap("Replay")
    with amra.page.expect_download() as download:
        amra.page.get_by_role("link", name="Download").click()
    record = json.loads(download.value.path().read_text())
    assert outcome(parse_record(record))["hands"] == game["reveal"]["hands"]
    amra.sees("The shuffle matches its commitment")
    expect(amra.page.locator(".result .picture")).to_have_count(6)
    amra.tap("Next move")
    amra.sees(f"2 / {len(record['moves']) + 1}")
    amra.page.get_by_role("slider").press("End")
    expect(amra.page.locator(".result .picture")).to_have_count(sum(game["counts"]))


def test_the_replay_notices_a_seed_that_is_not_the_one_committed_to(dealt):
    amra, _ = dealt(["red-1", "red-2"])
    amra.page.route(
        "**/steps?*", lambda route: route.fulfill(json={**route.fetch().json(), "seed": "0" * 32})
    )
    amra.play("red-1")
    amra.open_details()
    amra.tap("Replay")
    amra.sees("does not match")


def after_wasted_wilds(guest, server):
    """Seats her at the end of a known deal, on which the coach has remarks. Returns the room's code."""
    seat = http.post(f"{server.url}/api/rooms", json={"name": "Amra", "daily": "2024-01-08"}).json()
    host = Client(server, seat)
    host.do("set_room", pace="fast")
    host.do("start")
    for _ in range(3):
        legal = host.until(lambda state: state["game"]["turn"] == 0)["game"]["legal"]
        move = dict([legal[0], *(one for one in legal if "card" in one)][-1])
        host.do(move.pop("type"), **move)
    host.do("end_round")
    guest.resume(server, host.seat)
    return host.code


def test_the_replay_marks_a_turn_with_a_better_move_which_can_be_tried(person, server, redis):
    guest = person("old")
    code = after_wasted_wilds(guest, server)
    guest.tap("Replay")
    guest.page.locator(".coach .button").first.click()
    guest.sees("Better for Amra:")
    number = guest.page.locator(".coach .button").first.inner_text().removeprefix("Move ")
    expect(guest.page.locator(".steps")).to_contain_text(re.compile(f"^{number} /"))
    expect(guest.page.locator(".advice")).not_to_contain_text("undefined")
    guest.screenshot("coach")
    held = guest.page.locator(".result[data-won] .picture").count()
    guest.tap("Try it")
    guest.holds(held)
    expect(guest.page.locator("[data-hinted]")).to_be_focused()
    guest.has_heard(guest.page.locator(".advice").inner_text())
    guest.screenshot("practice")
    rig(redis, guest.page.url[-6:], ["red-1", "red-2"])
    guest.holds(1)
    guest.play("red-1")
    guest.sees("counts in no record")
    guest.screenshot("practice-over")
    assert guest.page.evaluate("JSON.parse(localStorage.lastcard).record") == {}
    guest.page.go_back()
    guest.sees(code)


def test_the_better_move_can_be_tried_after_each_step_to_it_has_failed_once(person, server):
    guest = person(service_workers="block")
    code = after_wasted_wilds(guest, server)
    for part in ("replay.js", "advice?*", "practice"):
        guest.page.route(f"**/{part}", lambda route: route.abort(), times=1)
    with guest.page.expect_event("load"):  # a browser asks only once for a module
        guest.tap("Replay")
    guest.tap("Replay")
    expect(guest.page.get_by_role("heading", name="Replay")).to_be_focused()
    guest.page.locator(".coach .button").first.click()
    guest.tap("Try it")
    expect(guest.page.locator(".notice")).to_contain_text("server")
    expect(guest.button("Try it")).to_be_focused()
    guest.tap("Try it")
    expect(guest.page.locator("button[data-hinted]")).to_be_focused()
    assert code not in guest.page.url
    guest.expects_failed_requests()


def test_whoever_has_left_the_replay_is_not_taken_to_practice_by_a_late_answer(person, server):
    guest, waiting = person(service_workers="block"), []
    code = after_wasted_wilds(guest, server)
    guest.page.route("**/practice", lambda route: waiting.append(route))
    guest.tap("Replay")
    guest.page.locator(".coach .button").first.click()
    guest.tap("Try it")
    guest.page.go_back()
    expect(guest.button("Practise")).to_be_visible()
    expect(guest.page.locator(".notice")).to_be_visible()  # that it is waiting
    waiting[0].continue_()
    expect(guest.page.locator(".notice")).to_have_count(0)
    assert code in guest.page.url


@pytest.mark.real_durations
def test_a_late_replay_does_not_take_over_the_next_round(dealt, person, redis):
    amra, _ = dealt(["red-1", "red-2"], browser=person(service_workers="block"))
    waiting = []
    amra.page.route("**/steps?*", lambda route: waiting.append(route))
    amra.play("red-1")
    amra.open_details()
    amra.tap("Replay", "Close", "Play again")
    amra.holds(7)
    rig(redis, amra.code, ["red-1", "red-2"])
    amra.holds(1)
    amra.play("red-1")
    waiting[0].continue_()
    amra.sees("Play again")
    expect(amra.page.get_by_text("Seed")).to_have_count(0)
