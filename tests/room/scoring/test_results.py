"""A result is worked out once, when its round ends."""

import json
from pathlib import Path

import pytest

from app.room.stored.older.upgrade import upgrade
from app.room.views.room import room_view
from tests.room.rooms import Evening

FOUR = ("Amra", "Eero", "Zoe", "Ali")


def podium(evening):
    return [tuple(one.values()) for one in room_view(evening.room)["match"]["standings"]]


def test_a_newcomer_or_a_change_of_rules_leaves_the_podium_alone():
    evening = Evening(*FOUR, teams=2).win("Ali")
    before = room_view(evening.room)
    evening.join("Ivo").connect("Ivo").do("Amra", "rules", rules={"scoring": "lowest"}).do("Ali", "leave")
    after = room_view(evening.room)
    assert (after["match"], after["result"]) == (before["match"], before["result"])
    assert [(player, place) for player, place, _ in podium(evening)] == [
        ("p4", 1),
        ("p2", 1),
        ("p1", 2),
        ("p3", 2),
    ]


def tally(evening):
    return [tuple(row.values()) for row in evening.shown.tally]


def test_whoever_only_sat_out_has_no_place_and_losers_stand_as_the_round_left_them():
    evening = Evening(*FOUR).do("Ali", "sit_out", sitting_out=True)
    evening.deal(["wild", "red-1", "blue-2"], top="red-9", turn=1).play("Eero", "red-1")
    assert podium(evening) == [("p2", 1, 52), ("p3", 2, 0), ("p1", 3, 0)]


def test_earlier_games_count_in_the_tally_and_not_on_the_podium():
    evening = Evening("Amra", "Eero", "Zoe").win("Zoe", "red-2").win("Zoe", "red-2").win("Amra")
    evening.deal(["wild", "red-1", "blue-2"], top="red-9", turn=1).play("Eero", "red-1")
    assert podium(evening) == [("p2", 1, 52), ("p3", 2, 8), ("p1", 3, 100)]
    assert tally(evening) == [("p3", 2, 8), ("p1", 1, 100), ("p2", 1, 52)]


def test_the_tally_of_lowest_totals_charges_a_missed_round_and_a_late_start():
    evening = Evening("Amra", "Eero", "Zoe", scoring="lowest").win("Amra", "red-9")
    evening.do("Zoe", "sit_out", sitting_out=True).win("Amra")
    assert (tally(evening), evening.result.missed) == (
        [("p1", 2, 0), ("p2", 0, 59), ("p3", 0, 59)],
        {"p3": 50},
    )
    assert podium(evening) == [("p1", 1, 0), ("p2", 2, 59)]
    evening.join("Ali").connect("Ali").win("Ali", "red-1")
    assert tally(evening) == [("p1", 2, 1), ("p4", 1, 59), ("p2", 0, 60), ("p3", 0, 60)]


def test_a_standing_tables_tally_is_that_of_one_evening():
    evening = Evening("Amra", "Eero").win("Amra").do("Amra", "set_room", keep=True)
    evening.disconnect("Amra", "Eero").wait(3600).connect("Amra").connect("Eero").win("Amra")
    evening.disconnect("Amra", "Eero").wait(7 * 24 * 3600).connect("Amra").connect("Eero")
    assert tally(evening) == [("p1", 2, 100), ("p2", 0, 0)]
    assert tally(evening.win("Eero")) == [("p2", 1, 50), ("p1", 0, 0)]


def test_equal_totals_are_parted_by_the_last_round_and_only_those_who_missed_it_share_a_place():
    evening = Evening(*FOUR, "Ivo", target_score=250).win("Amra")
    for name in ("Ali", "Ivo"):
        evening.do(name, "sit_out", sitting_out=True)
    evening.deal(["red-1", "wild", "blue-2"], top="red-9").play("Amra", "red-1")
    assert [place[:2] for place in podium(evening)] == [("p1", 1), ("p3", 2), ("p2", 3), ("p4", 4), ("p5", 4)]
    assert tally(evening) == []


def test_two_joint_winners_leave_no_second_place():
    evening = Evening("Amra", "Eero", "Zoe", scoring="lowest", target_score=100).win("Amra").win("Eero")
    assert podium(evening) == [("p1", 1, 50), ("p2", 1, 50), ("p3", 3, 100)]


def test_last_weeks_round_counts_only_for_those_who_came_to_finish_it():
    evening = Evening("Amra", "Eero").win("Eero").do("Amra", "set_room", keep=True)
    evening.deal(["red-1 red-2", "red-3 red-4 red-5"], top="red-9").play("Amra", "red-1 uno")
    evening.disconnect("Amra", "Eero").wait(7 * 24 * 3600).connect("Eero")
    evening.play("Eero", "red-3").wait(5)
    assert (evening.result.winners, evening.result.stood_in) == (("p1",), ("p1",))
    assert (evening["Amra"].wins, evening.member("Amra").feats.rounds) == (0, 1)
    assert (evening.member("Eero").feats.rounds, tally(evening)[1][:2]) == (2, ("p1", 0))


def test_the_standings_are_empty_until_the_game_is_won():
    evening = Evening("Amra", "Eero", target_score=100).win("Amra")
    assert (podium(evening), podium(evening.win("Amra"))) == ([], [("p1", 1, 100), ("p2", 2, 0)])


def test_the_first_to_drop_out_comes_last():
    evening, order = Evening(*FOUR, scoring="survivor"), []
    for _ in range(3):
        order += evening.win("Amra").result.dropped
    assert [(player, place) for player, place, _ in podium(evening)] == [
        *zip(["p1", *order[::-1]], (1, 2, 3, 4), strict=True)
    ]


def test_a_missed_round_costs_as_much_as_the_worst_hand_and_cannot_win_the_game():
    evening = Evening("Amra", "Eero", "Zoe", scoring="lowest", target_score=100).win("Zoe")
    evening.do("Zoe", "sit_out", sitting_out=True).win("Amra")
    assert (evening.result.missed, evening.scores()) == ({"p3": 50}, [50, 100, 50])
    assert podium(evening) == [("p1", 1, 50), ("p3", 2, 50), ("p2", 3, 100)]


def test_a_seat_swap_in_mid_game_keeps_partners_together():
    evening = Evening(*FOUR, teams=2, target_score=500).win("Amra")
    evening.do("Amra", "seat_order", players=["p1", "p3", "p2", "p4"]).win("Amra")
    assert evening.scores()[0] == evening["Zoe"].score > evening["Eero"].score == evening["Ali"].score == 0


def test_a_round_that_a_stand_in_played_wholly_counts_in_no_record():
    evening = Evening("Amra", "Eero").deal(["red-1", "blue-2 blue-3"], top="red-9")
    evening.do("Amra", "step_away").wait(3)
    result = evening.result
    assert (result.winners, result.stood_in) == (("p1",), ("p1",))
    assert (
        evening["Amra"].wins,
        evening.member("Amra").feats.rounds,
        evening.member("Eero").feats.rounds,
    ) == (0, 0, 1)


def test_an_heir_plays_on_as_themselves_and_both_keep_their_records():
    evening = Evening("Amra", "Ivo").win("Ivo").deal(["blue-2 blue-3", "red-1"], top="red-9", turn=1)
    evening.join("Jon").connect("Jon").disconnect("Ivo").do("Amra", "hand_over", player="p2", to="p3")
    evening.play("Jon", "red-1").connect("Ivo")
    assert [(one.id, one.name, one.wins) for one in sorted(evening.players, key=lambda one: one.id)] == [
        ("p1", "Amra", 0),
        ("p2", "Ivo", 1),
        ("p3", "Jon", 1),
    ]
    assert [match["winners"] for match in evening.history()["matches"]] == [("p3",), ("p2",)]


@pytest.mark.parametrize("name", ["format-1/game_over", "format-2/game_over", "format-2/round_over"])
def test_a_result_of_an_earlier_release_gets_its_standings(name):
    fixture = json.loads((Path(__file__).parents[2] / f"fixtures/{name}.json").read_bytes())
    notes = {name: json.dumps(note).encode() for name, note in fixture.get("notes", {}).items()}
    room = upgrade(json.dumps(fixture["room"]).encode(), notes, {}).room
    shown = room_view(room)
    seated = {one["id"]: one.get("score", 0) for one in fixture["room"]["players"] if "seat" in one}
    assert {one["player"]: one["total"] for one in shown["result"]["standings"]} == seated
    assert shown["result"]["standings"][0]["player"] in shown["result"]["winners"]
    firsts = [one["player"] for one in shown["match"]["standings"] if one["place"] == 1]
    assert firsts == [*room.match.terms.winners]
