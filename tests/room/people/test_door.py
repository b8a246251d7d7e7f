"""Who gets into a room, who has to ask, and who answers."""

import pytest
from msgspec.structs import replace

from app.room.codes import read_code
from app.room.people import door, knocks, seating
from app.room.people.tokens import holder_of, key_of
from app.room.text import as_searched
from engine import Refused
from tests.room.rooms import Evening


def refusal_of(step, *arguments):
    with pytest.raises(Refused) as refused:
        step(*arguments)
    return refused.value.code


def door_of(evening):
    return evening.shown.locked, evening.shown.private, evening.shown.listed


def after_removal():
    return Evening("Amra", "Eero", "Pest").win("Pest").do("Amra", "kick", player="p3")


def test_removing_a_person_closes_the_door():
    evening = Evening("Amra", "Eero", "Pest").do("Amra", "set_room", listed=True).do("Amra", "add_bot")
    assert door_of(evening.do("Amra", "kick", player="p4")) == (False, False, True)
    assert door_of(evening.fork().do("Amra", "kick", player="p3", keep_out=False)) == (False, False, True)
    assert door_of(evening.do("Amra", "kick", player="p3")) == (True, True, False)
    assert refusal_of(evening.join, "Pest") == "room_locked"
    assert evening.disconnect("Eero").connect("Eero")["Eero"].connected
    assert door_of(evening.do("Amra", "set_room", locked=False, private=False)) == (False, False, False)


@pytest.mark.parametrize("closing", ["locked", "private"])
def test_a_closed_room_is_not_listed(closing):
    assert not Evening("Amra").do("Amra", "set_room", listed=True, **{closing: True}).shown.listed


def test_a_stand_in_host_who_may_not_lock_only_frees_the_seat():
    evening = Evening("Amra", "Eero").win("Amra").do("Amra", "set_room", keep=True)
    evening.disconnect("Amra", "Eero").wait(3600).join("New").connect("New").join("Pest")
    assert door_of(evening.do("New", "kick", player="p4", keep_out=True)) == (False, False, False)
    assert [player.name for player in evening.players] == ["Amra", "Eero", "New"]


def test_a_private_room_stays_closed_when_the_last_has_left():
    evening = after_removal().do("Eero", "leave").do("Amra", "leave")
    assert (refusal_of(evening.join, "Pest"), door_of(evening)) == ("room_locked", (True, True, False))
    assert evening.join("Eero").shown.host == "p2"


def test_a_late_friend_asks_and_the_host_answers():
    evening = after_removal().deal().ask("Late").ask("Late")
    assert ([one["name"] for one in evening.askers], evening.shown.askers) == (["Late"], [])
    assert refusal_of(evening.answer, "Eero") == "not_host"
    assert (evening.answer("Amra").askers, evening["Late"].seat, evening.shown.locked) == ([], None, True)


def test_while_the_host_is_away_someone_who_has_played_answers():
    evening = after_removal().ask("Late").answer("Amra").connect("Late").disconnect("Amra").ask("Later")
    assert ("let_in" in evening.may("Late"), "let_in" in evening.may("Eero")) == (False, True)
    assert refusal_of(evening.answer, "Late") == "cannot_vouch"
    assert evening.answer("Eero")["Later"]


def test_whoever_is_turned_down_cannot_keep_ringing():
    evening = after_removal().ask("A new name", "Pest")
    assert (evening.askers[0]["name"], evening.askers[0]["removed"]) == ("Pest", True)
    assert refusal_of(evening.answer("Amra", False).ask, "Pest") == "turned_down"
    evening.wait(120).ask("Pest").answer("Amra", False).wait(3600)
    assert refusal_of(evening.ask, "Pest") == "turned_down"
    evening.disconnect("Eero")
    assert refusal_of(evening.change, knocks.ask_for_seat, "p2", key_of("Pest"), "home") == "turned_down"


def test_new_tokens_do_not_help_them_and_others_can_still_ask():
    evening = after_removal()
    for token in "abc":
        evening.ask("Pest", token).answer("Amra", False)
    assert refusal_of(evening.ask, "Pest", "d") == "turned_down"
    assert len(evening.ask("Late", origin="elsewhere").askers) == 1
    assert len(evening.wait(600).ask("Flatmate").askers) == 1


@pytest.mark.parametrize("tokens", ["aaa", "abcdefghi"])
def test_ringing_and_running_away_ends_too(tokens):
    evening = after_removal()
    for token in tokens:
        number = evening.ask("Pest", token).askers[0]["number"]
        evening.room = replace(
            evening.room, door=door.withdraw(evening.room.door, number, key_of(token), evening.now)
        )
    assert refusal_of(evening.ask, "Pest", "a") == "turned_down"
    assert evening.wait(600).ask("Pest", "a").askers


def test_only_so_many_wait_and_not_for_long():
    evening = after_removal()
    for number in range(10):
        evening.ask(f"Asker {number}")
    assert len({one["number"] for one in evening.askers}) == 10
    assert (refusal_of(evening.ask, "One more"), evening.wait(300).askers) == ("too_fast", [])


def test_a_door_that_opens_lets_in_those_who_need_no_closer_look():
    evening = after_removal().disconnect("Eero").ask("Pest").ask("eero", "phone")
    for name in "ABCDE":
        evening.ask(name)
    evening.do("Amra", "lock", locked=False)
    assert [one["name"] for one in evening.askers] == ["Pest", "eero", "E"]
    assert len(evening.do("A", "leave").join("E").askers) == 2


def test_a_removed_token_that_claims_a_seat_is_marked():
    evening = after_removal().disconnect("Eero").change(knocks.ask_for_seat, "p2", key_of("Pest"), "home")
    assert evening.shown.knocks[0]["removed"]


def test_a_regular_on_a_new_phone_is_matched_and_gets_their_seat():
    evening = Evening("Amra", "İpek").win("İpek").do("Amra", "lock", locked=True).disconnect("İpek")
    [asker] = evening.ask("ipek", "new phone").askers
    assert (asker["player"], asker["player_name"]) == ("p2", "İpek")
    assert [one.name for one in evening.fork().answer("Amra").players] == ["Amra", "İpek", "ipek (2)"]
    member = holder_of(evening.answer("Amra", player="p2").room.members, key_of("new phone"))
    assert (member.id, member.name, member.feats.wins) == ("p2", "İpek", 1)


def test_a_seat_is_not_given_away_once_its_player_is_back():
    evening = Evening("Amra", "Eero").disconnect("Eero").ask("Eero", "other").connect("Eero")
    assert "player" not in evening.askers[0]
    assert evening.refusal("Amra", "vouch", knock=evening.askers[0]["number"], allow=True, player="p2") == (
        "seat_in_use"
    )


def test_joining_can_stop_at_the_name_of_someone_who_is_away():
    evening = Evening("Amra", "İpek")
    assert evening.fork().change(seating.join, "ipek", "key", None, True)["ipek (2)"]
    with pytest.raises(Refused) as refused:
        evening.disconnect("İpek").change(seating.join, "ipek", "key", None, True)
    assert (refused.value.code, refused.value.why) == ("namesake_away", "p2")


SAME = """İpek ipek, Işıl ISIL, José jose, Strauß STRAUSS, Đorđe djordje, Łukasz lukasz, Søren soren,
Алёна алена, Νίκος ΝΙΚΟΣ, أحمد احمد, علي علی, فاطمة فاطمه, ज़ोया जोया, ユキ ゆき, ﾕｷ ユキ, Ａｎｎ ann,
D’Arcy d'arcy, Jo-Ann joann, ❤️ ❤"""


@pytest.mark.parametrize("names", [*(pair.split() for pair in SAME.split(",")), ["Ann (2)", " ann"]])
def test_a_name_matches_as_any_keyboard_writes_it(names):
    assert len({*map(as_searched, names)}) == 1


@pytest.mark.parametrize("names", ["Ann Anna", "राम रमा", "かき がき", "🦊 🐸", "… ?", "Ann1 Ann2"])
def test_other_names_do_not_match(names):
    assert len({*map(as_searched, names.split())}) == 2


@pytest.mark.parametrize("typed", ["ас-нк 37", "ACHK٣٧", "achk۳۷", "ACHK३७", "ＡＣＨＫー３７", "ΑCΗΚ37"])
def test_a_code_matches_as_any_keyboard_writes_it(typed):
    assert read_code(typed) == "ACHK37"
