"""A party, from the home page to its podium."""

import csv
from collections import Counter

import pytest
from playwright.sync_api import expect

from bench.processes import wait_until
from bench.rigging import stored_room
from tests.browser.drivers.chromium import INSECURE_HOST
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
from tests.cli.sharing import far_end, sharing, tunnel_process
from tests.client import http
from tests.party.parties import Party

NAMES = "Amra Bo Chen Dara Eero Femi Gita Hugo Ines Juno Kai Lena".split()  # noqa: SIM905


@pytest.mark.usefixtures("crowded")
def test_twelve_play_to_the_right_winner_with_a_latecomer_a_drop_out_and_a_restart(visitor, patient, redis):
    organiser = visitor(patient.url)
    organiser.tap("Throw a party")
    organiser.sees("How long have you got?")
    organiser.unfold()
    for name, value in {"minutes": 90, "table_size": 4, "heats": 2, "finalists": 3, **NO_CLOCKS}.items():
        organiser.page.locator(f"[name={name}]").select_option(str(value))
    organiser.tap("Make the party")
    code = organiser.page.locator(".code b").inner_text()
    link = organiser.page.get_by_label("Link", exact=True).input_value()
    screen = visitor(f"{link}/tv", "desktop")
    expect(screen.page.get_by_role("img", name="QR")).to_be_visible()
    phones = {"Amra": give_name(organiser, "Amra", "Play too")}
    phones |= {name: give_name(visitor(link), name) for name in NAMES[1:-1]}
    screen.sees("11 guests")
    points = Counter()

    def play_heat(tables):
        """The earlier in the alphabet, the better the place."""
        for table, names in tables.items():
            order = sorted(names)
            finish(redis, table, order, phones[order[0]])
            points.update({name: 60 * at // (len(order) - 1) for at, name in enumerate(reversed(order))})

    organiser.tap("Start")
    for phone in phones.values():
        has_cards(phone)
    first = tables_of(patient, code)
    assert sorted(map(len, first.values())) == [3, 4, 4]
    expect(screen.page.locator(".tile li > b")).to_have_count(11)
    latecomer = visitor(link)
    latecomer.sees("You will be in the next heat.")
    phones["Lena"] = give_name(latecomer, "Lena")
    phones["Kai"].page.goto("about:blank")
    wait_until(
        lambda: any(not one.socket for table in first for one in stored_room(redis, table).members),
        "the drop-out to be noticed",
    )
    play_heat(first)
    screen.sees("Break after heat 1")
    phones["Bo"].has_heard("Next, you play in heat 2.")

    organiser.tap("End the break")
    for name in {*NAMES} - {"Kai"}:
        has_cards(phones[name])
    second = tables_of(patient, code)
    assert sorted(name for names in second.values() for name in names) == [*NAMES[:10], "Lena"]
    hand = phones["Dara"].hand()
    patient.kill()
    screen.sees("Reconnecting")
    patient.start()
    phones["Dara"].page.reload()
    has_cards(phones["Dara"])
    assert phones["Dara"].hand() == hand
    play_heat(second)
    screen.sees("Next, the best 3 play the final.")
    rows = screen.page.locator(".ranking li")
    ranked, scores = rows.locator("bdi").all_inner_texts(), rows.locator(".score").all_inner_texts()
    assert dict(zip(ranked, map(int, scores), strict=True)) == dict(points)
    assert [points[name] for name in ranked] == sorted(points.values(), reverse=True)

    organiser.tap("End the break")
    final = ranked[2::-1]  # the last to qualify wins it
    for name in final:
        has_cards(phones[name])
    expect(screen.page.locator(".tv .seats")).to_be_visible()
    look(screen, "screen-final", "old", "tv")
    phones["Kai"].page.goto(link)
    phones["Kai"].tap("Watch the final")
    expect(phones["Kai"].page.locator(".sideline")).to_be_visible()
    [table] = tables_of(patient, code)
    finish(redis, table, final, phones[final[0]])
    for who in (screen, *phones.values()):
        expect(who.page.locator("h1")).to_have_text(f"{final[0]} wins the party")
        expect(who.page.locator(".podium bdi")).to_have_text(final)
    with organiser.page.expect_download() as download:
        organiser.page.get_by_role("link", name="Download as a spreadsheet").click()
    sheet = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["Name"], int(row["Points"])) for row in sheet] == [
        (name, points[name]) for name in (*final, *ranked[3:])
    ]


@pytest.mark.real_durations
def test_a_party_keeps_the_finer_choices_and_is_found_again(visitor, server):
    amra = visitor(server.url)
    look(amra, "home")
    amra.tap("Throw a party")
    amra.sees("How long have you got?")
    amra.unfold()
    amra.page.get_by_label("Heats").select_option("6")
    amra.page.get_by_label("The party's name").fill("<b>Class 7</b>")
    amra.page.locator(".deck[data-deck=flip]").click()
    expect(amra.button("Partners")).to_have_count(0)
    amra.open_presets()
    amra.tap("Quick")
    look(amra, "setup-finer")
    amra.tap_twice(amra.button("Make the party"), 60)
    amra.sees("<b>Class 7</b>")
    [code] = amra.page.evaluate("Object.keys(JSON.parse(localStorage.lastcard).parties)")
    made = http.get(f"{server.url}/api/parties/{code}").json()
    assert (made["heats"], made["rules"]["deck"], made["rules"]["round_minutes"]) == (6, "flip", 3)
    assert made["minutes"] == 20
    expect(amra.button("Start")).to_be_disabled()
    amra.sees("A party needs at least 4 guests")
    amra.page.goto(server.url)
    amra.page.get_by_role("button", name="Class 7").click()
    amra.sees("You are the organiser")

    for path, button, words in (("", "Join", "Your name"), ("/tv", "Show", "0 guests")):
        other = visitor(server.url + path)
        other.page.locator("[name=code]").fill(code.lower())
        other.page.get_by_role("button", name=button).click()
        other.sees("<b>Class 7</b>")
        other.sees(words)


def test_a_guest_is_fetched_from_a_solo_game_and_watches_another_table_when_done(visitor, patient, redis):
    party = Party(patient, 7, title="Mira and Jon's wedding", rules=NO_CLOCKS, table_size=4)
    amra = visitor(f"{patient.url}/r/{party.code}")
    amra.sees("7 guests")
    look(amra, "door")
    give_name(amra, "Amra")
    look(amra, "waiting")
    amra.tap("Play bots while you wait")
    has_cards(amra)
    amra.page.reload()
    has_cards(amra)
    party.do("start")
    amra.sees("Your table is ready.")
    assert amra.page.url.endswith(party.code)
    look(amra, "seated")
    programs = seat_programs(party)
    has_cards(amra)
    look(amra, "table")
    amra.tap("Menu", "Other screens")
    expect(amra.page.get_by_role("link", name="Show on a TV")).to_have_attribute(
        "href", f"{patient.url}/r/{party.code}/tv"
    )
    amra.tap("Close")
    amra.tap("Menu", "Back to the party", "Back to the table")
    [(own, names)] = [one for one in tables_of(patient, party.code).items() if "Amra" in one[1]]
    finish(redis, own, sorted(names), amra)
    amra.has_heard("60 points")
    amra.tap("Watch a table")
    look(amra, "done")
    [other] = programs.keys() - {own}
    amra.page.locator(".watchable button").click()
    amra.page.reload()
    expect(amra.page.locator(".sideline")).to_be_visible()
    look(amra, "watching")
    amra.tap("Back to the party", "Watch a table")
    amra.page.locator(".watchable button").click()
    expect(amra.page.locator(".sideline")).to_be_visible()
    win_by_socket(redis, other, programs[other])
    amra.sees("Break after heat 1")
    amra.sees("Tie settled by")
    look(amra, "break")

    amra.tap("Leave the party")
    amra.answer("Leave the party")
    amra.sees("Make a room")
    assert [row["name"] for row in party.view()["standings"] if row["missing"]] == ["Amra"]
    amra.page.reload()
    amra.page.get_by_role("button", name="wedding").click()
    wait_until(lambda: not any(row["missing"] for row in party.view()["standings"]), "her return")
    party.do("end")
    amra.sees("2 guests share the win")
    look(amra, "over")


def test_the_organiser_removes_a_guest_moves_the_role_and_ends_the_party(visitor, patient, redis):
    party = Party(patient, 4, rules=NO_CLOCKS)
    old = organiser_of(visitor, party, f"http://{INSECURE_HOST}:{patient.port}")
    eero = guest_of(visitor, party, "Eero")
    old.sees("Eero")
    look(old, "organiser")
    old.tap("Start")
    [(table, programs)] = seat_programs(party).items()
    has_cards(eero)
    old.tap("Remove Eero")
    old.answer("Remove Eero")
    eero.sees("You are no longer on this party's guest list.")
    old.tap("Organise from another device")
    link = old.page.locator(".organising").get_by_label("Link", exact=True).input_value()
    look(old, "role")
    old.button("Copy link").last.click()  # of the invitation, which lies below the private link
    old.page.get_by_label("Your name").press("Control+v")
    expect(old.page.get_by_label("Your name")).to_have_value(link.partition("#")[0])
    new = visitor(link)
    new.sees("You are the organiser")
    old.sees("The party is now organised from another device.")
    old.page.goto("about:blank")
    old.page.goto(link)
    old.sees("has been used")
    expect(old.button("Ask to come in")).to_be_visible()  # the removal has locked the party
    win_by_socket(redis, table, programs)
    new.sees("Break after heat 1")
    new.page.reload()
    new.tap("End the party")
    new.answer("End the party")
    new.sees(f"{party.view(next(iter(programs)))['own']['name']} wins the party")


@pytest.mark.real_durations
def test_an_organiser_who_plays_can_step_out_of_the_round_and_end_the_party(visitor, patient):
    party = Party(patient, 3, rules=NO_CLOCKS)
    amra = give_name(organiser_of(visitor, party), "Amra", "Play too")
    amra.tap_twice(amra.button("Start"), 60)
    seat_programs(party)
    has_cards(amra)
    hand = amra.hand()
    amra.tap("Menu", "Home")
    amra.sees("Make a room")
    amra.page.go_back()
    has_cards(amra)
    amra.tap("Menu", "Back to the party")
    amra.sees("You are the organiser")
    amra.page.wait_for_function("() => history.state?.depth === 2")
    amra.page.go_back()
    has_cards(amra)
    assert amra.hand() == hand
    amra.tap("Menu", "Back to the party", "End the party")
    amra.answer("End the party")
    amra.sees("This party is over.")
    expect(amra.button("Back to the table")).to_have_count(0)
    amra.page.get_by_label("Language").select_option("fi")
    expect(amra.page.locator("html")).to_have_attribute("lang", "fi")
    expect(amra.page.locator("main")).not_to_contain_text("party")


def test_a_latecomer_is_counted_in_the_organiser_s_place_and_listed_by_their_picture(visitor, patient, redis):
    party = Party(patient, 5, rules=NO_CLOCKS, table_size=3)
    amra = give_name(organiser_of(visitor, party), "Amra", "Play too")
    party.do("start")
    seat_programs(party)
    [(own, names)] = [one for one in tables_of(patient, party.code).items() if "Amra" in one[1]]
    finish(redis, own, sorted(names), amra)
    amra.sees("You are number 1 of 6")
    amra.sees("Tables are still playing, so this may change.")

    late = visitor(f"{patient.url}/r/{party.code}")
    late.sees("The party has begun.")
    expect(late.page.get_by_text("and 6 more")).to_have_count(0)
    give_name(late, "محمد")
    party.join("Zoe")
    amra.sees("You are number 1 of 8")
    starts = amra.page.locator(".newcomers bdi").evaluate_all(
        """(names) => names.map((name) => {
          const letters = new Range();
          letters.selectNodeContents(name);
          return Math.round(letters.getBoundingClientRect().left);
        })"""
    )
    assert (len(starts), len(set(starts))) == (2, 1)


@pytest.mark.parametrize("guests", [12, 200])
def test_the_big_screen_holds_a_party_of_any_size(visitor, patient, redis, guests):
    party = Party(patient, guests - 1, title="The office party", rules=NO_CLOCKS, heats=2)
    party.join("W" * 20)
    screen = visitor(f"{patient.url}/r/{party.code}/tv")
    sizes = ("old", "desktop", "tv")
    screen.sees(f"{guests} guests")
    look(screen, f"screen-{guests}-gathering", *sizes)
    party.do("start")
    *early, last = seat_programs(party).items()
    for table in early:
        win_by_socket(redis, *table)
    expect(screen.page.locator(".tile[data-done]")).to_have_count(len(early))
    crowned = screen.page.locator(".tile li:has(.icon) bdi").all_inner_texts()
    assert sorted(crowned) == sorted(row["name"] for row in party.view()["standings"] if row["wins"])
    look(screen, f"screen-{guests}-heat", *sizes)
    win_by_socket(redis, *last)
    screen.sees("Break after heat 1")
    expect(screen.page.locator(".code b")).to_have_text(party.code)  # a latecomer's last chance for heat 2
    look(screen, f"screen-{guests}-break", *sizes)
    party.do("end")
    screen.sees("share the win")
    look(screen, f"screen-{guests}-over", *sizes)
    turner, shown = screen.page.get_by_role("button", name="Page"), set()
    for _ in range(int(turner.inner_text().split()[-1])):
        turner.press("Enter")
        shown.update(screen.page.locator(".ranking bdi").all_inner_texts())
    assert len(shown) == guests


def test_the_organiser_and_the_big_screen_get_the_new_link_when_the_tunnel_moves(visitor, launch, tmp_path):
    home = launch(sharing(tmp_path))
    before, party = far_end(home), Party(home)
    organiser, screen = organiser_of(visitor, party), visitor(f"{home.url}/r/{party.code}/tv", "desktop")
    expect(organiser.page.get_by_label("Link", exact=True)).to_have_value(f"{before.url}/r/{party.code}")
    organiser.page.wait_for_function("() => JSON.parse(localStorage.lastcard).shared")
    tunnel_process(home).kill()
    link = f"{far_end(home, 2).url}/r/{party.code}"
    screen.sees(link.removeprefix("http://"))
    organiser.page.locator(".knock button").click()
    expect(organiser.page.get_by_role("dialog").get_by_label("Link", exact=True)).to_have_value(link)
    expect(organiser.page.locator(".knock")).to_have_count(0)


def test_a_party_is_announced_in_whole_sentences(visitor, patient):
    party = Party(patient, 4, rules=NO_CLOCKS)
    screen = visitor(f"{patient.url}/r/{party.code}/tv")
    screen.sees("4 guests")
    party.do("start")
    expect(screen.page.locator("#announcer > :last-child")).to_contain_text("Heat 1 of 3. ")
