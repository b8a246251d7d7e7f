import pytest

from app.room.codes import read_code
from app.room.people import transfers
from app.room.people.tokens import key_of, member_with_key
from app.room.text import clean_name
from engine import Refused
from tests.room.rooms import Evening


@pytest.mark.parametrize(
    "typed", ["k7mq4x", " K7M Q4X\n", "k7m-q4x", "K7M–Q4X", "\ufeffK7MQ4X", "Ｋ７ＭＱ４Ｘ"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "K7MQ4X"


@pytest.mark.parametrize("name", ["Đorđe", "李小龙", "محمد", "می\u200cخواهم", "👩\u200d👩\u200d👧", "<b>&"])
def test_a_name_may_be_in_any_script(name):
    assert clean_name(name) == name


def test_a_name_loses_control_and_direction_characters_and_stray_spaces():
    assert clean_name("\ufeff  A\u202emra\x00\x1b \n\u2066Z\u200be\u0301 ") == "Amra Zé"


@pytest.mark.parametrize("name", ["", "  ", "\u200d", "\u3164", "\u0301", "x" * 33])
def test_an_invisible_or_long_name_is_refused(name):
    with pytest.raises(Refused, match="1 to 32"):
        clean_name(name)


def test_players_with_the_same_name_can_be_told_apart():
    evening = Evening("Amra").join("amra").join("AMRA ")
    assert [player.name for player in evening.players] == ["Amra", "amra (2)", "AMRA (3)"]


def test_a_full_or_locked_room_takes_nobody():
    with pytest.raises(Refused, match="full"):
        Evening("Amra", "Eero", seats=2).join("Zoe")
    with pytest.raises(Refused, match="locked"):
        Evening("Amra").do("Amra", "lock", locked=True).join("Zoe")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("start", {}),
        ("rules", {"rules": {}}),
        ("add_bot", {}),
        ("kick", {"player": "p1"}),
        ("lock", {"locked": True}),
        ("hand_over", {"player": "p1", "to": "p2"}),
    ],
)
def test_only_the_host_runs_the_room(kind, fields):
    assert Evening("Amra", "Eero").refusal("Eero", kind, **fields) == "not_host"


def test_rules_change_only_between_rounds_and_keep_a_seat_for_everyone():
    evening = Evening("Amra", "Eero", "Zoe")
    assert evening.refusal("Amra", "rules", rules={"seats": 2}) == "bad_rules"
    assert evening.deal().refusal("Amra", "rules", rules={}) == "round_running"


def test_a_round_needs_two():
    assert Evening("Amra").refusal("Amra", "start") == "too_few_players"


def test_someone_who_joins_during_a_round_is_dealt_into_the_next():
    evening = Evening("Amra", "Eero").deal(["red-1", "red-2"]).join("Zoe")
    assert evening.refusal("Zoe", "draw") == "not_dealt_in"
    assert evening.connect("Zoe").play("Amra", "red-1").deal()["Zoe"].seat == 2


def test_removing_players_never_wins_a_round():
    evening = Evening("Amra", "Eero").deal(["blue-1 blue-2", "red-2"]).do("Amra", "kick", player="p2")
    assert (evening.room.status, evening.refusal("Eero", "draw")) == ("playing", "bad_token")
    assert evening.play("Amra", "draw").wait(5).room.game.winner == 1


def test_a_leaver_is_gone_from_the_next_deal_and_frees_the_seat():
    evening = Evening("Amra", "Eero", seats=2).deal(["red-1", "red-2"]).do("Eero", "leave").join("Zoe")
    assert [player.name for player in evening.play("Amra", "red-1").deal().players] == ["Amra", "Zoe"]


def test_when_the_host_leaves_the_role_passes_to_a_person_who_is_present():
    evening = Evening("Amra", "Eero").do("Amra", "add_bot").join("Zoe").connect("Zoe").disconnect("Eero")
    assert evening.do("Amra", "leave").room.host.id == evening["Zoe"].id


def test_the_role_passes_after_two_minutes_away_and_not_before():
    evening = Evening("Amra", "Eero").disconnect("Amra")
    assert (evening.wait(119).room.host.id, evening.wait(1).room.host.id) == ("p1", "p2")


def test_a_host_who_went_off_to_send_the_link_is_still_host():
    evening = Evening("Amra").disconnect("Amra").wait(600).join("Eero").connect("Eero").wait(60)
    assert evening.connect("Amra").wait(600).room.host.id == "p1"


def test_the_first_into_a_deserted_room_is_its_host():
    assert (
        Evening("Amra").do("Amra", "lock", locked=True).do("Amra", "leave").join("Eero").room.host.id == "p2"
    )


def test_scores_add_up_to_the_target_and_a_rematch_starts_from_nothing():
    evening = Evening("Amra", "Eero", target_score=100).deal(["red-1", "wild"]).play("Amra", "red-1")
    assert (evening.room.status, evening["Amra"].score) == ("round_over", 50)
    evening.deal(["red-1", "wild"]).play("Amra", "red-1")
    assert (evening.room.status, evening["Amra"].score, evening.record()["first"]) == ("game_over", 100, 1)
    assert (evening.deal()["Amra"].score, evening.room.round) == (0, 3)


def test_with_no_target_every_round_is_a_game_and_totals_still_add_up():
    evening = Evening("Amra", "Eero").deal(["red-1", "wild"]).play("Amra", "red-1")
    assert (evening.room.status, evening.deal()["Amra"].score) == ("game_over", 50)


def offered(evening, caller, owner):
    return evening.change(transfers.offer_seat, evening.member(caller), evening.member(owner), "key")


def claim(evening, token="new"):
    return evening.change(transfers.claim_seat, "key", key_of(token))


def test_a_seat_moves_once_the_table_is_told_and_the_old_token_dies():
    evening = claim(offered(Evening("Amra", "Eero"), "Eero", "Eero"))
    assert member_with_key(evening.room, key_of("new")).name == "Eero"
    assert (len(evening.told("moved")), evening.refusal("Eero", "leave")) == (1, "bad_token")
    with pytest.raises(Refused, match="has been used"):
        claim(evening, "another")


def test_an_offer_lapses_after_ten_minutes():
    with pytest.raises(Refused, match="ten minutes"):
        claim(offered(Evening("Amra"), "Amra", "Amra").wait(600))


def test_the_host_cannot_take_the_seat_of_someone_who_is_there():
    evening = Evening("Amra", "Eero").deal().join("Zoe")
    assert evening.refusal("Amra", "hand_over", player="p2", to="p3") == "seat_in_use"
    offered(evening.disconnect("Eero"), "Amra", "Eero").connect("Eero")
    with pytest.raises(Refused, match="who is away"):
        claim(evening)


def test_the_host_hands_a_stand_ins_seat_to_someone_who_lost_theirs():
    evening = Evening("Amra", "Eero").deal().disconnect("Eero").wait(30).join("Zoe").connect("Zoe")
    assert evening.refusal("Amra", "hand_over", player="p2", to="p1") == "bad_heir"
    evening.do("Amra", "hand_over", player="p2", to="p3")
    heir = evening["Zoe"]
    assert (heir.id, heir.name, heir.seat, heir.stand_in) == ("p3", "Zoe", 1, False)
    assert (len(evening.told("handed_over")), evening.refusal("Eero", "draw")) == (1, "not_dealt_in")
