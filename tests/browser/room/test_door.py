"""Friends get in, the removed stay out, and everyone stays themselves."""

import re

import pytest
from playwright.sync_api import expect

from bench.processes import wait_until
from bench.rigging import stored_room
from tests.client import Client, create, describe, http, join
from tests.rigging import rig


def asks(guest, link, name):
    """Returns the number that their screen shows."""
    guest.page.goto(link)
    guest.page.get_by_label("Your name").fill(name)
    guest.tap("Ask to come in")
    return guest.page.locator(".knock-number").inner_text()


def pictures(one, name):
    for size in ("old", "desktop", "phone"):
        one.resize(size)
        one.screenshot(f"{name}-{size}")
    assert one.violations() == []


def test_a_removed_guest_learns_nothing_more_and_a_late_friend_gets_in(dealt, person):
    host, eero = dealt(["blue-5 red-2 red-3", "red-1 red-7"], names=["Eerikki"])
    pest, late, heard = person(), person(), []
    pest.join(host.link, "Pest")
    host.tap("Menu", "Players")
    host.remove("Pest")
    pictures(host, "door-remove")
    host.tap("Remove")
    pest.sees("The host has removed you")
    pest.page.on("requestfinished", lambda request: heard.append(request))
    pest.page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    eero.do("chat", text="good riddance")
    pest.tap("Open the room again", "Ask to come in")
    host.sees("someone who was removed")
    host.holds(3)
    pictures(host, "door-removed-asks")
    host.tap("No")
    pest.sees("You were not let in")
    pictures(pest, "door-refused")
    pest.tap("Ask to come in")
    pest.sees("you cannot ask again now")
    answers = [
        one if isinstance(one, str) else one.response().text() for one in heard if "/static/" not in str(one)
    ]
    learnt = "".join(answers) + pest.page.content()
    assert (
        '"private":true' in learnt,
        [word for word in ("Amra", "Eerikki", "riddance") if word in learnt],
    ) == (True, [])
    expect(host.button("Let in")).to_have_count(0)

    number = asks(late, host.link, "Zoe")
    late.page.reload()
    expect(late.page.locator(".knock-number")).to_have_text(number)
    pictures(late, "door-waiting")
    host.sees(f"asks to come in (number {number})")
    host.play("red-2")
    expect(host.page).to_have_title(re.compile("Zoe asks to come in"))
    host.tap("Let in")
    late.sees("You will be dealt into the next one")
    late.tap("Menu", "Take a break")
    late.sees("Sit out")
    expect(late.button("Pause")).to_have_count(0)
    for one in (pest, late):
        one.expects_failed_requests()


def test_a_family_of_twelve_all_play_within_three_games(person, server, redis):
    host, browsers = person(), {number: person() for number in (7, 11, 12)}
    code = host.create(server.url, "N1")
    link, sockets = (
        f"{server.url}/r/{code}",
        [Client(server, join(server, code, f"N{n}")) for n in range(2, 7)],
    )
    for number in range(7, 13):
        seat = {"code": code, "token": f"the-token-of-family-member-{number}"}
        if number in browsers:
            asks(browsers[number], link, f"N{number}")
        else:
            http.post(
                f"{server.url}/api/rooms/{code}/knocks", json={"name": f"N{number}", "token": seat["token"]}
            )
        expect(host.page.locator(".knock")).to_contain_text(f"N{number}")
        host.tap("Let in")
        expect(host.page.locator(".players > li")).to_have_count(number)
        if number in browsers:
            expect(browsers[number].button("Menu")).to_be_visible()
        else:
            sockets.append(Client(server, seat))
    sockets[-1].until(lambda state: all(player["connected"] for player in state["room"]["players"]))
    expect(host.page.locator(".players").get_by_text("on the bench")).to_have_count(2)
    pictures(host, "door-twelve")

    benches = []
    for game in (1, 2, 3):
        host.tap("Start" if game == 1 else "Play again")
        room = sockets[0].until(lambda state, game=game: state["room"]["round"] == game)["room"]
        benches.append([player["name"] for player in room["players"] if player["seat"] is None])
        if game == 1:
            browsers[12].sees("You are on the bench")
            pictures(browsers[12], "door-bench")
            browsers[12].tap("Chat")
            browsers[12].page.get_by_label("Message", exact=True).fill("me next")
            browsers[12].tap("Send", "Close")
            host.has_heard("me next")
        for number, browser in browsers.items():
            browser.holds(0 if f"N{number}" in benches[-1] else 7)
        rig(redis, code, ["red-1"] * 10, turn=1)
        sockets[0].until(lambda state: state["version"] >= stored_room(redis, code).version)
        sockets[0].do("play", card="red-1")
        if game == 2:
            browsers[7].sees("You are on the bench")
            browsers[7].screenshot("door-benched-next")
        elif game == 1:
            browsers[12].sees("You will be dealt into the next round")
    assert benches == [["N11", "N12"], ["N9", "N10"], ["N7", "N8"]]
    for browser in browsers.values():
        browser.expects_failed_requests()


def test_the_last_pause_says_that_it_is_the_last(dealt):
    host, _ = dealt(["blue-5 red-2", "red-1 red-7"])
    for _ in range(2):
        host.pause()
        host.tap("Resume")
    host.pause()
    host.sees("You have paused often enough")
    host.tap("Resume", "Menu", "Take a break")
    host.sees("Back in a minute")
    expect(host.button("Pause")).to_have_count(0)


def test_the_lobby_has_one_choice_for_the_door(person, server):
    host = person()
    code = host.create(server.url)
    choice = host.page.get_by_label("Who can come in?")
    doors = {
        "Anyone on this server": {"listed"},
        "Only those I let in": {"locked", "private"},
        "Anyone with the link": set(),
    }
    watcher = Client(server, join(server, code))
    host.tap("Invite")
    for door, flags in doors.items():
        choice.select_option(label=door)
        watcher.until(
            lambda state, flags=flags: (
                {one for one in ("listed", "locked", "private") if state["room"][one]} == flags
            )
        )
    host.tap("Close")
    host.remove("Eero", "Only free the seat")
    assert (watcher.close_code(), describe(server, code)["locked"]) == (4403, False)
    host.page.get_by_text("More rules").click()
    expect(host.page.get_by_label("Shuffle seats")).to_be_visible()
    expect(host.page.locator("[name=seats], [name=level]")).to_have_count(0)
    for count in range(2, 11):
        host.tap("Add a bot")
        expect(host.page.locator(".players > li")).to_have_count(count)
    expect(host.button("Add a bot")).to_have_count(0)
    expect(host.page.get_by_role("button", name="party")).to_have_count(0)  # which bots do not go to


def test_a_regular_on_a_new_phone_gets_their_hand_back_in_a_private_room(dealt, person):
    host, ipek = dealt(["blue-5 red-2", "red-1 red-7 red-8"], names=["İpek"])
    host.tap("Menu", "Players", "Invite")
    host.page.get_by_label("Who can come in?").select_option(label="Only those I let in")
    host.tap("Close")
    ipek.until(lambda state: state["room"]["private"])
    ipek.socket.close()
    phone = person()
    asks(phone, host.link, "ipek")
    expect(host.page.locator(".knock")).to_contain_text("İpek")
    pictures(host, "door-regular")
    host.tap("Menu")
    expect(host.button("Settings")).to_be_enabled()
    question, sheet = (host.page.locator(one).bounding_box() for one in (".knock", ".sheet"))
    assert question["y"] + question["height"] <= sheet["y"]
    assert question["x"] + question["width"] <= host.page.viewport_size["width"]
    pictures(host, "door-over-menu")
    host.tap("Yes, it is")
    phone.holds(3)
    phone.expects_failed_requests()


def test_at_an_open_door_a_namesake_is_asked_and_then_told_their_name(person, server):
    seat, guest = create(server, "İpek"), person()
    guest.page.goto(f"{seat['url']}?name=ipek")
    expect(guest.page.get_by_label("Your name")).to_have_value("ipek")
    assert len(describe(server, seat["code"])["players"]) == 1
    guest.tap("Join")
    expect(guest.button("That's me: İpek")).to_be_visible()
    guest.tap("I'm someone else")
    expect(guest.button("Menu")).to_be_visible()
    expect(guest.page.locator(".notice")).to_contain_text("ipek (2)")
    guest.expects_failed_requests()


@pytest.mark.parametrize("way_back", ["the same browser", "another phone", "a browser of release 1.2"])
def test_someone_who_was_removed_and_came_back_is_one_person(dealt, person, server, way_back):
    host, first = dealt(["blue-5", "red-1"], names=["Eerikki"], turn=1)
    first.do("play", card="red-1")
    eero = person()
    eero.resume(server, first.seat)
    host.tap("Room")
    host.remove("Eerikki", "Only free the seat")
    eero.sees("The host has removed you")
    if way_back == "a browser of release 1.2":  # which joined with a new token
        eero.remember(tokens={host.code: join(server, host.code, "Eerikki")["token"]})
        eero.page.reload()
    else:
        eero = person() if way_back == "another phone" else eero
        eero.join(host.link, "Eerikki")
    host.tap("Play again")
    host.holds(7)
    host.tap("Menu", "Manage the room", "End this round", "End this round")
    host.open_details()
    host.tap("Score sheet")
    if way_back == "another phone":
        host.page.get_by_role("button", name="here twice").click()
        host.tap("Yes, it is", "Menu", "Score sheet")
    if way_back != "the same browser":
        wait_until(lambda: describe(server, host.code)["players"][-1]["wins"], "the merge")
    expect(host.page.locator(".fame tbody tr")).to_have_count(2)
    assert [player["wins"] for player in describe(server, host.code)["players"]] == [0, 1]
    expect(host.page.get_by_role("button", name="here twice")).to_have_count(0)
    eero.open_myself()
    eero.tap("Delete my name from the history", "Delete")
    expect(host.page.locator(".fame tbody tr")).to_have_count(1)
    assert (
        "Eerikki"
        not in host.page.content() + http.get(f"{server.url}/api/rooms/{host.code}/history.csv").text
    )


def test_after_an_erasure_no_page_and_nothing_stored_has_the_name(dealt, person, server, redis):
    host, eero = dealt(["blue-5 blue-6", "red-1 red-2"], names=["Eerikki"], turn=1)
    tv = person("desktop")
    tv.page.goto(f"{host.link}/tv")
    eero.do("chat", text="hello")
    eero.do("play", card="red-1")
    expect(host.page.locator("#alarm")).to_contain_text("Eerikki")
    tv.sees("Eerikki")

    def stored():
        key = f"lastcard:{{{host.code}}}"
        return str([redis.client.hgetall(key), redis.client.lrange(f"{key}:log", 0, -1)])

    assert "Eerikki" in stored()
    eero.write(id=eero.state["ack"] + 1, type="forget")
    for one in (host, tv):
        expect(one.page.locator("#announcer")).to_contain_text("Someone has deleted their name")
        assert "Eerikki" not in one.page.content() + one.page.evaluate("JSON.stringify(localStorage)")
    assert "Eerikki" not in stored()


def test_a_device_s_seventh_player_is_let_in_by_its_own_host(person, server):
    host = person()
    code = host.create(server.url)
    for number in range(5):
        join(server, code, f"Guest {number}")
    host.tap("Add a player on this device")
    host.page.get_by_label("Their name").fill("Zoe")
    host.tap("Add")
    expect(host.page.locator(".players").get_by_text("on this device")).to_have_count(2)
    host.expects_failed_requests()


@pytest.mark.parametrize(
    "keyboard",
    [
        str.maketrans("ACHKMXY", "аснкмху"),
        str.maketrans("34679", "٣٤٦٧٩"),
        str.maketrans("34679ACHKM", "३४६७९ΑＣΗΚΜ"),
    ],
)
def test_a_code_is_found_as_any_keyboard_writes_it(person, server, keyboard):
    codes = (create(server)["code"] for _ in range(100))
    code, guest = next(one for one in codes if one.translate(keyboard) != one), person()
    guest.page.goto(server.url)
    guest.page.get_by_label("Room or party code").fill(code.translate(keyboard))
    guest.page.keyboard.press("Enter")
    guest.sees(f"Room {code}")
