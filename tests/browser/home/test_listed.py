"""The open rooms on the home page, and a room that nobody has joined yet."""

import pytest
from playwright.sync_api import expect

from bench.processes import lastcard
from tests.client import Client, describe, http, join
from tests.live.test_listing import open_to_all


@pytest.fixture
def own_server(launch, tmp_path):
    """Its list has no room of another test."""
    return launch(lastcard(tmp_path))


def titled(title, *servers, **rules):
    host = open_to_all(*servers, **rules)
    host.do("set_room", title=title)
    return host


def rows(visitor):
    return visitor.page.locator(".listed li")


def test_the_list_appears_with_its_first_room_and_one_tap_joins(person, own_server):
    zoe, asked = person(), []
    zoe.page.on("request", lambda request: asked.append(request.url))
    zoe.page.goto(own_server.url)
    zoe.page.get_by_label("Your name").fill("Zoë")
    with zoe.page.expect_response("**/api/rooms"):
        expect(zoe.page.get_by_text("Open rooms")).to_have_count(0)
    assert [url for url in asked if "listed" in url] == []

    zoe.page.get_by_label("Room or party code").fill("K7M")
    host = titled("<b>Friday</b>", own_server)
    expect(rows(zoe)).to_have_text(["<b>Friday</b>1 playerJoin"])
    expect(zoe.page.get_by_label("Room or party code")).to_be_focused()
    expect(zoe.page.get_by_label("Room or party code")).to_have_value("K7M")
    zoe.page.get_by_role("button", name="Friday").click()
    expect(zoe.button("Menu")).to_be_visible()
    assert [player["name"] for player in describe(own_server, host.code)["players"]] == ["Amra", "Zoë"]

    other = titled("Sunday", own_server)
    zoe.page.goto(own_server.url)
    expect(zoe.page.locator(".my-rooms")).to_contain_text("Friday")
    expect(rows(zoe)).to_have_text(["Sunday1 playerJoin"])
    zoe.page.get_by_role("button", name="Sunday").click()  # with the name that is remembered
    other.until(lambda state: [player["name"] for player in state["room"]["players"]] == ["Amra", "Zoë"])


def test_each_room_says_how_it_stands_and_a_hidden_code_stays_hidden(person, own_server):
    titled("Two of us", own_server, own_server, seats=2)
    titled("Wednesday lunch break on the third floor", own_server, own_server).do("start")
    untitled, closing = open_to_all(own_server), titled("مساء الخميس", own_server)
    titled("W" * 40, own_server)
    zoe = person()
    zoe.page.goto(own_server.url)
    expect(rows(zoe)).to_contain_text(
        [
            f"Room {untitled.code}",
            "مساء",
            "WWW",
            "2 players · Round under way",
            "2 players · This room is full.",
        ]
    )
    assert zoe.violations() == []
    for size in ("old", "desktop", "phone"):
        zoe.resize(size)
        assert zoe.page.locator(".listed ul").evaluate("(list) => list.scrollWidth <= list.clientWidth")
        zoe.screenshot(f"listed-{size}")
    layla = person(locale="ar")
    layla.page.goto(own_server.url)
    rows(layla).last.scroll_into_view_if_needed()
    layla.screenshot("listed-arabic")

    closing.do("lock", locked=True)
    expect(rows(zoe)).to_have_count(4)
    zoe.remember(hidesCode=True)
    zoe.page.reload()
    expect(rows(zoe).first).to_contain_text("Room ••••••")
    assert untitled.code not in zoe.page.content()
    rows(zoe).first.get_by_role("button").click()  # with no name, the room's door asks for one
    zoe.sees("Amra")
    expect(zoe.page.get_by_label("Your name")).to_have_value("")


def test_an_empty_room_has_a_door_a_tv_and_spectators_and_the_first_in_can_start(person, server):
    room = http.post(f"{server.url}/api/rooms", json={"empty": True}).json()
    tv, spectator, amra = person("desktop"), person(), person()
    tv.page.goto(f"{room['url']}/tv")
    tv.sees(room["code"])
    tv.screenshot("empty-tv")
    spectator.page.goto(room["url"])
    expect(spectator.button("Join")).to_be_enabled()
    spectator.screenshot("empty-door")
    spectator.tap("Just watch")
    expect(spectator.page.locator(".lobby")).to_be_visible()
    spectator.screenshot("empty-watched")
    assert "{" not in spectator.page.locator("#app").inner_text()
    amra.join(room["url"], "Amra")
    Client(server, join(server, room["code"])).until()
    tv.sees("Eero")
    amra.tap("Start")
    amra.holds(7)
