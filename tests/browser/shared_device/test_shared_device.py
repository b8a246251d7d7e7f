"""Several people on one device, which they pass round."""

import re

import pytest
from playwright.sync_api import expect

from bench.processes import lastcard, wait_until
from bench.rigging import stored_room
from engine.cards import showing
from tests.client import Client, create, describe, join
from tests.rigging import rig

COLORS = "Red|Yellow|Green|Blue|Teal|Pink|Orange|Purple"
PAGE = """() => {
  const copy = document.body.cloneNode(true);
  for (const open of copy.querySelectorAll(".stock, script")) open.remove();
  const faces = (within) => [...within.querySelectorAll("svg.card:not([data-color=back])")];
  return {
    words: copy.outerHTML + document.title,
    held: [...document.querySelectorAll(".held")].map((card) => card.dataset.card),
    backs: [...document.querySelectorAll(".seat")].filter((seat) => faces(seat).length)
      .map((seat) => Number(seat.dataset.seat)),
    strays: faces(copy).filter((face) => !face.closest(".held, .seat, .discard, .flying")).length,
  };
}"""


def add(device, name, picture=None):
    device.tap("Add a player on this device")
    device.page.get_by_label("Their name").fill(name)
    if picture:
        device.tap(picture)
    device.tap("Add")
    expect(device.page.locator(".players").get_by_text(name)).to_be_visible()


def covered_for(device, name):
    expect(device.page.locator(".cover h2")).to_have_text(f"Pass the device to {name}")


def lift(device, name):
    covered_for(device, name)
    device.tap("Show my cards")
    device.page.locator(".held").first.wait_for()


def family(person, server, *names, size="phone", **rules):
    device, seat = person(size), create(server, **rules)
    device.resume(server, seat)
    for name in names:
        add(device, name)
    device.code, device.link = seat["code"], seat["url"]
    return device


def deal(device, redis, hands, **position):
    device.tap("Start")
    device.page.locator(".table").wait_for()
    rig(redis, device.code, hands, **position)
    device.sees("Pass the device to")


def players(server, code):
    return {player["name"]: player for player in describe(server, code)["players"]}


class Onlooker:
    """Checks a page against the stored game, in which each number card is there only once."""

    def __init__(self, device, redis, seats):
        self.device, self.redis, self.seats = device, redis, seats
        self.looking, self.held_in_this_look = None, set()

    def sees_only(self, seat):
        """`None` is the cover, at which anyone at the device may be looking."""

        def read():
            self.game, self.page = (
                stored_room(self.redis, self.device.code).game,
                self.device.page.evaluate(PAGE),
            )
            own = [] if seat is None else showing(self.game.hands[seat], self.game.side)
            return sorted(self.page["held"]) == sorted(own)

        wait_until(read, "the right hand", 10)
        game, page = self.game, self.page
        found = re.findall(rf"\b({COLORS})[ -](\d)\b", page["words"], re.IGNORECASE)
        named = {f"{color.lower()}-{number}" for color, number in found}
        hidden = {face for card in (*game.draw, *sum(game.hands, ())) for face in card.split("/")}
        held = {card for card in page["held"] if card[-1].isdigit()}
        self.held_in_this_look = held | self.held_in_this_look if seat == self.looking else held
        self.looking = seat
        assert held <= named & hidden <= self.held_in_this_look  # what was announced before a flip stays
        assert not set(page["backs"]) & ({seat} if seat is not None else set(self.seats))
        assert page["strays"] == 0


@pytest.mark.animated
def test_three_on_a_tablet_play_flip_with_a_phone_and_a_bot(person, server, redis):
    tablet = family(person, server, "Bo", size="tablet", deck="flip", catch_seconds=10, target_score=0)
    add(tablet, "Cleo", "Whale")
    phone = person()
    phone.join(tablet.link, "Dino")
    phone.sees("shares a device with Bo and Cleo")
    assert players(server, tablet.code)["Cleo"]["avatar"] == "whale"
    tablet.sees("work under the cover too")
    tablet.tap("Add a bot")
    tablet.open_player("Pip")
    level = tablet.page.get_by_role("dialog").get_by_label("The bot's level")
    level.select_option("easy")  # the slowest to catch someone itself
    tablet.tap("Close")
    tablet.screenshot("shared-lobby")
    hands = [
        "red-1/teal-1 red-2/teal-2 blue-1/teal-3",
        "red-3/pink-1 red-flip/pink-flip blue-2/pink-2",
        "red-4/orange-1 blue-3/orange-2 blue-4/purple-1",
        "red-5/purple-2 blue-5/purple-3",
        "green-1/orange-8 green-2/orange-9",
    ]
    draw = "yellow-6/teal-6 yellow-7/teal-7 yellow-8/teal-8 green-7/pink-7 green-8/pink-8"
    deal(tablet, redis, hands, top="red-9/purple-9", draw=draw)
    look = Onlooker(tablet, redis, [0, 1, 2]).sees_only

    def turn(name, seat, card):
        covered_for(tablet, name)
        look(None)
        lift(tablet, name)
        look(seat)
        tablet.play(card)

    turn("Amra", 0, "red-1")
    covered_for(tablet, "Bo")
    expect(tablet.page.locator(".missed")).to_contain_text("Amra plays Red 1")
    tablet.screenshot("cover-tablet")
    assert tablet.violations() == []
    turn("Bo", 1, "red-3")
    lift(tablet, "Cleo")
    look(2)
    tablet.page.reload()
    turn("Cleo", 2, "red-4")

    phone.play("red-5")
    tablet.page.locator(".catch[data-urgent]").click()
    phone.holds(3)

    covered_for(tablet, "Amra")
    # The catch is Cleo's until the bot has moved, and Amra's after that.
    expect(tablet.page.locator(".missed")).to_contain_text(re.compile("(Cleo|Amra) catches Dino"))
    look(None)
    tablet.tap("Menu", "Other screens", "Continue on another device", "Cleo")
    own_phone = person()
    own_phone.page.goto(tablet.page.locator(".sheet .link input").input_value())
    own_phone.holds(2)
    assert own_phone.hand() == ["blue-3", "blue-4"]
    expect(tablet.page.locator(".sheet")).to_have_count(0)
    look = Onlooker(tablet, redis, [0, 1]).sees_only
    assert players(server, tablet.code)["Cleo"]["shares"] == []

    turn("Amra", 0, "red-2")
    tablet.tap("UNO!")
    tablet.page.locator("#app").get_by_text('Amra calls "UNO!"').first.wait_for()
    lift(tablet, "Bo")
    look(1)
    tablet.tap("UNO!")
    tablet.play("red-flip")
    tablet.holds(1)
    look(1)
    own_phone.play("purple-1")
    own_phone.tap("UNO!")
    phone.has_heard("Purple 1")
    look(1)

    last_cards = [f"red-{number}/teal-{number}" for number in range(1, 6)]
    rig(redis, tablet.code, last_cards, top="red-9/purple-9", draw="green-7/pink-7")
    turn("Amra", 0, "red-1")
    for device in (tablet, phone, own_phone):
        device.sees("Amra wins")


@pytest.mark.real_durations
@pytest.mark.animated
def test_a_double_tap_lifts_no_cover_and_both_calls_work_under_it(person, server, redis):
    device = family(person, server, "Bo", size="old", catch_seconds=10)
    deal(device, redis, ["red-1 blue-1", "red-2 blue-2"])
    lift(device, "Amra")
    device.tap_twice(device.card("red-1"), 420)
    covered_for(device, "Bo")
    device.screenshot("cover-phone")
    device.button("Draw").click(force=True)
    device.sees("Show your cards first")
    device.page.locator(".catch[data-urgent]").click()
    device.sees("Bo catches Amra")
    device.holds(0)

    lift(device, "Bo")
    device.play("red-2")
    covered_for(device, "Amra")
    device.resize((568, 320))
    device.screenshot("cover-sideways")
    device.page.locator(".uno[data-urgent]").click()
    device.sees('Bo calls "UNO!"')


@pytest.mark.real_durations
def test_the_uno_that_counts_down_is_for_who_has_passed_the_device_on(person, server, redis):
    device = family(person, server, "Bo", catch_seconds=10)
    deal(device, redis, ["red-1 blue-1", "red-2 blue-2"])
    lift(device, "Amra")
    device.play("red-1")
    lift(device, "Bo")
    device.tap_twice(device.page.locator(".uno[data-urgent]"), 100)
    device.sees('Amra calls "UNO!"')
    expect(device.button("UNO!")).to_have_attribute("aria-pressed", "false")


def test_the_cover_falls_only_between_two_people_and_can_be_switched_off(person, server, redis):
    device = family(person, server, "Bo")
    guest = Client(server, join(server, device.code))
    deal(device, redis, ["red-1 red-2 red-3", "red-skip red-4 red-5 red-6", "red-skip red-7 red-8"], turn=1)
    lift(device, "Bo")
    device.page.evaluate(
        """() => {
          Object.defineProperty(document, "hidden", { value: true, configurable: true });
          dispatchEvent(new Event("visibilitychange"));
          delete document.hidden;
        }"""
    )
    device.holds(0)
    device.tap("Menu", "Leave", "Home")
    device.page.go_back()
    lift(device, "Bo")
    device.play("red-4")
    guest.until(lambda state: state["game"] and state["game"]["top"] == "red-4")
    guest.do("play", card="red-skip")
    device.play("red-5")

    device.tap("Menu", "Help for a child")
    device.page.get_by_label("Cover the cards between players").uncheck()
    device.tap("Close")
    guest.until(lambda state: state["game"]["top"] == "red-5")
    guest.do("play", card="red-7", uno=True)
    device.play("red-1")
    device.play("red-6")


def test_each_speaks_is_ready_and_leaves_under_their_own_name(person, server):
    seat = create(server, "Eero")
    host, device = Client(server, seat), person()
    device.join(seat["url"], "Amra")
    add(device, "Bo")
    add(device, "Cleo")
    device.tap("Chat")
    device.page.get_by_label("Who is writing?").select_option(label="Bo")
    device.page.get_by_placeholder("Message").fill("hello")
    device.page.keyboard.press("Enter")
    heard = host.until(lambda state: any(event["type"] == "chat" for event in state["events"]))
    assert heard["events"][-1]["name"] == "Bo"
    expect(device.page.locator(".lines li")).to_have_count(1)
    device.tap("Close", "Ready")
    host.until(lambda state: [one["ready"] for one in state["room"]["players"]] == [False, True, True, True])

    before = players(server, seat["code"])
    host.do("make_host", player=before["Cleo"]["id"])
    device.tap("Add a bot", "Menu", "Leave", "Leave the room")
    device.screenshot("who-leaves")
    device.tap("Amra")
    expect(device.page.locator(".players").get_by_text("Amra")).to_have_count(0)
    device.page.reload()
    expect(device.page.locator(".players").get_by_text("on this device")).to_have_count(2)
    add(device, "Amra")
    expect(device.page.locator(".players").get_by_text("on this device")).to_have_count(3)
    device.tap("Menu", "Leave", "Leave the room", "Everyone on this device")
    device.sees("Make a room")
    assert [name for name, one in players(server, seat["code"]).items() if not one["bot"]] == ["Eero"]


def test_a_dead_phone_s_seat_is_taken_on_and_a_restart_returns_both(person, launch, tmp_path):
    server, device, phone = launch(lastcard(tmp_path)), person(), person()
    phone.join(f"{server.url}/r/{device.create(server.url)}", "Bo")
    device.tap("Start")
    phone.holds(7)
    phone.page.goto("about:blank")
    device.tap("Menu", "Players", "Add a player on this device")
    device.screenshot("add-a-player")
    device.tap("Take Bo onto this device", "Add")
    device.page.locator(".cover").wait_for()
    server.kill()
    device.sees("Reconnecting")
    server.start()
    expect(device.page.locator(".trouble")).to_have_count(0)
    device.tap("Show my cards", "Menu", "Take a break", "Back in a minute")
    device.page.locator(".cover").wait_for()
    device.tap("Show my cards")
    device.page.locator(".held").first.wait_for()
    device.tap("I'm back")
    expect(device.button("I'm back")).to_have_count(0)
    device.expects_failed_requests()


def test_a_standing_table_returns_every_seat_to_a_browser_that_lost_its_storage(person, server, redis):
    device = family(person, server, "Bo")
    deal(device, redis, ["red-1", "red-2"])
    lift(device, "Amra")
    device.play("red-1")
    device.open_details()
    device.page.get_by_role("switch").first.click()
    device.page.get_by_role("dialog").get_by_role("textbox").fill("Sundays")
    with device.page.expect_response("**/api/seats/kept"):
        device.page.keyboard.press("Enter")
    device.page.evaluate("localStorage.clear()")
    device.page.reload()
    device.tap("Menu", "Players")
    expect(device.page.locator(".players").get_by_text("on this device")).to_have_count(2)


def test_a_tap_counts_while_the_device_s_sockets_are_still_opening(person, server):
    device = family(person, server)
    device.page.evaluate(
        """() => {
            const {send} = WebSocket.prototype, held = [];
            WebSocket.prototype.send = function (frame) {
                if (frame.includes('"hello"')) held.push(() => send.call(this, frame));
                else send.call(this, frame) };
            window.greet = () => { WebSocket.prototype.send = send; held.forEach((one) => one()) } }"""
    )
    device.page.route("**/cover.js", lambda route: (device.page.wait_for_timeout(1000), route.continue_()))
    add(device, "Bo")
    device.tap("Start")
    device.page.evaluate("greet()")
    device.sees("Pass the device to")


def test_with_no_cover_each_turn_says_whose_it_is(person, server, redis):
    device = family(person, server, "Bo", size="old", open_hands="all")
    device.tap("Start")
    device.page.locator(".table").wait_for()
    rig(redis, device.code, ["red-1 blue-1 blue-3", "red-2 blue-2 blue-4"])
    own_turn = device.page.locator(".status[data-mine]:has(.avatar) h1")
    expect(own_turn).to_have_text("Amra is playing")
    device.play("red-1")
    expect(own_turn).to_have_text("Bo is playing")
    device.has_heard("Bo is playing. Your turn.")
    device.screenshot("shared-turn")
