"""A game alone against bots."""

import pytest
from playwright.sync_api import expect

from bench.rigging import rewrite, stored_room, with_game
from tests.client import Client, describe, join
from tests.rigging import rig


@pytest.mark.animated
def test_one_tap_starts_a_game_against_bots(person, server):
    guest = person()
    guest.page.goto(server.url)
    guest.tap("Play against bots")
    guest.holds(7)
    expect(guest.page.locator(".seat")).to_have_count(3)


def alone(guest, server, **choices):
    guest.page.goto(server.url)
    guest.unfold(".solo")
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
    guest.tap("Menu", "Leave", "Home")
    guest.unfold(".solo")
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
        return with_game(room, hands=((), *room.game.hands[1:]), out=(0,), knocked=(0,), turn=1)

    rewrite(redis, guest.code, knocked_out)
    guest.tap("Skip to the end")
    guest.sees("Play again")


def test_no_hold_is_sent_while_a_friend_waits_for_a_seat(person, server):
    guest, sent = person(), []
    guest.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    alone(guest, server)
    friend = Client(server, join(server, guest.code))
    friend.do("chat", text="me next")
    guest.has_heard("me next")
    guest.tap("Chat", "Love")
    friend.until(lambda state: any(event["type"] == "react" for event in state["events"]))
    assert [frame for frame in sent if '"hold"' in frame] == []
