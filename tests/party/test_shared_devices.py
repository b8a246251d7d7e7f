"""Guests who share a device sit together, and each keeps their own points."""

from collections import Counter
from functools import cache
from itertools import accumulate, pairwise, product
from random import Random

import pytest

from app.party import guests, heats
from app.party.pairing import pair
from app.party.sizes import table_sizes
from tests.party.evening import PartyEvening
from tests.party.parties import Listener, Party, play_out
from tests.party.test_pairing import meetings


def devices_of(sizes):
    return [[f"p{number}" for number in range(*ends)] for ends in pairwise([0, *accumulate(sizes)])]


@pytest.mark.parametrize("seed", range(60))
def test_no_device_is_parted_and_every_table_can_be_played(seed):
    dice, past = Random(seed), []
    sizes = dice.choices(
        (1, 2, 3), [dice.random() ** 3 for _ in range(3)], k=dice.choice((2, 3, 5, 9, 20, 66))
    )
    devices, size = devices_of(sizes), dice.randint(3, 10)
    everyone = [guest for device in devices for guest in device]
    for heat in range(3):
        here = dice.sample(everyone, max(2, len(everyone) - heat))
        tables = pair(here, past, size, bytes([seed, heat]), devices)
        assert sorted(guest for table in tables for guest in table) == sorted(here)
        assert meetings([{*device} & {*here} for device in devices]) <= meetings(tables)
        assert all(2 <= len(table) <= max(size, 4) for table in tables)
        past += tables


@cache
def every_seating(groups, most):
    """The sizes of the tables, for each way to seat so many groups of one, two and three."""
    if not any(groups):
        return {()}
    return {
        tuple(sorted((size, *rest), reverse=True))
        for taken in product(*(range(count + 1) for count in groups))
        if 2 <= (size := taken[0] + 2 * taken[1] + 3 * taken[2]) <= most
        for rest in every_seating(tuple(had - gone for had, gone in zip(groups, taken, strict=True)), most)
    }


@pytest.mark.parametrize("most", range(3, 11))
def test_no_seating_has_fewer_tables_or_more_even_ones(most):
    def merit(sizes):
        return len(sizes), max(sizes) - min(sizes)

    for groups in product(range(5), range(6), range(7)):
        if groups not in ((0, 0, 0), (1, 0, 0)):
            possible = every_seating(groups, most) or every_seating(groups, 4)
            sizes = tuple(table_sizes(Counter(dict(enumerate(groups, 1))), most))
            assert sizes in possible, groups
            assert merit(sizes) == min(map(merit, possible)), groups


def test_only_those_on_one_device_meet_again():
    devices = devices_of([3, 2, 2, 2] + [1] * 41)
    everyone = [guest for device in devices for guest in device]
    for seed in range(20):
        first = pair(Random(seed).sample(everyone, 50), [], 5, b"1", devices)
        second = pair([guest for table in first for guest in table], first, 5, b"2", devices)
        assert meetings(first) & meetings(second) == meetings(devices)


def test_a_lone_guest_makes_a_fourth_at_a_table_of_three_and_only_the_best_play_the_final():
    evening = PartyEvening(2, table_size=3, heats=1, finalists=2)
    evening.join(beside=evening.join(beside="p2"))
    evening.do(heats.start).play_heat().wait(20)
    assert {player: row.points for player, row in evening.rows().items()} == {
        "p1": 60,
        "p2": 40,
        "p3": 20,
        "p4": 0,
    }
    assert evening.seated() == [["p1", "p2"]]


def test_the_others_stay_together_when_a_devices_first_guest_is_removed():
    for seed in "abcde":
        evening = PartyEvening(9, table_size=3, seed=seed)
        second = evening.join(beside="p1")
        evening.change(lambda party: guests.remove(party, "p1"))
        device = {second, evening.join(beside=second), evening.join(beside=second)}
        assert device in map(set, evening.do(heats.start).seated())


def test_a_device_holds_three_and_hears_of_each(server):
    party = Party(server, 4, rules={"hand_size": 3}, table_size=4)
    listener = Listener(party, party.guests["p1"])
    party.join("Bo", beside="p1")
    again = {"name": "Chen", "token": "t" * 22, "beside": party.guests["p5"]}
    assert [party.post("players", **again).json()["player"] for _ in range(2)] == ["p6", "p6"]
    party.guests["p6"] = again["token"]
    for beside, refusal in ((party.guests["p1"], (409, "device_full")), (party.token, (401, "bad_token"))):
        answer = party.post("players", name="Dara", beside=beside)
        assert (answer.status_code, answer.json()["code"]) == refusal
    listener.hear(lambda frame: [one["name"] for one in frame["company"]] == ["Bo", "Chen"])
    assert party.view("p2")["company"] == []

    [table] = [one for one in party.do("start")["tables"] if "p1" in one["players"]]
    frame = listener.hear(lambda frame: frame["table"])
    assert [one["table"] for one in frame["company"]] == [table["code"]] * 2
    places = play_out(party.sit(table))
    frame = listener.hear(lambda frame: frame["own"]["done"])
    points = {one["player"]: one["points"] for one in (frame["own"], *frame["company"])}
    assert points == dict(zip(places, (60, 30, 0), strict=True))
