"""Running the table, and standing tables."""

import pytest

from app.room.codes import is_decent
from app.room.people import knocks, seating
from app.room.people.tokens import holder_of, key_of
from app.room.play import autoplay, stalls
from app.room.text import clean_chat, clean_name
from app.room.views.room import room_view
from bench.rigging import with_game, with_phase
from engine import Refused, outcome, parse_record
from tests.engine.positions import hand_sizes
from tests.room.rooms import Evening


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        *((kind, {}) for kind in ("end_round", "new_match", "set_room", "stop_countdown", "delete_room")),
        *((kind, {"player": "p2"}) for kind in ("make_host", "stand_in", "set_player")),
        ("seat_order", {"players": ["p2", "p1"]}),
    ],
)
def test_only_the_host_runs_the_table(kind, fields):
    assert Evening("Amra", "Eero").refusal("Eero", kind, **fields) == "not_host"


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("seat_order", {"players": ["p1", "p1", "p2"]}, "bad_order"),
        ("seat_order", {"players": ["p1"]}, "bad_order"),
        ("make_host", {"player": "p2"}, "not_a_person"),
        ("make_host", {"player": "p9"}, "no_such_player"),
        ("set_player", {"player": "p1", "level": "hard"}, "not_a_bot"),
        ("set_room", {"keep": True}, "too_early_to_keep"),
        ("set_room", {"title": "x" * 41}, "bad_title"),
        ("rename", {"name": " "}, "bad_name"),
        ("skip_round", {}, "not_started"),
    ],
)
def test_a_command_is_refused_by_name(kind, fields, code):
    assert Evening("Amra").do("Amra", "add_bot").refusal("Amra", kind, **fields) == code


def test_a_pause_stops_the_clock_the_bots_and_turn_moves():
    evening = (
        Evening("Amra", "Eero").do("Amra", "add_bot").deal().wait(30).do("Eero", "pause").disconnect("Eero")
    )
    assert (evening.wait(600).moves, evening.refusal("Amra", "draw"), evening.shown.paused) == (
        0,
        "paused",
        "p2",
    )
    assert (evening.do("Amra", "resume").deadline, evening["Eero"].stand_in) == (
        evening.now + 15_000,
        False,
    )


def test_a_pause_dodges_neither_a_persons_catch_nor_a_bots():
    evening = (
        Evening("Amra", "Eero").deal(["red-1 red-2", "green-5"]).play("Amra", "red-1").do("Amra", "pause")
    )
    assert hand_sizes(evening.wait(3).play("Eero", "catch >0").room.game) == [3, 1]
    evening = Evening("Amra").do("Amra", "add_bot", level="hard").deal(["red-1 red-2", "green-5"])
    assert hand_sizes(evening.play("Amra", "red-1").do("Amra", "pause").wait(4).room.game) == [3, 1]


def test_back_in_a_minute_calls_the_stand_in_until_the_next_command():
    evening = Evening("Amra", "Eero").deal().do("Amra", "step_away").disconnect("Amra").connect("Amra")
    assert evening.wait(3).record()["moves"][0]["by"] == "stand_in"
    assert not evening.do("Amra", "chat", text="back")["Amra"].stand_in
    assert evening.do("Amra", "stand_in", player="p2")["Eero"].stand_in


def test_a_host_who_was_only_away_gets_the_role_back_but_not_one_who_gave_it():
    evening = Evening("Amra", "Eero").disconnect("Amra").wait(120)
    assert (evening.room.host.id, evening.connect("Amra").room.host.id) == ("p2", "p1")
    assert (
        evening.do("Amra", "make_host", player="p2").disconnect("Amra").connect("Amra").room.host.id == "p2"
    )


def test_a_relaxed_player_has_no_clock_and_is_called_for_and_a_head_start_is_in_the_record():
    evening = Evening("Amra", "Eero").do("Amra", "set_player", player="p1", relaxed=True, head_start=3).deal()
    assert (hand_sizes(evening.wait(600).room.game), evening.record()["head_starts"]) == ([4, 7], [3, 0])
    evening.do("Amra", "end_round").deal(["red-1 red-2", "green-5"]).play("Amra", "red-1")
    assert (evening.room.game.exposed, evening.record()["moves"][0]["uno"]) == ((), True)


def test_the_seat_order_and_sitting_out_decide_the_deal():
    evening = Evening("Amra", "Eero", "Zoe").win("Eero").do("Eero", "sit_out", sitting_out=True)
    evening.do("Amra", "seat_order", players=["p3", "p2", "p1"]).deal()
    assert (evening.record()["players"], evening["Eero"].score) == (["Zoe", "Amra"], 100)


def test_half_of_those_present_start_a_countdown_that_the_host_can_stop():
    evening = Evening("Amra", "Eero", "Zoe").win("Amra").do("Eero", "ready", ready=True)
    assert evening.wait(60).do("Zoe", "ready", ready=True).wait(5).room.round == 1
    assert evening.do("Amra", "stop_countdown").wait(60).room.round == 1
    evening.do("Eero", "ready", ready=True).disconnect("Zoe").do("Eero", "back").wait(6)
    assert (evening.room.round, evening["Eero"].ready) == (2, False)


def standing(*names, **rules):
    return Evening(*names, **rules).win(names[0]).do(names[0], "set_room", keep=True, title="Sundays")


def test_a_club_of_twenty_shares_a_table_of_six():
    evening = standing("Amra", "Eero").disconnect("Eero")
    for name in "ABCDEFGHIJKLMNOPQR":
        evening.join(name).connect(name).disconnect(name)
    for name in "ABCDEF":
        evening.connect(name).wait(1)
    with pytest.raises(Refused, match="full"):
        evening.join("Late")
    assert evening.win("A").record()["players"] == [*"ABCDEF"]  # those who have waited go first
    assert "Amra" in evening.deal().record()["players"]
    assert (len(evening.players), evening.member("Eero").feats.rounds) == (20, 1)


def test_in_mid_game_a_locked_phone_is_dealt_in_but_not_a_week_later():
    evening = standing("Amra", "Eero", "Zoe", target_score=500).disconnect("Zoe").win("Amra")
    assert len(evening.record()["players"]) == 3
    evening.disconnect("Amra", "Eero").wait(7 * 86_400).connect("Amra").connect("Eero")
    assert evening.deal().record()["players"] == ["Amra", "Eero"]


def knock(evening, name):
    return evening.change(knocks.ask_for_seat, evening[name].id, key_of("new"), "home")


def test_thats_me_needs_a_word_from_someone_whom_the_table_knows():
    evening = knock(
        standing("Amra", "Eero").disconnect("Amra", "Eero").join("Stranger").connect("Stranger"), "Amra"
    )
    [asked] = evening.room.door.knocks
    assert evening.wait(200).refusal("Stranger", "vouch", knock=asked.number, allow=True) == "cannot_vouch"
    evening.connect("Eero").do("Eero", "vouch", knock=asked.number, allow=True)
    assert (holder_of(evening.room.members, key_of("new")).name, evening.refusal("Amra", "back")) == (
        "Amra",
        "bad_token",
    )


def test_a_knock_lapses_and_none_is_taken_for_someone_who_is_there():
    assert knock(standing("Amra", "Eero").disconnect("Eero"), "Eero").wait(300).shown.knocks == []
    with pytest.raises(Refused, match="who is away"):
        knock(standing("Amra", "Eero"), "Eero")


def test_whoever_only_stands_in_for_the_host_cannot_delete_a_standing_table():
    evening = standing("Amra", "Eero").disconnect("Amra").wait(120)
    refusals = [evening.refusal("Eero", "delete_room"), evening.refusal("Eero", "kick", player="p1")]
    assert (evening.room.host.id, refusals) == ("p2", ["only_standing_in"] * 2)


def test_a_leaver_gets_their_points_back_by_their_token_and_nobody_by_their_name():
    evening = Evening("Amra", "Eero", "Zoe", target_score=500).win("Eero").do("Eero", "leave").win("Amra")
    evening.change(seating.join, "Eero", key_of("other"))
    assert [(one.id, one.score) for one in evening.join("Eero").players[2:]] == [("p4", 0), ("p2", 100)]


def test_a_hand_over_names_the_seat_as_it_was():
    evening = (
        Evening("Amra", "Eero")
        .deal()
        .do("Eero", "leave")
        .join("Zoe")
        .do("Amra", "hand_over", player="p2", to="p3")
    )
    assert [(event["name"], event["text"]) for event in evening.told("handed_over")] == [("Eero", "Zoe")]


def test_between_rounds_a_hand_over_moves_the_place_at_the_table_and_no_points():
    evening = Evening("Amra", "Eero", "Zoe", target_score=500).win("Eero").join("Jon").disconnect("Eero")
    evening.connect("Jon").do("Amra", "hand_over", player="p2", to="p4")
    assert evening.deal().record()["players"] == ["Amra", "Jon", "Zoe"]
    assert (evening["Eero"].score, evening["Jon"].score) == (100, 0)


def test_an_id_cannot_use_up_all_that_are_left():
    evening = Evening("Amra")
    assert evening.refusal("Amra", "back", id=2**53 - 1) == "bad_frame"
    assert evening.do("Amra", "back", id=2**52).do("Amra", "back").room.acks["p1"] == 2**52 + 1


def test_after_a_stall_windows_start_afresh_and_the_record_still_replays():
    evening = Evening("Amra", "Eero", "Zoe", hand_size=3).do("Amra", "set_player", player="p1", head_start=1)
    evening.do("Amra", "rules", rules={"hand_size": 3, "opening": "lead"}).deal()
    evening.play("Amra", f"{evening.room.game.hands[0][0]} red").wait(3.5)
    for _ in range(2):
        since, evening.now = evening.now, evening.now + 6000
        evening.change(stalls.restart_clocks, since).wait(3.9)
    evening.play("Zoe", "catch >0")
    end = outcome(parse_record(evening.record()))
    assert (end["refused"], len(end["hands"][0])) == ([], 3)


def test_at_a_fast_pace_three_bots_take_under_two_seconds_and_a_missed_call_can_be_caught():
    for seed in range(30):
        evening = Evening("Amra").do("Amra", "set_room", pace="fast")
        for _ in range(3):
            evening.do("Amra", "add_bot")
        evening.deal(["red-1 red-2 red-3", *["blue-1 blue-2"] * 3], draw="red-4 red-5 red-6")
        evening.room = with_phase(evening.room, moves=seed)
        assert evening.play("Amra", "red-1").wait(1.99).room.game.turn == 0
    room = with_game(evening.room, turn=1, exposed=((1, evening.now),), at=evening.now)
    assert autoplay.moves_at(room, room.phase) == evening.now + 2000


def test_a_bot_does_not_catch_its_partner():
    for delay in range(20):
        evening = Evening("Amra", "Eero", teams=2).do("Amra", "add_bot", level="hard").join("Zoe")
        evening.deal(["red-1 red-2", *["green-5 green-6"] * 3]).wait(delay / 10).play("Amra", "red-1")
        assert (evening.wait(4).moves, room_view(evening.room)["players"][2]["team"]) == (1, 0)


SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("text", ["\U0001fa77", "\U0001faff", SCOTLAND, "👩\u200d👩\u200d👧" * 32])
def test_text_is_what_people_see(text):
    assert clean_name(text) == clean_chat(text) == text


def test_hidden_tags_are_dropped_and_a_tower_of_accents_is_refused():
    assert clean_name("A\U000e0067\U000e007f") == "A"
    with pytest.raises(Refused):
        clean_name("q" + "\u0301" * 30)


def test_a_new_code_spells_nothing_rude():
    assert [
        code for code in ("AKKKA7", "XFA6W3", "FCK7W3", "C4WKR3", "M69RWX", "K7MQ4X") if is_decent(code)
    ] == ["K7MQ4X"]
