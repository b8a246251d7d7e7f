"""An organiser steers a party, and every guest's page keeps up."""

import pytest
from playwright.sync_api import expect

from app.party.classroom_names import NAMES
from app.web.addresses.links import qr_code
from bench.processes import lastcard, wait_until
from bench.rigging import stored_room
from tests.browser.drivers.partying import (
    NO_CLOCKS,
    finish,
    give_name,
    guest_of,
    has_cards,
    look,
    organiser_of,
    seat_programs,
    tables_of,
    win_by_socket,
)
from tests.client import bearing, create, http, join
from tests.party.parties import Party

# By address, since a page opens a spare for a moment whenever a busy machine is slow to answer its ping.
COUNT_SOCKETS = """
const sockets = [];
window.mostSockets = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    this.addEventListener("open", () => {
      const open = new Set(sockets.filter((one) => one.readyState === 1).map((one) => one.url));
      mostSockets = Math.max(mostSockets, open.size);
    });
  }
};
"""


def counting(visitor, url):
    who = visitor("about:blank")
    who.page.add_init_script(COUNT_SOCKETS)
    who.page.goto(url)
    return who


def holds_one_socket(who):
    assert who.page.evaluate("mostSockets") == 1


def second_page(visitor, who, url):
    other = visitor("about:blank")
    other.page.close()
    other.page = who.context.new_page()
    other.page.on("pageerror", lambda error: other.errors.append(str(error)))
    other.page.goto(url)
    return other


@pytest.mark.parametrize(
    ("size", "heats", "finalists"), [(6, 1, 3), pytest.param(28, 2, 5, marks=pytest.mark.benchmark)]
)
@pytest.mark.usefixtures("crowded")
def test_a_classroom_goes_from_one_qr_code_to_a_winner_within_its_minutes(
    visitor, server, redis, size, heats, finalists
):
    """Nobody lays a card, so only the party's own clock moves it on."""
    teacher = visitor(server.url)
    teacher.tap("Throw a party")
    expect(teacher.page.locator("main select:visible")).to_have_count(1)
    teacher.page.get_by_label("How long have you got?").select_option("10")
    teacher.page.get_by_label("Classroom").check()
    look(teacher, "setup")
    teacher.tap("Make the party")
    code = teacher.page.locator(".code b").inner_text()
    link = teacher.page.get_by_label("Link", exact=True).input_value()
    projector = visitor(f"{link}/tv", "desktop")
    expect(projector.page.get_by_role("img", name="QR")).to_have_attribute("src", qr_code(link))
    pupils = {}
    for _ in range(size):
        pupil = counting(visitor, link)
        pupil.sees("You get a made-up name.")
        pupil.tap("Join")
        name = pupil.page.locator(".own-name").inner_text().removeprefix("You are").strip(" \n\u2068\u2069")
        pupils[name] = pupil
    assert (len(pupils), {*pupils} <= {*NAMES["en"].split()}) == (size, True)
    newest = teacher.page.locator(".newcomers bdi")
    expect(newest.first).to_have_text(name)
    teacher.page.evaluate("scrollTo(0, 0)")
    expect(newest.nth(2)).to_be_in_viewport()
    teacher.sees(f"{heats} heat{'s' * (heats > 1)}, and then a final of {finalists}.")
    look(teacher, "classroom")

    url = f"{server.url}/api/parties/{code}"
    token = teacher.page.evaluate("Object.values(JSON.parse(localStorage.lastcard).parties)[0].organiser")
    http.post(f"{url}/commands", json={"type": "set_party", "minutes": 2}, headers=bearing(token))
    teacher.tap("Start")
    wait_until(lambda: http.get(url).json()["locked"], "the door to close")
    bell = http.get(url).json()["ends_by"]

    expect(projector.page.locator(".podium")).to_be_visible(timeout=150_000)
    party = http.get(url).json()
    final = stored_room(redis, party["tables"][0]["code"])
    assert (party["heat"], party["early"], len(final.seats)) == (heats, False, finalists)
    assert bell - 10_000 < final.phase.result.at < bell
    for who in (teacher, projector, *pupils.values()):
        expect(who.page.locator("h1")).to_contain_text(f"{party['standings'][0]['name']} wins the party")
    assert max(row["leftover"] for row in party["standings"]) < 250 * heats, "a pupil came to no heat"
    for pupil in pupils.values():
        holds_one_socket(pupil)


@pytest.mark.usefixtures("crowded")
def test_twelve_go_from_a_full_room_into_a_party_with_one_tap(visitor, server, redis):
    room = create(server, seats=10, deck="flip")
    seats = [room, *(join(server, room["code"], f"Cousin {number}") for number in range(1, 10))]
    family = [visitor("about:blank") for _ in seats]
    for who, seat in zip(family, seats, strict=True):
        who.resume(server, seat)
    family.append(nana := visitor(room["url"]))
    nana.page.get_by_label("Your name").fill("Nana")
    nana.tap("Ask to come in")
    nana.sees("Waiting for an answer")
    parent = family[9]  # whose child waits at the door too
    parent.tap("Add a player on this device")
    parent.page.get_by_label("Their name").fill("Kid")
    parent.page.get_by_label("Their name").press("Enter")
    wait_until(lambda: len(stored_room(redis, room["code"]).door.knocks) == 2, "the child to ask")
    amra, tv = family[0], visitor(f"{room['url']}/tv", "desktop")
    tv.sees("Cousin 9")
    expect(family[1].page.get_by_role("button", name="party")).to_have_count(0)
    amra.tap_twice(amra.button("More than ten? Take everyone to a party"), 60)
    names = ["Amra", *(f"Cousin {number}" for number in range(1, 10)), "Nana"]
    for who, name in zip(family, names, strict=True):
        expect(who.page.locator(".own-name, .sharing")).to_contain_text(name)
    expect(parent.page.locator(".sharing bdi")).to_have_text(["Cousin 9", "Kid"])
    tv.sees("12 guests")
    amra.sees("Flip")
    amra.page.get_by_label("How long have you got?").select_option("30")
    amra.sees("5 heats, and then a final of 4.")
    look(amra, "from-room")

    stranger = visitor(room["url"])
    stranger.tap("Go to the party")
    stranger.sees("12 guests")
    family[1].page.go_back()
    family[1].sees("This room has gone to a party.")
    look(family[1], "left-room")
    amra.tap("Start")
    parent.tap("Show my cards")
    for who in family:
        has_cards(who)
    amra.tap("Menu", "Back to the party", "End the party")
    amra.answer("End the party")
    for who in (amra, family[2]):
        who.tap("Back to the room")
        who.sees("Cousin 9")


def test_a_phone_whose_requests_fail_for_a_while_still_comes_along_to_the_party(visitor, server):
    room, eero, failed = create(server), visitor("about:blank"), []
    seat = http.post(
        f"{server.url}/api/rooms/{room['code']}/players", json={"name": "Eero", "avatar": "whale"}
    )
    eero.resume(server, seat.json())
    whale = eero.page.locator(".players > li", has_text="Eero").locator(".animal").inner_html()
    eero.page.route("**/api/parties/*", lambda route: (failed.append(route), route.abort()), times=4)
    http.post(f"{server.url}/api/rooms/{room['code']}/parties", json={}, headers=bearing(room["token"]))
    expect(eero.page.locator(".own-name")).to_contain_text("Eero")
    assert (len(failed), eero.page.locator(".own-name .animal").inner_html()) == (4, whale)


def test_the_organiser_pauses_from_their_table_goes_to_the_final_and_plays_again(visitor, patient, redis):
    party = Party(patient, 2, minutes=60, finalists=2, rules={"turn_seconds": 600})
    amra = organiser_of(visitor, party)
    amra.page.add_init_script(COUNT_SOCKETS)
    amra.page.reload()
    give_name(amra, "Amra", "Play too")
    nana, tv = guest_of(visitor, party, "Nana"), visitor(f"{patient.url}/r/{party.code}/tv", "desktop")
    nana.tap("Ask to play relaxed")
    amra.tap("Allow")
    nana.sees("You now play relaxed.")
    amra.tap("Start")
    seat_programs(party)
    has_cards(amra)
    tv.sees("Ends by")
    amra.pause()
    for who in (amra, nana, tv):
        who.sees("The party is paused")
    expect(nana.button("Resume")).to_have_count(0)
    look(amra, "paused")
    look(tv, "screen-paused", "tv")
    amra.tap("Resume")
    expect(nana.page.locator("#app").get_by_text("The party is paused")).to_have_count(0)
    [table] = tables_of(patient, party.code)
    assert [one.name for one in stored_room(redis, table).members if one.options.relaxed] == ["Nana"]
    finish(redis, table, ["Amra", "Nana", "Guest 1", "Guest 2"], amra)

    amra.tap("Go to the final")
    amra.answer("Go to the final")
    nana.sees("You are in the final!")
    for who in (nana, tv):
        expect(who.page.locator(".ranking [data-finalist] bdi")).to_have_text(["Amra", "Nana"])
    amra.page.evaluate("scrollTo(0, 0)")
    look(amra, "last-break")
    amra.tap("End the break")
    has_cards(nana)
    finish(redis, next(iter(tables_of(patient, party.code))), ["Nana", "Amra"], nana)
    for who in (amra, nana, tv):
        who.sees("The finalists come first")
        expect(who.page.locator(".ranking .score")).to_have_text(["40", "60", "20", "0"])
    look(tv, "screen-finalists", "tv")
    look(amra, "finalists")

    nana.tap("Home")
    amra.tap("Play again")
    amra.answer("Play again")
    tv.sees("4 guests")
    nana.sees("The party is being played again.")
    amra.tap("Start")
    seat_programs(party)
    has_cards(nana)
    tv.sees("Heat 1 of 9")
    holds_one_socket(amra)


def test_an_early_end_is_foretold_and_reaches_guests_who_play_bots(visitor, patient, redis):
    party = Party(patient, 6, rules=NO_CLOCKS, table_size=3)
    organiser = organiser_of(visitor, party)
    party.do("start")
    for table in seat_programs(party).items():
        win_by_socket(redis, *table)
    leaders = [row["name"] for row in party.until("break")["standings"][:2]]
    party.do("next")
    win_by_socket(redis, *next(iter(seat_programs(party).items())))
    waiting = [give_name(counting(visitor, f"{patient.url}/r/{party.code}"), name) for name in ("Bo", "Chen")]
    for who in waiting:
        who.tap("Play bots while you wait")
        has_cards(who)
        holds_one_socket(who)
    party.do("remove", player="p7")
    waiting[0].sees("You are no longer on this party's guest list.")
    look(waiting[0], "removed-at-bots")
    waiting[0].tap("Open")
    expect(waiting[0].button("Ask to come in")).to_be_visible()

    organiser.tap("End the party")
    for words in (*leaders, "would share the win."):
        expect(organiser.page.get_by_role("dialog")).to_contain_text(words)
    look(organiser, "ending")
    organiser.answer("End the party")
    waiting[1].sees("This party is over. 2 guests share the win")
    waiting[1].tap("Open")
    tv = visitor(f"{patient.url}/r/{party.code}/tv")
    for who in (organiser, waiting[1], tv):
        who.sees("The party ended early")
        assert sorted(who.page.locator(".winners bdi").all_inner_texts()) == sorted(leaders)
    look(waiting[1], "early")
    look(tv, "screen-early", "old", "tv")


def test_back_keeps_a_guest_at_their_table_and_home_calls_them_to_it(visitor, patient):
    party = Party(patient, 3, rules=NO_CLOCKS)
    amra = visitor(patient.url)
    amra.page.locator("[name=code]").fill(party.code)
    amra.tap("Join")
    amra.sees("3 guests")
    give_name(amra, "Amra")
    party.do("start")
    seat_programs(party)
    has_cards(amra)
    for _ in range(2):
        amra.page.wait_for_function("() => history.state?.depth === 1")
        amra.page.go_back()
        amra.sees("you stay at your table")
    has_cards(amra)
    amra.tap("Menu", "Home")
    amra.sees("Your table at the party is waiting for you.")
    look(amra, "called-back")
    amra.tap("Back to the table")
    has_cards(amra)


def test_every_page_of_a_browser_agrees_on_where_its_guest_stands(visitor, patient):
    party = Party(patient, 4, rules=NO_CLOCKS)
    link = f"{patient.url}/r/{party.code}"
    party.do("start")
    first = visitor(link)
    second = second_page(visitor, first, link)
    second.sees("4 guests")
    give_name(first, "Amra")
    second.sees("You are Amra")

    first.tap("Leave the party")
    first.answer("Leave the party")
    second.sees("You have left this party.")
    first.sees("Make a room")
    assert party.view()["standings"][-1]["missing"]
    second.tap("Join")
    wait_until(lambda: not party.view()["standings"][-1]["missing"], "her return")

    party.do("remove", player="p5")
    for page in (first, second):
        page.sees("You are no longer on this party's guest list.")
    first.tap("Open")
    first.sees("Ask to come in")
    first.page.wait_for_timeout(1000)  # until it has looked, because of what the removal stored
    second.tap("Ask to come in")
    first.sees("Waiting for an answer")
    party.do("vouch", knock=party.seen_with(party.token)["askers"][0]["number"], allow=True)
    for page in (first, second):
        page.sees("You are Amra")


def test_the_organiser_is_told_before_the_party_outgrows_a_quick_tunnel(visitor, launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PUBLIC_URL="https://some-words.trycloudflare.com"))
    party = Party(server, 149)
    organiser = organiser_of(visitor, party)
    organiser.sees("Anyone")
    expect(organiser.page.get_by_text("200 phones")).to_have_count(0)
    party.join("One more")
    organiser.sees("200 phones")
    look(organiser, "tunnel")


def test_a_pupil_on_another_tablet_picks_their_name_and_finds_no_chat(visitor, server):
    party = Party(server, 4, classroom=True)
    name = party.view("p3")["own"]["name"]
    pupil = visitor(f"{server.url}/r/{party.code}")
    pupil.unfold()
    pupil.page.get_by_label("Name").select_option(label=name)
    look(pupil, "classroom-door")
    pupil.tap("That's me")
    pupil.sees("Waiting for an answer")
    party.do("vouch", knock=party.seen_with(party.token)["knocks"][0]["number"], allow=True)
    pupil.sees(f"You are {name}")
    expect(pupil.button("Play bots while you wait")).to_have_count(0)
    party.do("start")
    party.sit(party.view()["tables"][0], without=["p3"])
    has_cards(pupil)
    expect(pupil.page.locator(".bar button")).to_have_count(2)  # the menu and the rules
    expect(visitor(f"{server.url}/r/{party.code}").button("Ask to come in")).to_be_visible()
