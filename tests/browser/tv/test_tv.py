"""The big screen."""

from playwright.sync_api import expect

from tests.browser.page.test_layout import NAMES, faults_at
from tests.client import Client, create, join
from tests.rigging import rig


def test_a_tv_turns_its_sound_on_with_one_key(thumb):
    thumb.resize(1280, 720)
    thumb.open(f"/r/{create(thumb.server)['code']}/tv", quiet=True)
    thumb.spot("button", "Turn on sound")
    thumb.keys("Enter")
    thumb.lacks(".side > .button")
    thumb.spot(".stage > p", "It takes two. Invite someone, or add a bot.")


def test_the_big_screen_shows_the_table_and_the_code_but_no_hand_even_in_a_players_browser(dealt):
    amra, _ = dealt(["red-1 red-2", "red-2"])
    amra.tap("Menu", "Other screens")
    with amra.context.expect_page() as opened:
        amra.page.get_by_role("link", name="Show on a TV").click()
    expect(opened.value.locator(".code b")).to_have_text(amra.code)
    expect(opened.value.locator(".seat")).to_have_count(2)
    expect(opened.value.locator(".held")).to_have_count(0)
    amra.holds(2)


def test_the_tv_shows_ten_players_with_totals_and_never_scrolls(person, server, redis):
    sizes = [(960, 540), (1280, 720), (1920, 1080), (3840, 2160)]
    seat = create(server, seats=10, teams=2, target_score=100, open_hands="all", round_minutes=5)
    names = [*NAMES, *"ABCD"]
    host, *_ = [Client(server, one) for one in (seat, *(join(server, seat["code"], name) for name in names))]
    tv, found = person("desktop"), {}
    tv.page.goto(f"{server.url}/tv")
    expect(tv.page.get_by_label("Room or party code")).to_be_focused()
    tv.page.keyboard.type(f"{seat['code'].lower()}\n")
    expect(tv.page.locator(".board li")).to_have_count(10)

    def check(name):
        found[name] = faults_at(tv, sizes) or None
        tv.resize(sizes[1])
        found[f"{name} axe"] = tv.violations()
        tv.screenshot(f"tv-{name}")

    check("lobby")
    host.do("start")
    expect(tv.page.locator(".seat")).to_have_count(10)
    host.do("chat", text="Dinner is ready")
    expect(tv.page.locator(".speech, .bubble")).to_have_text("Amra Dinner is ready")
    check("table")
    rig(redis, seat["code"], ["red-1", *["wild"] * 9])
    host.do("play", card="red-1")
    expect(tv.page.locator(".podium li")).to_have_count(2)  # a step for each team
    expect(tv.page.locator(".board li").first).to_contain_text("250")
    check("podium")
    assert not any(found.values()), str(found)


def test_long_names_that_begin_alike_read_the_same_at_the_seats_and_on_the_board(dealt, person):
    names = [f"Maria Fernanda {one} {other}" for one in ("Garcia", "Lopez") for other in ("Ruiz", "Soto")]
    names += [f"Maria Fernanda de la {last}" for last in ("Cruz", "Vega", "Torre", "Fuente")]
    amra, *_ = dealt(["red-1 red-2"] * 9, names=names)
    tv = person("desktop")
    tv.page.goto(f"{amra.link}/tv")
    short = [
        "Amra",
        "Garcia Ruiz",
        "Garcia Soto",
        "Lopez Ruiz",
        "Lopez Soto",
        "Cruz",
        "Vega",
        "Torre",
        "Fuente",
    ]
    expect(tv.page.locator(".seat .name")).to_have_text(short)
    expect(tv.page.locator(".board .name")).to_have_text(short)
    tv.screenshot("tv-names-that-begin-alike")
