"""What earlier releases left in a browser is still read."""

import json

import pytest
from playwright.sync_api import expect

from scripts.environment import ROOT
from tests.client import Client, create, describe, http, join
from tests.party.parties import Party
from tests.rigging import rig

KEPT = json.loads((ROOT / "tests/fixtures/browser-1.2.json").read_bytes())


def test_what_release_1_0_kept_in_the_browser_still_works(person, server):
    amra, seat = person(), create(server)
    amra.page.goto(server.url)
    rules = {
        "deck": "flip",
        "edition": "standard",
        "stacking": "matching",
        "opening": "lead",
        "draw_limit": 3,
    }
    kept = {"name": "Amra", "language": "fi", "rules": rules, "quiet": True, "chatMuted": False}
    amra.page.evaluate(
        "(kept) => localStorage.lastcard = JSON.stringify(kept)",
        {**kept, "tokens": {seat["code"]: seat["token"]}},
    )
    amra.page.reload()
    amra.sees(seat["code"])
    amra.tap("Luo huone")
    assert describe(server, amra.page.locator(".code b").inner_text())["chosen"] == ["deck", "stacking"]


def seat_with(server, token, name, code=None, **terms):
    path = f"/api/rooms/{code}/players" if code else "/api/rooms"
    return http.post(server.url + path, json={"name": name, "token": token, **terms}).json()


def rooms_of_the_fixture(server, redis):
    """Makes the browser's rooms and its party. Returns what is new for each old code and secret."""
    stored, old = json.loads(KEPT["localStorage"]["lastcard"]), KEPT["codes"]
    tokens, kept_party = stored["tokens"], stored["parties"][old["party"]]

    left = Client(server, seat_with(server, stored["former"][old["left"]], "Amra"))
    join(server, left.code)
    left.do("leave")
    daily = seat_with(server, tokens[old["daily"]], "Amra", daily=min(stored["days"]))

    standing = Client(server, seat_with(server, tokens[old["standing"]], "Amra"))
    seat_with(server, stored["company"][old["standing"]][0], "Bo", standing.code)
    standing.do("start")
    standing.do("end_round")
    standing.do("set_room", keep=True, title="Sunday cards")

    eero = Client(server, create(server, "Eero", turn_seconds=0))
    Client(server, seat_with(server, stored["spares"][old["playing"]][0]["token"], "Iris", eero.code)).until()
    Client(server, seat_with(server, tokens[old["playing"]], "Amra", eero.code)).until()
    commit = eero.do("start")["game"]["commit"]
    rig(redis, eero.code, ["red-3 red-4 red-5", "red-6 red-7 red-8", "red-1 blue-2"])

    party = Party(server, title="Class 7")
    party.post("players", name="Amra", token=kept_party["guest"])
    party.post("players", name="Chen", token=kept_party["company"]["p2"], beside=kept_party["guest"])

    codes = [left.code, daily["code"], standing.code, eero.code, party.code]
    secrets = {
        stored["armed"]: commit,
        stored["armed"][:12]: commit[:12],
        kept_party["organiser"]: party.token,
    }
    return dict(zip(old.values(), codes, strict=True)) | secrets


@pytest.fixture
def returning(person, server, redis):
    """The browser of the fixture, on the day on which it was recorded. `codes` has those of its rooms."""
    text = json.dumps(KEPT)
    for old, new in rooms_of_the_fixture(server, redis).items():
        text = text.replace(old, new)
    kept, amra = json.loads(text), person(timezone_id="UTC")
    amra.context.add_cookies([{**cookie, "expires": -1} for cookie in kept["cookies"]])
    amra.page.clock.set_system_time("2026-12-31T12:00Z")
    amra.page.goto(f"{server.url}/healthz")
    for storage in ("localStorage", "sessionStorage"):
        amra.page.evaluate(f"(items) => void Object.assign({storage}, items)", kept[storage])
    amra.codes = kept["codes"]
    return amra


def test_the_home_page_reads_what_release_1_2_kept(returning, server):
    amra, page = returning, returning.page
    assert '<html lang="fi"' in page.goto(server.url).text()
    expect(page.locator("[name=language]")).to_have_value("fi")
    page.locator("[name=language]").select_option("en")
    expect(page.get_by_label("Your name")).to_have_value("Amra")
    expect(page.locator(".my-rooms b")).to_have_text(["Class 7", "Sunday cards", "••••••", "••••••"])
    expect(page.locator(".solo summary")).to_have_text("Knockout · 1 bot · Hard bot")
    amra.unfold(".solo")
    expect(page.get_by_label("pace")).to_have_value("fast")
    amra.sees("won 1 of 1, streak 1")
    amra.tap("Deal of the day")
    amra.sees("No win (par 13)")
    amra.sees("Days in a row: 1")
    amra.tap("Home", "Make a room")
    expect(page.locator("main .chips li")).to_have_text(["Play to: 300 points"])
    expect(page.get_by_role("radio", name="Flip")).to_be_checked()
    amra.open_presets()
    expect(amra.button("Grandma's")).to_have_attribute("aria-pressed", "true")
    page.goto(f"{server.url}/r/{amra.codes['left']}")
    amra.sees("Delete my name from the history")
    page.goto(f"{server.url}/r/{amra.codes['party']}")
    amra.sees("You are the organiser")
    expect(page.locator(".sharing bdi")).to_have_text(["Amra", "Chen"])
    amra.expects_failed_requests()  # the page asks about a party's code as a room's


def test_a_table_reads_what_release_1_2_kept(returning, server, redis):
    amra, page = returning, returning.page
    amra.remember(language="en")
    page.goto(f"{server.url}/r/{amra.codes['playing']}")
    amra.holds(2)
    assert amra.hand() == ["blue-2", "red-1"]
    expect(amra.button("UNO!")).to_have_attribute("aria-pressed", "true")
    expect(amra.button("Chat (muted)")).to_be_visible()
    rig(redis, amra.codes["playing"], ["red-3", "red-6", "red-1 blue-2 blue-3"], turn=2)
    amra.holds(3)
    expect(page.locator("[data-tip]")).to_have_count(0)  # "Red 1 fits" has been shown
    rig(redis, amra.codes["playing"], ["red-3", "red-6", "blue-1 blue-2 blue-3"], turn=2)
    amra.sees("Nothing fits, so tap Draw.")
    amra.tap("Menu", "Settings")
    for label in ("Sound and vibration", "Mark the cards that fit", "Shortcuts of one key"):
        expect(page.get_by_label(label)).not_to_be_checked()
    for label in ("Hide the code and the QR", "Large cards", "Bots wait for my screen reader"):
        expect(page.get_by_label(label)).to_be_checked()
    page.get_by_label("Sound and vibration").check()
    expect(page.get_by_label("Volume")).to_have_value("4")
    amra.tap("Close", "Menu", "Other screens", "Switch to Iris")
    amra.holds(1)


@pytest.mark.parametrize("has_storage", [True, False])
def test_a_shared_device_of_release_1_2_returns_by_its_storage_or_its_cookies(returning, server, has_storage):
    amra, page = returning, returning.page
    amra.remember(language="en")
    amra.context.clear_cookies() if has_storage else page.evaluate("localStorage.clear()")
    page.goto(f"{server.url}/r/{amra.codes['standing']}")
    amra.tap("Menu", "Help for a child")
    expect(page.get_by_label("Cover the cards between players")).to_be_checked(checked=not has_storage)
    amra.tap("Close", "Menu", "Players")
    expect(page.locator(".players").get_by_text("on this device")).to_have_count(2)
