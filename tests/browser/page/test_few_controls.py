"""Each screen offers few things at once, and what people look for first is in sight or a tap or two away."""

from playwright.sync_api import expect

from tests.client import Client, create, describe, join
from tests.rigging import rig

# All that can be used without unfolding anything, but for the cards and a screen reader's questions.
CONTROLS = """(within) => [...document.querySelectorAll(`${within} :is(a, button, input, select, summary)`)]
    .filter((one) => one.checkVisibility() && !one.disabled && !one.closest('.asking, .held, [inert]'))
    .map((one) => one.ariaLabel || one.labels?.[0]?.innerText || one.innerText)
    .map((name) => name.split('\\n')[0])"""
IS_IN_SIGHT = """(one) => {
    const {left, top, right, bottom} = one.getBoundingClientRect();
    const isHit = (y) => one.contains(document.elementFromPoint((left + right) / 2, y));
    return isHit(top + 1) && isHit(bottom - 1) }"""
# Without the button that closes a sheet.
MOST = {
    "home": 11,
    "join": 4,
    "lobby alone": 16,
    "lobby of four": 16,
    "guest's lobby": 11,
    "round": 12,
    "menu": 8,
    "Take a break": 6,
    "Players": 7,
    "Help for a child": 4,
    "Manage the room": 5,
    "Other screens": 2,
    "Settings": 12,
    "Leave": 2,
    "result": 11,
    "details": 3,
    "party's form": 11,
    "organiser": 11,
}


def controls(who, within="#app"):
    return who.page.evaluate(CONTROLS, within)


def guests(server, code, *names):
    return [Client(server, join(server, code, name)) for name in names]


def test_no_screen_has_more_controls_than_its_limit(person, server, redis):
    host, guest, found = person(), person(), {}

    def count(name, shows, who=host, within="#app"):
        who.sees(shows)
        found[name] = [one for one in controls(who, within) if one not in ("More rules", "Close")]
        who.screenshot(f"controls-{name}")

    host.page.goto(server.url)
    count("home", "How to play")
    code = host.create(server.url)
    count("lobby alone", "Copy link")
    guest.page.goto(f"{server.url}/r/{code}")
    count("join", "Just watch", guest)
    guest.join(f"{server.url}/r/{code}", "Eero")
    guests(server, code, "Maya", "Zoe")
    count("lobby of four", "Zoe")
    count("guest's lobby", "Zoe", guest)

    host.tap("Start")
    host.holds(7)
    rig(redis, code, ["red-1", *["blue-2 blue-3"] * 3])
    host.play("red-1")
    count("result", "Play again")
    host.open_details()
    count("details", "Score sheet", within=".sheet")
    host.tap("Close", "Play again")
    count("round", "Draw")
    host.tap("Menu")
    count("menu", "Settings", within=".sheet")
    for entry in [one for one in found["menu"] if one != "Score sheet"]:
        host.tap(entry)
        expect(host.page.get_by_role("dialog", name=entry)).to_be_visible()
        count(entry, entry, within=".sheet")
        host.tap("Close", "Menu")

    host.page.goto(f"{server.url}/#party")
    count("party's form", "Classroom")
    host.tap("Make the party")
    count("organiser", "Copy link")
    host.expects_failed_requests()
    assert found.keys() == MOST.keys()
    too_full = {name: shown for name, shown in found.items() if not 0 < len(shown) <= MOST[name]}
    assert not too_full, str(too_full)


def test_with_four_players_a_phone_shows_the_people_the_decks_stacking_and_start(person, server):
    host = person()
    code = host.create(server.url)
    start, qr = host.button("Start"), host.page.locator(".qr")
    expect(start).to_be_disabled()
    unready = start.evaluate("(one) => getComputedStyle(one).backgroundColor")
    host.tap("Add a bot")
    expect(start).not_to_have_css("background-color", unready)
    expect(qr).to_be_visible()

    guests(server, code, "Eero", "Maya")
    host.sees("Maya")
    expect(qr).to_have_count(0)
    shown = host.page.locator(".players button, .deck, .field:has([name=stack]), .start .main")
    assert [one.evaluate(IS_IN_SIGHT) for one in shown.all()] == [True] * (4 + 3 + 1 + 1)
    host.tap("Invite")
    expect(qr).to_be_visible()


def test_what_is_of_no_use_yet_appears_when_it_is(person, server):
    host, seat = person(permissions=["clipboard-write"]), create(server)
    host.resume(server, seat)
    host.sees("Copy link")
    assert "Link" not in controls(host)
    host.tap("Copy link")
    host.sees("Link copied")
    assert "Link" in controls(host)

    host.tap("Add a bot")
    host.page.locator(".players > li").nth(1).click()
    host.page.get_by_label("The bot's level").select_option("hard")
    host.sees("Hard bot")
    host.tap("Close", "Add a bot", "Add a bot")
    expect(host.page.locator(".players").get_by_text("Hard bot")).to_have_count(3)
    expect(host.page.locator(".handle, .chips")).to_have_count(0)

    host.open_presets()
    host.tap("Partners")
    names, handle = host.page.locator(".players b[dir]"), host.page.get_by_role("button", name="Move Amra:")
    host.drag(handle, 0, 110)
    expect(names.nth(2)).to_have_text("Amra")
    handle.press("ArrowUp")
    expect(names.nth(1)).to_have_text("Amra")
    host.tap("Start")
    host.sees("Game 1, round 1")


def test_rounds_that_stand_alone_share_one_score_sheet_and_are_called_no_game(dealt, redis):
    amra, _ = dealt(["red-1", "red-2"])
    amra.play("red-1")
    amra.tap("Play again")
    amra.holds(7)
    rig(redis, amra.code, ["red-1", "red-3"])
    amra.holds(1)
    amra.play("red-1")
    amra.open_details()
    amra.tap("Score sheet")
    expect(amra.page.locator(".score-sheet tbody td:nth-child(2)")).to_have_text(["2 +2", "5 +3"])
    expect(amra.page.locator(".score-sheet")).to_have_count(1)
    assert "game" not in amra.page.locator("#app").inner_text().lower()


def test_one_sheet_has_all_the_help_for_a_child_and_a_guest_can_ask_from_it(person, server):
    host, child = person(), person()
    code = host.create(server.url)
    child.join(f"{server.url}/r/{code}", "Mia")
    child.tap("Menu", "Help for a child", "Ask to play relaxed")
    expect(child.page.locator(".notice")).to_contain_text("You ask to play relaxed")
    host.tap("Allow")
    child.sees("Mia now plays relaxed")
    host.tap("Menu", "Help for a child")
    expect(host.page.get_by_label("Relaxed")).to_be_checked()
    host.page.get_by_label("Head start").select_option("2")
    simpler = host.page.get_by_label("Simpler rules")
    simpler.check()
    child.sees("Hand: 5 cards")
    simpler.uncheck()
    expect(child.page.locator(".chips")).to_have_count(0)
    host.tap("Close", "Start")
    child.holds(5)
    assert [one["head_start"] for one in describe(server, code)["players"]] == [0, 2]


def test_the_host_calls_a_stand_in_from_the_same_sheet_as_a_pause(dealt):
    amra, eero = dealt(["red-1 red-2", "red-3 red-4"], names=["Eero"])
    amra.tap("Menu", "Take a break", "Let a stand-in play for Eero")
    eero.until(lambda state: state["room"]["players"][1]["stand_in"])
    amra.pause()
    eero.until(lambda state: state["room"]["paused"])


def test_whoever_sits_out_comes_back_with_one_tap(person, server):
    seat, eero = create(server), person()
    host = Client(server, seat)
    host.do("add_bot")
    eero.join(seat["url"], "Eero")
    eero.tap("Menu", "Take a break")
    eero.page.get_by_label("Sit out").check()
    eero.tap("Close")
    expect(eero.page.locator(".start button")).to_have_text(["I'm back"])
    host.do("start")
    eero.sees("You sit out.")
    eero.tap("I'm back")
    eero.sees("You will be dealt into the next one")


def test_a_picture_saves_the_name_typed_before_it_and_a_tv_is_told_where_to_go(person, server):
    amra = person()
    code = amra.create(server.url)
    amra.open_myself()
    amra.page.get_by_label("Your name").fill("Nana")
    amra.tap("Whale", "Close", "Menu", "Other screens")
    amra.sees(f"open 127.0.0.1:{server.port}/tv in the TV's browser, and type the code {code}")
    expect(amra.page.locator(".players")).to_contain_text("Nana")
