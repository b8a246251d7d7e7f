"""Whatever passes, the top card, the colour, the direction, the counts and the turn stay in sight."""

import re

import pytest
from websockets.sync.client import connect

from tests.browser.drivers.thumbs import FAULTS, SQUARED
from tests.client import Client, http
from tests.rigging import rig

pytestmark = pytest.mark.animated

NAMES = [
    *("Grandma Josephine", "Grandma Margaret", "Christopher", "Christina", "Christine"),
    *("Maximiliana Wolkenstein-Özdemir", "Maximiliana Wolkenstein-Özdemar", "محمد عبد الله الرحمن", "W" * 32),
]
LONG_LINE = ("Dinner is ready, and whoever loses this round lays the table. " * 4)[:200]
PHONES, TV = [(320, 568), (568, 320)], (1920, 1080)
# Scenes stop at their full size, and what ends by the clock stays, so that a slow machine measures them too.
HOLD_STILL = """() => {
    const [animate, later, now] = [Element.prototype.animate, setTimeout, Date.now()];
    const {play} = Animation.prototype;
    let ticks = 0;
    Date.now = () => now + ticks++ / 1000;
    window.setTimeout = (act, ms) => (ms === 4000 ? 0 : later(act, ms));
    window.held = [];
    Animation.prototype.play = function () {
        play.call(this);
        if (this.effect.getTiming().duration > 1000) held.push(this) && this.pause() };
    Element.prototype.animate = function (frames, timing) {
        const animation = animate.call(this, frames, timing);
        if (this.matches('#effects > :has(.sign, .speech, .guest)')) {
            held.push(animation) && animation.pause();
            animation.currentTime = timing.delay + timing.duration / 2;
        }
        return animation } }"""
CLEAR_STAGE = "() => held.splice(0).forEach((one) => one.playState === 'paused' && one.finish())"
MANY = [
    f"{color}-{rank}" for color in ("blue", "green", "yellow") for rank in (*range(1, 9), "skip", "draw2")
]


class Checks:
    def __init__(self, thumb, size):
        self.thumb, self.size, self.found = thumb, size, {}
        thumb.run(HOLD_STILL)

    def __call__(self, name, selector):
        thumb = self.thumb
        thumb.find(selector)
        thumb.rest()
        thumb.screenshot(f"sight-{name}-{self.size[0]}")
        thumb.run(SQUARED)
        thumb.rest()
        if faults := thumb.run(FAULTS):
            self.found[name] = faults
        thumb.run("() => { document.adoptedStyleSheets = [] }")
        thumb.run(CLEAR_STAGE)


@pytest.mark.parametrize("size", [*PHONES, TV], ids=str)
def test_nothing_that_passes_covers_the_table(thumb, size):
    thumb.resize(*size)
    rules = {"deck": "flip", "challenge": True, "teams": 2, "knockout_at": 25}
    mine = "red-1/pink-1 red-2/pink-2 blue-3/teal-3 wild/teal-4 blue-4/teal-5"
    hands = [
        mine,
        *["red-3/teal-1 red-4/teal-2 red-5/teal-3"] * 8,
        "wild/wild-drawcolor red-1/teal-1 red-2/teal-2",
    ]
    table = {"top": "red-9/teal-9", "draw": "red-5/pink-5 red-6/orange-6 " * 9}
    *guests, last = thumb.deal(hands, rules, NAMES, {"tips": ["fits"]}, **table)
    if size == TV:
        me = Client(thumb.server, thumb.seat)
        thumb.visit(f"/r/{thumb.code}/tv")
        thumb.find(".tv .seat")
    check = Checks(thumb, size)
    if size != TV:
        check("tip", ".advice")
        assert thumb.texts(".standing b") == ["A", "5/25"]
        thumb.tap(".held[data-card=blue-3]")
        check("refusal", ".notice")
        thumb.tap(".notice")
    guests[0].do("chat", text=LONG_LINE)
    check("chat", ".said, .speech")
    for guest, text in zip(guests, ("one", "two", "three"), strict=False):
        guest.do("chat", text=text)
    thumb.until(
        "() => [...document.querySelectorAll('.said, .speech')].some((one) => /three/.test(one.innerText))"
    )
    check("lines", ".said, .speech")
    if thumb.texts(".said"):
        thumb.tap(".said")

    rig(thumb.redis, thumb.code, hands, side="dark", turn=9, **table)
    last.do("play", card="wild-drawcolor", color="orange")
    check("challenge", ".judged")
    assert thumb.texts(".judged")[0].endswith("held this colour: Teal.")
    me.do("challenge") if size == TV else thumb.press("Challenge")
    check("verdict", ".trail")
    last.do("pause")
    check("paused", "[data-paused]")
    assert not check.found, str(check.found)


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_a_roulette_and_a_knock_leave_the_piles_free(thumb, size):
    thumb.resize(*size)
    hands = ["red-1 red-2", *["red-3 red-4"] * 7, "wild-roulette red-1 red-2", "red-3 red-4"]
    first, *_, spinner, last = thumb.deal(
        hands, {"deck": "knockout"}, NAMES, turn=8, draw="red-1 " * 8 + "blue-1"
    )
    thumb.tap(".seat")
    thumb.find(".tray")  # so the scenes have come too
    thumb.keys("Escape")
    thumb.lacks(".tray")
    check = Checks(thumb, size)
    spinner.do("play", card="wild-roulette")
    check("spin", ".trail")
    last.do("color", color="blue")
    check("roulette", ".lasting .picture")
    before = thumb.room.moves
    thumb.tap(".lasting")
    first.socket.close()
    thumb.find(".seat[data-away]")
    knock = {"player": first.seat["player"], "token": "f" * 40}
    assert http.post(f"{thumb.server.url}/api/rooms/{thumb.code}/knocks", json=knock).status_code == 201
    check("knock", ".knock")
    assert (thumb.room.moves, check.found) == (before, {})


def test_any_hand_can_be_read_and_scrolls_to_the_card_that_fits(thumb):
    thumb.resize(*PHONES[0])
    thumb.deal(["red-1", "red-2"])
    for size, cards in [(PHONES[0], MANY[:17]), (PHONES[1], MANY), (PHONES[0], MANY * 2), (PHONES[0], MANY)]:
        thumb.resize(*size)
        thumb.rig([" ".join([*cards, "wild"]), "red-2"])
        check = Checks(thumb, size)
        check(f"hand-{len(cards)}", ".held")
        assert not check.found, str(check.found)
    thumb.visit(f"/r/{thumb.code}")
    thumb.until(
        "() => document.querySelector('[data-card=wild]')?.getBoundingClientRect().right <= innerWidth"
    )
    x, y = thumb.spot("[data-card=wild]")
    thumb.drag((x, y), (x, y - 40), (160, 200))
    thumb.find(".picker")


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_a_crowd_s_names_show_where_they_are_cut_and_its_backs_can_be_read(thumb, size):
    thumb.resize(*size)
    hand = " ".join(f"red-{rank}/teal-{rank}" for rank in range(1, 8))
    thumb.deal([hand] * 10, {"deck": "flip"}, NAMES, top="red-9/teal-9", draw="red-5/pink-5")
    thumb.sees("…", ".seats")
    thumb.screenshot(f"sight-crowd-{size[0]}")
    for name, short in zip(NAMES[:5], thumb.texts(".seat .name"), strict=False):
        assert short.endswith("…") or name.endswith(re.split("[….]", short)[-1]), short
    shares = thumb.run("""() => [...document.querySelectorAll('.backs > span')]
        .map((back) => back.getBoundingClientRect().width / back.firstChild.getBoundingClientRect().width)""")
    assert len(shares) == 63
    assert min(shares) > 0.8


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_the_bar_holds_its_title_beside_a_watcher(thumb, size):
    thumb.resize(*size)
    thumb.deal(["red-1 red-2", "red-3 red-4"])
    with connect(f"{thumb.server.url.replace('http', 'ws')}/ws/{thumb.code}") as watcher:
        watcher.send('{"type": "hello"}')
        thumb.find(".watchers")
        thumb.screenshot(f"sight-watched-{size[0]}")
        title, bar = thumb.run(
            "() => ['.bar > p', '.bar'].map((part) => document.querySelector(part).offsetHeight)"
        )
    assert title <= bar


def test_the_news_counts_a_run_and_outlasts_a_tip_and_the_next_move(thumb):
    rules = {"multi_play": True, "seven_zero": True}
    hands = ["green-1 green-2 green-3", "red-5 blue-5 green-5 green-7 green-8 green-9"]
    [guest] = thumb.deal(hands, rules, memory={"tips": ["fits", "draw"]}, turn=1)
    thumb.run(HOLD_STILL)
    guest.do("play", card="red-5", more=True)
    guest.do("play", card="blue-5", more=True)
    guest.do("play", card="green-5")
    thumb.sees("Guest 1 plays 3 cards at once, with Green 5 on top.", ".status")
    thumb.sees("Green 1 fits", ".passing")
    assert thumb.texts(".run-count") == ["×3"]
    thumb.play("green-1")
    guest.until(lambda state: state["game"] and state["game"]["top"] == "green-1")
    guest.do("play", card="green-7", target=0)
    thumb.sees("swaps hands with you", ".status")
    assert thumb.texts(".run-count") == []
    thumb.play("green-8")
    thumb.sees("swaps hands with you", ".lasting")


def test_an_error_ends_with_its_cause(thumb):
    [guest] = thumb.deal(["red-1 red-2", "red-3 red-4 red-5"], turn=1)
    thumb.run(HOLD_STILL)
    thumb.tap(".held")
    thumb.sees("It is not your turn", ".notice")
    guest.do("play", card="red-3")
    thumb.sees("Your turn", ".status")
    assert thumb.texts(".notice") == []
    thumb.visit("/")
    thumb.run(HOLD_STILL)
    thumb.find(".my-rooms button")  # it comes late, and moves the page
    thumb.fill("[name=code]", ["Z"] * 6 + ["Enter"])
    thumb.sees("There is no room with this code", ".notice")
    thumb.tap(".my-rooms button")
    thumb.find(".held")
    assert thumb.texts(".notice") == []
