"""Getting into a party, staying oneself there, and being forgotten."""

import re

import pytest
from playwright.sync_api import expect

from bench.processes import wait_until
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
)
from tests.party.parties import Party


def at_the_door(visitor, party, name, button="Join"):
    who = visitor(f"{party.server.url}/r/{party.code}")
    who.page.get_by_label("Your name").fill(name)
    who.tap(button)
    return who


def number_of(who):
    return who.page.locator(".knock-number").inner_text()


def win_heat(redis, party, who, name):
    seat_programs(party)
    has_cards(who)
    [(table, names)] = tables_of(party.server, party.code).items()
    finish(redis, table, sorted(names, key=lambda one: one != name), who)


def has_no_trace_of(who, name):
    """In the page, with its live regions and fields, or in what the browser keeps."""
    who.page.wait_for_function(
        """(name) => ![document.documentElement.outerHTML, localStorage.lastcard ?? "",
          ...[...document.querySelectorAll("input")].map((input) => input.value)].join().includes(name)""",
        arg=name,
    )


def test_a_guest_keeps_her_points_and_her_hand_on_a_new_phone(visitor, patient, redis):
    party = Party(patient, 2, rules=NO_CLOCKS)
    organiser, old = (
        give_name(organiser_of(visitor, party), "Bo", "Play too"),
        guest_of(visitor, party, "İpek"),
    )
    party.do("start")
    win_heat(redis, party, old, "İpek")
    organiser.tap("End the break")
    seat_programs(party)
    has_cards(old)
    hand, own_hand = old.hand(), has_cards(organiser) or organiser.hand()
    old.page.goto("about:blank")
    [table] = tables_of(patient, party.code)
    wait_until(lambda: not stored_room(redis, table).member("p4").socket, "her old phone to be gone")

    new = at_the_door(visitor, party, "ipek")
    new.sees("Played here before?")
    look(new, "namesake")
    new.tap("That's me: İpek")
    number = number_of(new)
    new.page.reload()
    assert number_of(new) == number
    look(new, "asking")
    expect(organiser.page.locator(".knock")).to_contain_text(re.compile(f"İpek.*{number}"))
    look(organiser, "asked-at-table")
    organiser.tap("Yes, it is")
    has_cards(new)
    assert (new.hand(), organiser.hand()) == (hand, own_hand)
    new.tap("Menu", "Back to the party")
    new.sees("You are number 1 of 4, with 60 points")
    old.page.goto(f"{patient.url}/r/{party.code}")
    old.sees("This seat is no longer yours.")


def test_the_organiser_lets_many_in_with_one_tap_but_not_two_who_claim_one_guest(visitor, patient):
    party = Party(patient, 7, rules=NO_CLOCKS)
    organiser = organiser_of(visitor, party)
    party.do("start")
    tokens = [party.knock(player=player)[1] for player in party.guests]
    party.knock(player="p1")
    organiser.sees("Let them in (6)")
    look(organiser, "many-at-the-door")
    organiser.tap("Let them in (6)")
    expect(organiser.page.locator(".knock")).to_have_count(2)
    expect(organiser.page.locator(".knock").first).to_contain_text("Another device asks for this seat too")
    organiser.page.locator("footer").scroll_into_view_if_needed()
    expect(organiser.page.locator(".knock").first).to_be_in_viewport()
    organiser.screenshot("party-rivals-scrolled")
    assert [party.seen_with(token)["you"] for token in tokens] == [None, *[*party.guests][1:]]


@pytest.mark.parametrize("language", ["de", "ar"])
def test_an_organiser_who_plays_lets_many_in_without_leaving_their_hand(visitor, patient, language):
    party = Party(patient, 3, rules=NO_CLOCKS)
    organiser = give_name(organiser_of(visitor, party), "Bo", "Play too")
    organiser.page.get_by_label("Language").select_option(language)
    party.do("start")
    seat_programs(party)
    has_cards(organiser)
    for name in ("Maximiliane", "Konstantinos", "محمد عبد الله", "Bartholomew", "Cy"):
        party.knock(name=name)
    expect(organiser.page.locator(".knock button")).to_contain_text(["5"])
    look(organiser, f"many-at-table-{language}")
    organiser.page.locator(".knock button").click()
    wait_until(lambda: party.view()["guests"] == 9, "all five to be guests")
    expect(organiser.page.locator(".knock")).to_have_count(0)
    has_cards(organiser)


def test_a_removed_guest_asks_and_is_the_same_guest_and_a_stranger_is_turned_down(visitor, patient, redis):
    party = Party(patient, 3, rules=NO_CLOCKS)
    organiser, eero = organiser_of(visitor, party), guest_of(visitor, party, "Eero")
    party.do("start")
    win_heat(redis, party, eero, "Eero")
    organiser.sees("Break after heat 1")
    organiser.tap("Remove Eero")
    organiser.sees("only those you let in can join")
    organiser.answer("Remove Eero")
    expect(organiser.page.get_by_label("Who can come in?")).to_have_value("asked")
    eero.page.reload()
    eero.sees("You are no longer on this party's guest list.")
    look(eero, "removed")

    zed = at_the_door(visitor, party, "Zed", "Ask to come in")
    organiser.sees("asks to come in")
    organiser.tap("No")
    zed.sees("You were not let in this time.")
    zed.tap("Delete my name from the history")
    zed.answer("Delete")
    zed.sees("Your name and your chat lines have been deleted.")
    for who in (zed, organiser):
        has_no_trace_of(who, "Zed")
    zed.page.goto(organiser.page.url)
    zed.page.get_by_label("Your name").fill("Zed")
    zed.tap("Ask to come in")
    zed.sees("you cannot ask again now")

    organiser.page.get_by_label("Who can come in?").select_option("link")
    eero.tap("Ask to come in", "Cancel", "Ask to come in")
    expect(organiser.page.locator(".knock")).to_contain_text("was removed")
    organiser.tap("Let in")
    eero.sees("You are number 1 of 4, with 60 points")


def test_at_a_locked_party_a_second_guest_on_a_device_asks_and_the_organiser_does_not(visitor, patient):
    party = Party(patient, 1)
    organiser, tablet = organiser_of(visitor, party), guest_of(visitor, party, "Amra")
    party.do("lock", locked=True)
    give_name(organiser, "Bo", "Play too")

    def add(name):
        tablet.unfold()
        tablet.page.get_by_label("Their name").fill(name)
        tablet.tap("Add")

    add("Quetzal")
    organiser.sees("Quetzal")
    organiser.tap("Let in")
    expect(tablet.page.locator(".sharing bdi")).to_have_text(["Amra", "Quetzal"])
    add("guest 1")
    tablet.tap("That's me: Guest 1")
    organiser.tap("Yes, it is")
    expect(tablet.page.locator(".sharing bdi")).to_have_text(["Amra", "Guest 1", "Quetzal"])

    party.do("remove", player="p4")
    expect(tablet.page.locator(".sharing bdi")).to_have_text(["Amra", "Guest 1"])
    tablet.tap("Delete my name from the history")
    look(tablet, "forget-who")
    tablet.answer("Quetzal")
    for who in (tablet, organiser):
        has_no_trace_of(who, "Quetzal")
    expect(tablet.page.locator(".sharing bdi")).to_have_text(["Amra", "Guest 1"])


def test_whoever_gets_another_name_is_told_even_if_their_page_was_closed(visitor, patient):
    party = Party(patient)
    organiser, _ = organiser_of(visitor, party), guest_of(visitor, party, "Ann")
    second = guest_of(visitor, party, "Ann")
    second.has_heard("That name is taken, so here it is Ann (2).")
    second.page.goto("about:blank")
    organiser.tap("Rename Ann (2)")
    expect(organiser.page.get_by_label("Their name")).to_be_focused()
    organiser.page.get_by_label("Their name").fill("Annika")
    look(organiser, "renaming")
    organiser.tap("Save")
    organiser.sees("Annika")
    second.page.goto(f"{patient.url}/r/{party.code}")
    second.has_heard("Ann (2) is now called Annika.")


def test_a_deleted_name_leaves_every_page_and_a_deleted_party_tells_them_all(visitor, patient, redis):
    party = Party(patient, 2, rules=NO_CLOCKS)
    organiser, screen = organiser_of(visitor, party), visitor(f"{patient.url}/r/{party.code}/tv", "desktop")
    guest, other = guest_of(visitor, party, "Quetzal"), guest_of(visitor, party, "Bo")
    party.do("start")
    win_heat(redis, party, guest, "Quetzal")
    other.has_heard("Quetzal")
    organiser.tap("End the break")
    seat_programs(party)
    has_cards(guest)
    has_cards(other)
    guest.tap("Menu", "Back to the party", "Delete my name from the history")
    guest.answer("Delete")
    guest.sees("Your name and your chat lines have been deleted.")
    for who in (organiser, screen):
        expect(who.page.locator(".ranking bdi").first).to_have_text("Someone")
    for who in (guest, other, organiser, screen):
        has_no_trace_of(who, "Quetzal")
    with organiser.page.expect_download() as download:
        organiser.page.get_by_role("link", name="Download as a spreadsheet").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("1,Someone,60,")

    organiser.tap("Delete the party")
    organiser.answer("Delete")
    for who in (other, organiser, screen):
        who.sees("This party is gone. It was deleted")
        has_no_trace_of(who, "Guest 1")
