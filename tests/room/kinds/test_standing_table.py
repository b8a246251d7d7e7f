"""A standing table's new evening, and the first deal."""

import pytest

from app.room.views.room import room_view
from tests.room.rooms import Evening

SIX = ("Amra", "Eero", "Zoe", "Ali", "Ivo", "Jon")
WEEK = 7 * 86_400


def next_week(in_mid_round, *comers):
    evening = Evening(*SIX, seats=6, target_score=500).win("Amra").do("Amra", "set_room", keep=True)
    if in_mid_round:
        evening.deal()
    evening.disconnect(*SIX).wait(WEEK)
    for name in comers:
        evening.join(name).connect(name)
    return evening


@pytest.mark.parametrize("in_mid_round", [True, False])
def test_nothing_plays_itself_and_a_new_game_is_one_command(in_mid_round):
    evening = next_week(in_mid_round, "Mia", "Noor", "Zoe")
    moves, shown = evening.moves, room_view(evening.room)
    assert (shown["leftover"], shown["host"], shown["own_host"]) == (True, evening["Mia"].id, "p1")
    assert evening.wait(600).moves == moves
    room = evening.do("Mia", "start").room
    assert (
        evening.shown.leftover,
        room.match.terms.number,
        room.match.terms.rounds,
        {*evening.scores()},
    ) == (False, 2, 1, {0})
    assert {player.name for player in evening.players if player.seat is not None} == {"Mia", "Noor", "Zoe"}
    assert (b"abandoned" in evening.log[2][-1]) == in_mid_round
    assert not any(player.wins for player in evening.players)


def test_carrying_on_takes_up_the_round_with_stand_ins_for_the_absent():
    evening = next_week(True, "Zoe").do("Zoe", "carry_on").wait(1)
    assert (evening.shown.leftover, evening.room.round, evening.room.match.terms.number) == (False, 2, 1)
    assert [player.name for player in evening.players if not player.stand_in] == ["Zoe"]


def test_carrying_on_between_rounds_deals_to_those_who_came_and_a_second_tap_does_nothing():
    evening = next_week(False, "Amra", "Zoe").do("Zoe", "carry_on").do("Amra", "carry_on")
    assert (evening.room.round, len(evening.room.game.hands), evening["Amra"].score) == (2, 2, 250)


def test_a_short_break_is_no_new_evening():
    evening = Evening("Amra", "Eero").win("Amra").do("Amra", "set_room", keep=True).deal()
    assert not evening.disconnect("Amra", "Eero").wait(300).connect("Eero").shown.leftover


def test_a_stranger_who_stands_in_as_host_is_told_what_must_wait_and_the_host_gets_the_role_back():
    evening = next_week(False, "Mia")
    assert {"delete_room", "lock", "keep"} <= {*room_view(evening.room)["barred"]}
    refusals = {evening.refusal("Mia", "delete_room"), evening.refusal("Mia", "kick", player="p2")}
    assert refusals == {"only_standing_in"}
    shown = room_view(evening.connect("Amra").room)
    assert (shown["host"], shown["barred"]) == ("p1", [])


def test_the_first_deal_waits_for_the_host_until_the_role_passes():
    evening = Evening("Amra", "Eero", "Zoe").do("Eero", "ready", ready=True).do("Zoe", "ready", ready=True)
    assert (evening.wait(600).room.round, room_view(evening.room)["next"]["waits_for_host"]) == (0, True)
    assert evening.fork().do("Amra", "ready", ready=True).wait(7).room.round == 1
    assert room_view(evening.disconnect("Amra").room)["host_passes_at"] == evening.now + 120_000
    assert (evening.wait(119).room.round, evening.wait(8).room.round) == (0, 1)


def test_coming_back_in_a_long_pause_does_not_add_the_pause_to_the_turn():
    evening = Evening("Amra", "Eero").deal(["blue-2 blue-3", "red-1 red-2"], top="red-9")
    evening.do("Eero", "pause").do("Amra", "step_away").wait(3600).do("Amra", "back").do("Eero", "resume")
    assert evening.deadline == evening.now + evening.room.rules.turn_seconds * 1000
