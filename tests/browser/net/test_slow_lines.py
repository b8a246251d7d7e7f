"""Real pages behind a proxy that delays."""

import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from bench.processes import wait_until
from bench.rigging import rewrite, stored_room, with_clocks
from bench.slow_line import slow_line
from tests.client import Client, create, join
from tests.rigging import rig

ON_THE_PILE = ".discard[data-card=red-1]"
MINE = ["red-1 red-2", "red-3 red-4 red-5"]
THEIRS = ["red-3 red-4 red-5", "red-1 red-2"]
# Such close calls need an idle machine.
CLOSE = [pytest.param(trip, 300, marks=pytest.mark.benchmark) for trip in (0, 150, 400, 800)]


class FarTable:
    """Amra's page is at the end of a line. Eero is a plain socket beside the server."""

    def __init__(self, amra, line, server, redis, rules):
        seat = create(server, **rules)
        self.amra, self.line, self.redis, self.code = amra, line, redis, seat["code"]
        self.eero = Client(server, join(server, self.code))
        Client(server, seat).do("start")
        amra.page.add_init_script("window.echoesProbes = true")
        amra.resume(line, {**seat, "url": f"{line.url}/r/{self.code}"})
        amra.holds(7)

    def lengthen(self, trip_ms):
        self.line.trip_ms, self.line.jitter_ms = trip_ms, trip_ms / 10
        self.eero.do("back")
        wait_until(lambda: self.room.members[0].lag >= trip_ms * 0.8, "the line to be measured")

    @property
    def room(self):
        return stored_room(self.redis, self.code)

    def rig(self, hands, **position):
        rig(self.redis, self.code, hands, **position)
        version = self.room.version
        self.eero.until(lambda state: state["version"] >= version)
        expect(self.amra.page.locator(".discard")).to_have_attribute("data-card", "red-9")
        self.amra.holds(len(hands[0].split()))

    def eero_hears(self, *kinds):
        state = self.eero.until(lambda state: any(event["type"] in kinds for event in state["events"]))
        return next(event for event in state["events"] if event["type"] in kinds)


@pytest.fixture
def far_table(person, server, redis):
    with ExitStack() as stack:
        yield lambda **rules: FarTable(
            person(), stack.enter_context(slow_line(server.port)), server, redis, rules
        )


@pytest.mark.parametrize(("trip_ms", "margin_ms"), [*CLOSE, (900, 750)])
def test_the_quicker_hand_wins_and_what_the_screen_offers_counts(far_table, trip_ms, margin_ms):
    table = far_table(jump_in=True, catch_seconds=2)
    amra, eero = table.amra, table.eero
    table.lengthen(trip_ms)

    table.rig(MINE)
    amra.will_tap(".uno", 150, after=ON_THE_PILE)
    amra.play("red-1")
    table.eero_hears("played")
    time.sleep(margin_ms / 1000)
    assert eero.send("catch", target=0, seen=eero.state["version"]) == "lost_race"

    table.rig(THEIRS, turn=1)
    amra.will_tap(".catch", 2000 - margin_ms, after=".catch[data-urgent]")
    eero.do("play", card="red-1")
    assert table.eero_hears("caught")["target"] == 1

    table.rig(["red-skip blue-2 blue-3", "red-skip red-4 red-5 red-6"], turn=1)
    amra.will_tap(".held[data-card=red-skip]", 0, after=".discard[data-card=red-skip]")
    eero.do("play", card="red-skip")
    time.sleep(margin_ms / 1000)
    assert eero.send("play", card="red-4", seen=eero.state["version"]) == "lost_race"

    table.rig(THEIRS)
    amra.will_tap(".held[data-card=red-3]", 1500 - margin_ms, after=".status .hurry")
    rewrite(table.redis, table.code, lambda room: with_clocks(room, turn_ends=int(time.time() * 1000) + 1500))
    assert table.eero_hears("played", "timed_out")["type"] == "played"


def test_a_tap_shows_at_once_a_loser_is_told_and_a_slow_line_is_not_taken_for_a_dead_one(far_table):
    table = far_table()
    amra, eero, sockets = table.amra, table.eero, []
    table.rig(THEIRS, draw="blue-1 blue-2 blue-3")
    table.lengthen(1000)
    amra.page.on("websocket", lambda socket: socket.on("framesent", sockets.append))
    amra.sees("Your connection is slow.")
    expect(amra.page.locator(".status .poor-line")).to_be_visible()
    shown = amra.button("Draw").evaluate(
        """async (draw) => {
            draw.click();
            await new Promise(requestAnimationFrame);
            return ["[data-taken]", ".rest[data-busy]"].map((one) => Boolean(document.querySelector(one)));
        }"""
    )
    assert shown == [True, True]
    amra.holds(4)
    expect(amra.page.locator("[data-busy], [data-taken]")).to_have_count(0)
    amra.will_tap(".catch", 500, after=".catch[data-urgent]")
    eero.do("play", card="red-1")
    eero.do("uno")
    amra.sees("Someone else was quicker.")
    assert eero.state["room"]["players"][0]["poor_line"]
    assert sockets == []


def test_a_page_leaves_a_silent_line_whether_it_waits_or_has_been_tapped(far_table):
    """The benchmark says how soon."""
    table = far_table()
    table.rig(THEIRS, turn=1, draw="blue-1 blue-2 blue-3")
    table.line.go_silent()
    table.eero.do("draw")
    table.amra.sees("Your turn")
    table.line.go_silent()
    table.amra.tap("Draw")
    table.amra.holds(4)
    assert table.room.moves == 2
