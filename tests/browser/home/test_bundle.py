"""One link moves all that a browser keeps to another browser, or to another address."""

import json
import re
import secrets
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from bench.processes import lastcard
from tests.browser.drivers.chromium import INSECURE_HOST
from tests.browser.store.test_storage import KEPT
from tests.client import Client, bearing, create, http, join
from tests.party.parties import Party

OFFER, TAKE, DONE = "Continue on another device", "Bring it all here", "You can now continue here."
USED = "That link has been used, or is more than ten minutes old."


@pytest.fixture
def keeping(person, server):
    """Opens the home page in a browser that keeps these fields. Chromium logs each refused request."""
    people = []

    def keeping(url=server.url, **stored):
        people.append(one := person(service_workers="block"))
        one.page.goto(f"{url}/healthz")
        one.page.evaluate("(kept) => { localStorage.lastcard = kept }", json.dumps(stored))
        one.page.goto(url)
        return one

    yield keeping
    for one in people:
        one.expects_failed_requests()


def kept_by(one):
    return json.loads(one.page.evaluate("localStorage.lastcard"))


def link_of(one, *taps):
    one.tap(*(taps or [OFFER]))
    return one.page.locator(".sheet .link input").input_value()


def takes(one, link, answer=TAKE):
    one.page.goto(link)
    one.tap(answer)
    one.sees(DONE)


def days(*ago, **changes):
    first_try = {"code": "ACFHKM", "round": 1, "par": 9, "onTheDay": True, "turns": 11, **changes}
    return {f"{date.today() - timedelta(one)}": first_try for one in ago}


def seats(*made):
    return {seat["code"]: seat["token"] for seat in made}


def pictures(one, name):
    for size in ("desktop", "phone"):
        one.resize(size)
        one.screenshot(f"{name}-{size}")
    assert one.violations() == []


def test_a_streak_made_of_two_browsers_arrives_at_a_new_address(keeping, server):
    old = keeping(name="Amra", days=days(1, 2, 4, 5, 7))
    new = keeping(
        f"http://{INSECURE_HOST}:{server.port}", days=days(0, 3) | days(2, onTheDay=False, turns=20)
    )
    pictures(old, "bundle-home")
    old.page.goto(f"{server.url}/#day=")
    old.sees("Days in a row: 2")
    link = link_of(old)
    assert re.fullmatch(rf"http://[\w.]+:{server.port}/#bundle=[0-9a-f]{{40}}", link)
    pictures(old, "bundle-link")

    assert new.page.evaluate("crypto.subtle") is None
    new.page.locator("[name=code]").fill(f" {link.upper().replace('BUNDLE', 'bundle')}. ")
    new.tap("Join")
    new.sees("Days in a row: 6")
    pictures(new, "bundle-question")
    new.tap(TAKE)
    expect(new.page.get_by_label("Your name")).to_have_value("Amra")
    assert new.page.url == f"http://{INSECURE_HOST}:{server.port}/"
    assert kept_by(new)["days"] == days(0, 1, 3, 4, 5, 7) | days(2, turns=20)
    new.tap("Deal of the day")
    new.sees("Days in a row: 6")


def here(link, server):
    """A link names the machine's network address, and the test's server listens on loopback."""
    return f"{server.url}/#{link.partition('#')[2]}"


def test_a_live_hand_goes_on_and_the_old_phone_loses_nothing(dealt, keeping, server):
    old, eero = dealt(["red-1 blue-2 green-3", "red-2"])
    new, link = keeping(), link_of(old, "Menu", "Other screens", OFFER)
    pictures(old, "bundle-link-in-a-room")
    takes(new, here(link, server))
    new.play("red-1")
    eero.until(lambda state: state["game"]["counts"][0] == 2)
    old.tap("Play here")
    old.holds(2)


def test_everyone_on_a_shared_device_moves_together(keeping, server):
    amra = create(server)
    company = {amra["code"]: [join(server, amra["code"], "Bo")["token"]]}
    tablet, new = keeping(tokens=seats(amra), company=company), keeping()
    tablet.page.goto(f"{server.url}/r/{amra['code']}")
    takes(new, here(link_of(tablet, "Menu", "Other screens", OFFER, "Everyone on this device"), server))
    new.tap("Menu", "Other screens", OFFER)
    expect(new.page.locator(".sheet .row")).to_have_text(["Amra", "Bo"])


def test_every_field_moves_but_those_of_the_device(keeping, server):
    of_1_2 = json.loads(KEPT["localStorage"]["lastcard"]) | {"attending": "", "language": "en"}
    moving = of_1_2 | {"muted": ["ACFHKM p2"], "addedLater": {"a": ["x" * 30]}}
    staying = {"password": "sesame", "notifies": True, "adapter": "10.0.0.2", "typedOrigin": server.url}
    old, new = keeping(), keeping()
    for one in (old, new):
        one.page.route("**/api/rooms/*", lambda route: route.abort())  # or the fixture's seats are dropped
    old.remember(**moving | staying)
    old.page.reload()
    takes(new, here(link_of(old), server))
    arrived = kept_by(new)
    assert arrived.pop("browserSecret") != kept_by(old)["browserSecret"]
    assert arrived == moving


def test_the_password_stays_and_an_outline_opens_no_seat(keeping, launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PASSWORD="open-sesame"))
    seat = http.post(f"{server.url}/api/rooms", json={"name": "Eero", "password": "open-sesame"}).json()
    old = keeping(server.url, name="Zvjezdana", password="open-sesame", tokens=seats(seat))
    new, sent = keeping(server.url), []
    for one in (old, new):
        one.page.on("request", lambda request: "/api/bundles" in request.url and sent.append(request))
    link = link_of(old)
    key, body = link.partition("=")[2], sent[0].post_data_json
    takes(new, here(link, server))

    seen = "".join(f"{request.url} {request.headers} {request.post_data}" for request in sent)
    assert "open-sesame" not in seen + json.dumps(kept_by(new))
    assert key not in "".join(request.url for request in sent)
    assert [seat["token"] in body[half] for half in ("outline", "secrets")] == [False, True]
    new.sees(seat["code"])
    expect(new.page.locator("[name=password]")).to_be_visible()


def test_a_seat_that_only_a_cookie_holds_moves_and_gets_a_cookie(keeping, server):
    amra = Client(server, seat := create(server))
    join(server, amra.code)
    amra.do("start")
    amra.do("end_round")
    amra.do("set_room", keep=True, title="Sunday cards")
    old, new = keeping(), keeping()
    expect(old.button(OFFER)).to_be_visible()
    url = f"{server.url}/api/seats/kept"
    old.context.request.post(url, data={"code": amra.code}, headers=bearing(seat["token"]))
    with new.page.expect_response(lambda answer: (answer.url, answer.request.method) == (url, "POST")):
        takes(new, here(link_of(old), server))
    new.sees("Sunday cards")
    assert [one["value"] for one in new.context.cookies(url)] == [seat["token"]]


def test_a_guest_and_an_organiser_keep_their_party(keeping, server):
    party = Party(server, title="Class 7")
    guest = party.post("players", name="Amra").json()["token"]
    old = keeping(parties={party.code: {"guest": guest, "organiser": party.token, "at": 4 * 10**12}})
    new = keeping()
    takes(new, here(link_of(old), server))
    new.page.locator(".my-rooms button").click()
    new.sees("Amra")
    expect(new.button("Organise from another device")).to_be_visible()


@pytest.mark.parametrize("answer", ["Bring it and replace these", "Bring only the rest"])
def test_it_asks_before_it_replaces_anything(keeping, server, answer):
    amra, other_room = create(server), create(server, "Bo")
    bo = join(server, amra["code"], "Bo")
    theirs = {"name": "Amra", "volume": 0.2, "chosen": {"deck": "flip"}}
    mine = {"name": "Bo", "volume": 0.9, "chosen": {"deck": "knockout"}}
    sunday = {"old": {"deck": "flip"}, "new": {"jump_in": True}}
    old = keeping(**theirs, tokens=seats(amra), presets={"Sunday": sunday["old"], "Old": {}}, largeCards=True)
    new = keeping(
        **mine, tokens=seats(bo, other_room), presets={"Sunday": sunday["new"], "New": {}}, quiet=True
    )
    link = here(link_of(old), server)
    new.page.goto(link)
    expect(new.page.locator(".clashes li")).to_have_text(
        [
            "Your name: Amra in place of Bo",
            "Your rules for new rooms",
            "Saved rules: Sunday",
            "Settings that you changed here",
        ]
    )
    new.sees(f"This browser keeps its own seat in: {amra['code']}.")
    pictures(new, "bundle-clash")
    takes(new, link, answer)

    kept, (winner, side) = kept_by(new), (theirs, "old") if "replace" in answer else (mine, "new")
    assert {field: kept[field] for field in winner} == winner
    assert kept["presets"] == {"Sunday": sunday[side], "Old": {}, "New": {}}
    assert (kept["largeCards"], kept["quiet"], kept["tokens"]) == (True, True, seats(bo, other_room))
    new.page.goto(f"{server.url}/r/{amra['code']}")
    new.tap("Menu", "Other screens", "Switch to Amra")
    expect(new.button("Start")).to_be_visible()


def test_only_a_yes_uses_the_link_up(keeping, server):
    old, doubter, new = keeping(name="Amra"), keeping(), keeping()
    link = here(link_of(old), server)
    old.page.goto(link)
    old.sees("This link was made in this browser.")
    doubter.page.goto(link)
    expect(doubter.button(TAKE)).to_be_visible()
    doubter.page.reload()
    doubter.tap("Cancel")
    doubter.sees("Make a room")
    doubter.page.go_back()
    expect(doubter.button(TAKE)).to_be_visible()

    takes(new, link)
    doubter.tap(TAKE)
    doubter.sees(USED)
    new.page.goto(link)
    new.sees(USED)
    assert [kept_by(one)["name"] for one in (old, doubter, new)] == ["Amra", "", "Amra"]


def test_an_answer_that_is_lost_can_be_asked_for_again(keeping, server):
    link, new, other = here(link_of(keeping(name="Amra")), server), keeping(), keeping()
    new.page.route("**/claims", lambda route: (route.fetch(), route.abort()))
    new.page.goto(link)
    new.tap(TAKE)
    expect(new.page.locator(".notice")).to_be_visible()
    other.page.goto(link)
    other.sees(USED)
    new.page.unroute("**/claims")
    new.page.reload()
    new.tap(TAKE)
    expect(new.page.get_by_label("Your name")).to_have_value("Amra")


def test_ten_years_of_days_and_fifty_rooms_fit(keeping, server):
    tokens = seats(*(create(server) for _ in range(50)))
    old, new = keeping(days=days(*range(3653)), tokens=tokens), keeping()
    takes(new, here(link_of(old), server))
    assert (kept_by(new)["days"], kept_by(new)["tokens"]) == (days(*range(3653)), tokens)


def test_the_language_moves(keeping, server):
    old, new = keeping(language="ar", name="Amra"), keeping(language="de", name="Bo")
    link = here(link_of(old, "المتابعة على جهاز آخر"), server)
    old.screenshot("bundle-link-ar")
    new.page.goto(link)
    new.sees("Das würde ersetzt")
    new.screenshot("bundle-clash-de")
    new.tap("Holen und ersetzen")
    new.sees("يمكنك الآن المتابعة هنا.")


def link_with(server, outline):
    """A link that no page has made."""
    key = secrets.token_hex(20)
    assert http.post(
        f"{server.url}/api/bundles", json={"key": key, "outline": outline, "secrets": "[]"}
    ).is_success
    return f"{server.url}/#bundle={key}"


def test_odd_data_is_left_out_and_takes_nothing_away(keeping, server):
    seat, token = create(server), "t" * 30
    code, markup = seat["code"], "<img src=x onerror=alert(1)>"
    odd = {
        "name": markup,
        "password": "",
        "typedOrigin": "http://elsewhere.test",
        "browserSecret": token,
        "tokens": {code: None, "../rules": token, "ACFHKM": "a\nb"},
        "company": {code: [token]},
        "parties": {code: {"guest": token}, "ACFHKM": {}, "CCFHKM": None},
        "spares": {code: 5},
        "days": {"2026-01-01": None, "soon": {}},
        "presets": {"A": None, "B": {"constructor": 1}, "C": {"deck": "tarot"}},
        "chosen": {"seats": 99},
        "record": {"hard": []},
        "solo": {"deck": "classic", "bots": 10**9, "level": "hard", "pace": "fast"},
        "rules": None,
        "volume": 50,
        "language": 7,
        "tips": "all",
        "quiet": "yes",
        "arranged": [],
        "deep": json.loads("[" * 50 + "]" * 50),
        "__proto__": {"password": ""},
    }
    new = keeping(password="sesame", tokens=seats(seat))
    new.page.goto(link_with(server, json.dumps({"stored": odd, "code": "//elsewhere.test"})))
    new.sees(markup)
    before = kept_by(new)
    new.tap(TAKE)
    new.sees(DONE)
    assert kept_by(new) == before | {"name": markup}
    new.tap("Play against bots")
    new.holds(7)


@pytest.mark.parametrize(
    "outline", ["null", "{", '{"stored": []}', '{"stored": {"a": ' + "[" * 9999], ids=len
)
def test_a_damaged_link_says_so(keeping, server, outline):
    new = keeping()
    new.page.goto(link_with(server, outline))
    new.sees("This link is damaged.")
