from msgspec.structs import replace
from playwright.sync_api import expect

from bench.rigging import rewrite, stored_room
from tests.client import describe, http, in_step, sit
from tests.rigging import rig


def alone(guest, server, **choices):
    guest.page.goto(server.url)
    guest.unfold()
    for label, value in choices.items():
        guest.page.locator(".solo").get_by_label(label).first.select_option(value)
    guest.tap("Play against bots")
    guest.holds(7)
    guest.code = guest.page.url[-6:]
    return guest


def test_the_solo_choices_and_the_record_are_kept(person, server, redis):
    guest = alone(person(), server, Deck="knockout", Bots="1", level="hard", pace="fast")
    rig(redis, guest.code, ["red-1", "red-2"])
    guest.holds(1)
    guest.play("red-1")
    guest.sees("won 1 of 1, streak 1")
    guest.page.reload()
    guest.tap("Menu", "Home")
    guest.unfold()
    guest.sees("won 1 of 1")
    guest.tap("Play against bots")
    guest.holds(7)
    room = describe(server, guest.page.url[-6:])
    assert (room["rules"]["deck"], room["rules"]["turn_seconds"], room["pace"]) == ("knockout", 0, "fast")
    assert [player["level"] for player in room["players"]] == [None, "hard"]


def test_an_open_sheet_or_a_hidden_tab_holds_the_bots(person, server, redis):
    guest = alone(person(), server, pace="fast")
    guest.tap("Rules")
    guest.page.wait_for_timeout(300)
    rig(redis, guest.code, ["blue-1", *["red-2 red-3 red-4"] * 3], turn=1)
    guest.page.wait_for_timeout(1200)
    guest.page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    guest.tap("Close")
    guest.page.wait_for_timeout(1200)
    assert stored_room(redis, guest.code).moves == 0
    guest.page.evaluate("delete document.hidden; dispatchEvent(new Event('visibilitychange'))")
    guest.sees("Your turn")


def test_a_round_with_no_person_left_can_be_skipped(person, server, redis):
    guest = alone(person(), server, Deck="knockout", pace="slow")

    def knocked_out(room):
        game = room.game
        return replace(room, game=replace(game, hands=((), *game.hands[1:]), out=(0,), knocked=(0,), turn=1))

    rewrite(redis, guest.code, knocked_out)
    guest.tap("Skip to the end")
    guest.sees("Play again")


def test_each_tip_comes_once_and_a_hint_marks_a_card_with_its_reason(person, server, redis):
    guest = person()
    guest.page.goto(server.url)
    expect(guest.button("Play against bots")).to_be_visible()
    planned = guest.page.evaluate("JSON.parse(localStorage.lastcard).tips")
    alone(guest, server, Bots="1")
    # The random deal may have used up any tip, so they are put back from a page that shows none.
    guest.page.goto(server.url)
    guest.page.evaluate(
        "(tips) => localStorage.lastcard = JSON.stringify({...JSON.parse(localStorage.lastcard), tips})",
        planned,
    )
    rig(redis, guest.code, ["red-1 blue-2 blue-3", "red-2"])
    guest.page.goto(f"{server.url}/r/{guest.code}")
    tip = guest.page.locator("[data-tip]")
    expect(tip).to_contain_text("same colour or number")
    rig(redis, guest.code, ["blue-1 blue-2 blue-3", "red-2"])
    expect(tip).to_contain_text("tap Draw")
    rig(redis, guest.code, ["red-1 blue-9 red-3", "green-2"])
    guest.page.reload()
    guest.holds(3)
    expect(tip).to_have_count(0)
    rig(redis, guest.code, ["wild red-1 red-3 blue-2", "green-2 " * 7])
    guest.holds(4)
    guest.tap("Hint")
    expect(guest.page.locator(".held[data-hinted]")).to_have_count(1)
    expect(guest.page.locator(".status .advice")).to_contain_text("Play Red")
    guest.screenshot("hint")


def test_the_replay_marks_a_turn_with_a_better_move(person, server):
    host, _ = clients = sit(server, server)
    for number in range(1, 10):  # nearly every such round has a remark, but the deal is random
        host.do("start")
        for _ in range(30):  # both draw, whatever they hold
            in_step(clients)
            mover = clients[host.game["turn"]]
            move = dict(mover.game["legal"][-1])
            mover.do(move.pop("type"), **move)
        host.do("end_round")
        if http.get(f"{server.url}/api/rooms/{host.code}/rounds/{number}/advice").json()["remarks"]:
            break
    guest = person()
    guest.resume(server, host.seat)
    guest.tap("Replay")
    guest.page.locator(".coach .button").first.click()
    guest.sees("Better for Amra:")
    guest.screenshot("coach")
