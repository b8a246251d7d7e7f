"""Every screen, from a phone at 200% to a 4K wall, in both themes and in every language."""

import pytest
from playwright.sync_api import expect

from engine import deal, make_rules
from tests.browser.drivers.chromium import SIZES
from tests.browser.drivers.thumbs import FAULTS, SQUARED
from tests.browser.drivers.wording import LONGEST, speak_longest, stray_words
from tests.client import Client, create, join
from tests.project.test_languages import LANGUAGES
from tests.rigging import rig

NAMES = ["Maximiliana Wolkenstein-Özdemir", "李小龙", "محمد عبد الله", "Nguyễn Thị Minh Khai", "W" * 32]


def faults_at(who, sizes):
    found = {}
    for size in sizes:
        who.resize(size)
        who.settle()
        found[size] = who.page.evaluate(FAULTS)
    return {size: faults for size, faults in found.items() if faults}


@pytest.mark.parametrize(
    ("players", "cards", "deck", "side"),
    [
        (2, 1, "classic", "light"),
        (3, 26, "knockout", "light"),
        (4, 35, "flip", "light"),
        (6, 8, "flip", "dark"),
        (8, 20, "classic", "light"),
        (10, 35, "flip", "light"),
    ],
)
def test_the_table_fits_every_screen_and_what_can_be_played_can_be_hit(dealt, players, cards, deck, side):
    game, _ = deal(make_rules({"deck": deck, "opening": "number"}), players, "0" * 32)
    hands = [" ".join(hand) for hand in (game.draw[:cards], *game.hands[1:])]
    rules = {"deck": deck, "round_minutes": 5}
    amra, *_ = dealt(hands, rules, NAMES, top=game.discard[-1], draw=" ".join(game.hands[0]), side=side)
    amra.page.evaluate(SQUARED)
    faults = faults_at(amra, SIZES)
    for size in faults:
        amra.resize(size)
        amra.screenshot(f"faulty-{players}-{size}")
    assert not faults, str(faults)


@pytest.mark.parametrize(
    ("size", "theme", "language"),
    [
        ("small", "light", "en"),
        ("desktop", "dark", "en"),
        ("tiny", "dark", "fi"),
        ("flat", "light", "bs"),
        ("wall", "light", "en"),
        ("old", "light", "longest"),
        *(("old", "dark", language) for language in LANGUAGES if language == "ar"),
    ],
)
def test_no_screen_has_a_layout_fault_or_an_accessibility_violation(
    person, server, redis, size, theme, language
):
    locale = language if language in LANGUAGES else "en"
    amra, guest = (person(size, color_scheme=theme, locale=locale) for _ in range(2))
    words, found = LANGUAGES.get(language, LONGEST), {}
    if words is LONGEST:
        speak_longest(amra)
        speak_longest(guest)

    def check(name, who=amra):
        expect(who.page.locator("[data-fresh]")).to_have_count(0)
        who.settle()
        found[name] = who.page.evaluate(FAULTS) + (who.violations() if size in ("small", "desktop") else [])
        found[name] += stray_words(who, words, ["Amra", *NAMES, code])
        if size != "wall":
            who.screenshot(f"{name}-{size}-{language}")

    def tap(*keys, who=amra):
        who.tap(*(words[key] for key in keys))

    def check_sheet(*keys, shows=None):
        tap(*keys)
        if shows:
            amra.sees(words[shows])
        check(keys[-1])
        tap("close")

    seat = create(server, deck="flip", stacking="all", seven_zero=True, target_score=5)
    code, eero = seat["code"], Client(server, join(server, seat["code"], NAMES[0]))
    away = Client(server, join(server, code, NAMES[4]))
    away.until()
    away.socket.close()
    amra.resume(server, seat)
    amra.open_presets()
    amra.unfold()
    amra.sees(words["preset.quick.hint"])
    check("lobby")
    guest.page.goto(f"{server.url}/r/{code}")
    guest.sees(words["join.watch"])
    check("join", guest)
    tap("join.watch", who=guest)
    guest.sees(words["lobby.more"])
    check("watched-lobby", guest)

    tap("lobby.start")
    amra.holds(7)
    position = {"top": "red-9/teal-9", "draw": "red-5/pink-5 red-6/pink-6"}
    hands = ["wild/teal-1 blue-1/wild", "red-1/pink-3", "red-draw2/pink-1 red-1/pink-2"]
    rig(redis, code, [hands[0], hands[2], hands[1]], turn=1, **position)
    eero.until(lambda state: state["game"] and state["game"]["counts"] == [2, 2, 1])
    eero.do("play", card="red-draw2", uno=True)
    amra.page.locator(".penalty").wait_for()
    amra.page.evaluate(SQUARED)
    check("table")
    amra.page.locator(".seat").first.click()
    check("tray")
    amra.page.keyboard.press("Escape")
    amra.page.evaluate("document.adoptedStyleSheets = []")
    for key in ("menu.title", "talk.title", "log.title"):
        check_sheet(key)
    for key in ("menu.break", "lobby.players", "menu.child", "host.title", "menu.settings", "leave.confirm"):
        check_sheet("menu.title", key)
    check_sheet("menu.title", "lobby.players", "menu.invite")
    check_sheet("menu.title", "menu.screens", "menu.transfer", shows="bundle.hint")
    amra.open_seat()
    check("player")
    tap("close")

    rig(redis, code, ["red-1/teal-7 blue-1/wild", *hands[1:]], side="dark", **position)
    amra.play("teal-7")
    check("swap")
    tap("cancel")
    check_sheet("rules.title", shows="book.goal")
    rig(redis, code, ["blue-1/wild", *hands[1:]], side="dark", **position)
    amra.holds(1)
    amra.play("wild")
    check("picker")
    tap("color.pink")
    amra.sees(words["scores.again"])
    amra.page.evaluate("scrollTo(0, 9999)")
    check("scores")
    if size in ("old", "small") and words is not LONGEST:
        assert amra.page.evaluate("document.scrollingElement.scrollHeight <= innerHeight")
    check_sheet("scores.deck")
    check_sheet("share.share", shows="scores.take_over")
    amra.open_details()
    amra.sees(words["review.open"])
    check("details")
    check_sheet("history.title", shows="fame.title")
    amra.open_details()
    tap("review.open")
    amra.sees(words["review.seed"])
    amra.page.evaluate("scrollTo(0, 9999)")
    check("replay")
    amra.page.goto(server.url)
    amra.sees(words["home.my_rooms"])
    amra.unfold(".solo")
    amra.unfold(".how-to")
    amra.sees(words["book.more"])
    check("home")
    guest.page.goto(f"{server.url}/no/such/page")
    guest.sees(words["refused.not_found"])
    check("lost", guest)
    guest.expects_failed_requests()
    assert not any(found.values()), str({name: faults for name, faults in found.items() if faults})
