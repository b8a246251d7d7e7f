"""Several guests of a party on one device."""

import pytest
from playwright.sync_api import expect

from bench.processes import wait_until
from bench.rigging import stored_room
from tests.browser.drivers.partying import (
    NO_CLOCKS,
    finish,
    guest_of,
    has_cards,
    look,
    rig_by_name,
    tables_of,
    win_by_socket,
)
from tests.party.parties import Party
from tests.rigging import rig

pytestmark = pytest.mark.real_durations


def add(device, name):
    device.unfold()
    device.page.get_by_label("Their name").fill(name)
    device.tap_twice(device.button("Add"), 60)
    expect(standing(device, name)).to_be_visible()


def standing(device, name):
    return device.page.locator(".sharing li").filter(has_text=name)


def leave(device, who):
    device.tap("Leave the party")
    device.answer(who)


def seat_programs(party, code):
    [table] = [one for one in party.view()["tables"] if one["code"] == code]
    return party.sit(table, {*table["players"]} - party.guests.keys())


def away(party):
    return {row["name"] for row in party.view()["standings"] if row["missing"]}


def test_three_on_a_tablet_sit_together_and_each_has_their_own_place(visitor, patient, redis):
    party = Party(patient, 5, rules=NO_CLOCKS, table_size=4, heats=1, finalists=2)
    tablet = guest_of(visitor, party, "Amra")
    add(tablet, "Bo")
    tablet.unfold()
    look(tablet, "adding")
    tablet.page.reload()
    add(tablet, "Chen")
    expect(tablet.page.get_by_text("Add a player on this device")).to_have_count(0)

    party.do("start")
    tables = tables_of(patient, party.code)
    [own] = [code for code, names in tables.items() if {"Amra", "Bo", "Chen"} <= {*names}]
    [other] = tables.keys() - {own}
    seat_programs(party, own)
    hands = {"Bo": "red-1", "Chen": "blue-2 green-2", "Amra": "blue-3 green-3"}
    rig_by_name(redis, own, hands, "Bo", others="blue-9 green-9")
    tablet.page.reload()
    tablet.sees("Pass the device to Bo")
    expect(tablet.page.locator(".held")).to_have_count(0)
    look(tablet, "cover")
    tablet.tap("Show my cards")
    tablet.play("red-1")
    win_by_socket(redis, other, seat_programs(party, other))
    tablet.sees("Break after heat 1")
    for name, points in {"Bo": 60, "Chen": 40, "Amra": 20}.items():
        [place] = [row["place"] for row in party.view()["standings"] if row["name"] == name]
        expect(standing(tablet, name)).to_contain_text(f"number {place} of 8, with {points} points")
    expect(tablet.page.locator(".sharing li", has_text="You are in the final!").locator("bdi")).to_have_text(
        "Bo"
    )
    tablet.has_heard("Chen. Heat 1: place 2 at your table, 40 points")
    look(tablet, "shared-break")

    leave(tablet, "Amra")
    expect(standing(tablet, "Amra")).to_contain_text("away")
    assert away(party) == {"Amra"}
    standing(tablet, "Amra").get_by_role("button", name="Join").click()
    wait_until(lambda: not away(party), "her return")
    leave(tablet, "Everyone on this device")
    tablet.sees("Make a room")
    assert away(party) == {"Amra", "Bo", "Chen"}
    tablet.page.goto(f"{patient.url}/r/{party.code}")
    wait_until(lambda: not away(party), "the return of all three")
    leave(tablet, "Bo")
    standing(tablet, "Bo").get_by_role("button", name="Join").click()  # the page now follows someone else
    wait_until(lambda: not away(party), "his return")

    party.do("next")
    [(final, names)] = tables_of(patient, party.code).items()
    seat_programs(party, final)
    has_cards(tablet)
    finish(redis, final, sorted(names), tablet)
    tablet.sees("Bo wins the party")
    expect(standing(tablet, "Bo")).to_contain_text("number 1 of 8")
    assert tablet.page.evaluate("JSON.parse(localStorage.lastcard).tokens") == {}


def test_the_others_stay_when_one_leaves_or_is_removed(visitor, patient, redis):
    party = Party(patient, 2, rules=NO_CLOCKS)
    tablet = guest_of(visitor, party, "Amra")
    add(tablet, "Bo")
    add(tablet, "Chen")
    leave(tablet, "Bo")
    expect(tablet.page.locator(".sharing bdi")).to_have_text(["Amra", "Chen"])
    add(tablet, "Dara")
    [table] = party.do("start")["tables"]
    seat_programs(party, table["code"])
    wait_until(lambda: stored_room(redis, table["code"]).game, "the deal")

    def by_name():
        return {one.name: one for one in stored_room(redis, table["code"]).members}

    party.do("remove", player="p3")
    wait_until(lambda: not by_name()["Amra"].key, "her seat to go")
    seat = stored_room(redis, table["code"]).seat_of(by_name()["Dara"].id)
    rig(redis, table["code"], ["red-1" if at == seat else "blue-9 green-9" for at in range(5)], turn=seat)
    tablet.sees("Pass the device to Dara")
    tablet.tap("Show my cards")
    tablet.play("red-1")
    expect(standing(tablet, "Dara")).to_contain_text("number 1 of 4, with 60 points")
    expect(tablet.page.locator(".sharing bdi")).to_have_text(["Chen", "Dara"])


def test_two_who_dropped_out_come_back_together_and_outlast_a_restart(visitor, patient, redis):
    party = Party(patient, 2, rules=NO_CLOCKS, heats=2, finalists=2)
    tablet = guest_of(visitor, party, "Amra")
    add(tablet, "Bo")
    link = tablet.page.url
    tablet.page.goto("about:blank")
    [first] = party.do("start")["tables"]
    tablet.page.goto(link)
    programs = seat_programs(party, first["code"])
    tablet.sees("Pass the device to")
    tablet.page.goto("about:blank")
    wait_until(lambda: sum(bool(one.socket) for one in stored_room(redis, first["code"]).members) == 2, "it")
    win_by_socket(redis, first["code"], programs)
    party.until("break")
    assert away(party) == {"Amra", "Bo"}
    tablet.page.goto(link)
    wait_until(lambda: not away(party), "the return of both")

    [second] = party.do("next")["tables"]
    seat_programs(party, second["code"])
    tablet.sees("Pass the device to")
    patient.kill()
    tablet.sees("Reconnecting")
    patient.start()
    seat_programs(party, second["code"])
    hands = {"Amra": "red-1", "Bo": "blue-2 green-2"}
    rig_by_name(redis, second["code"], hands, "Amra", others="blue-9 green-9")
    tablet.sees("Pass the device to Amra")
    tablet.tap("Show my cards")
    tablet.play("red-1")
    tablet.sees("Break after heat 2")
