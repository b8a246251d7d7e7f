"""Someone who goes and comes back stays one person."""

import msgspec
import pytest

from app.room.model.results import Result
from app.room.people import identity, seating
from app.room.people.tokens import key_of
from app.room.scoring.feats import Recount
from tests.room.people.test_leaving import all_stored, forget, visit
from tests.room.rooms import Evening


def wins(people):
    return [(one.name, one.feats.wins) for one in people if one.feats.rounds]


def removed_after_a_win():
    evening = Evening("Amra", "Eerikki").win("Eerikki").do("Eerikki", "chat", text="my secret")
    return evening.do("Amra", "kick", player="p2", keep_out=False)


def back_on_another_phone(name="Eerikki"):
    evening = removed_after_a_win().change(seating.join, name, key_of("phone")).connect(name)
    return evening.deal().do("Amra", "end_round")


def test_with_their_token_they_are_the_same_member_but_must_earn_trust_again():
    evening = removed_after_a_win().join("Eerikki").connect("Eerikki")
    assert (wins(evening.room.everyone), evening["Eerikki"].vouches) == ([("Amra", 0), ("Eerikki", 1)], False)
    assert "Eerikki" not in all_stored(evening.do("Eerikki", "forget"))


def test_so_they_are_after_the_room_has_stopped_listing_them():
    evening = removed_after_a_win()
    for _ in range(50):
        evening.do("Amra", "chat", text="hello")
    for number in range(30):
        visit(evening, f"Player {number}", plays=True)
    assert "Eerikki" not in [one.name for one in evening.room.everyone]
    assert evening.show_token("Eerikki").join("Eerikki")["Eerikki"].wins == 1
    assert "Eerikki" not in all_stored(evening.do("Eerikki", "forget"))


def test_their_name_keeps_its_spelling_unless_they_give_another():
    for typed, shown in (("eerikki", "Eerikki"), ("Eero", "Eero")):
        assert removed_after_a_win().change(seating.join, typed, key_of("Eerikki"))[shown].id == "p2"


def test_a_name_alone_joins_nobody():
    evening = back_on_another_phone()
    assert [one.feats.wins for one in evening.room.everyone if one.name == "Eerikki"] == [0, 1]
    assert identity.maybe_earlier(evening.room) == {"p3": "p2"}


def test_whoever_answers_the_door_can_say_that_it_is_them():
    evening = removed_after_a_win().do("Amra", "add_bot").win("Amra").ask("eerikki", "phone")
    assert {"player": "p2", "removed": True}.items() <= evening.askers[0].items()
    assert (evening.answer("Amra", player="p2")["Eerikki"].id, evening["Eerikki"].wins) == ("p2", 1)


@pytest.mark.parametrize(
    "proof",
    [("Amra", "merge", {"player": "p3", "earlier": "p2"}), ("phone", "was_here", {"token": "Eerikki"})],
)
def test_the_host_s_word_or_the_old_token_makes_two_people_one(proof):
    evening, (who, command, fields) = back_on_another_phone(), proof
    evening.do(who, command, **fields).win("Amra")
    recount = Recount(evening.room.everyone)
    for number in (1, 2, 3):
        recount.add(msgspec.json.decode(evening.notes[f"round:{number}"], type=Result))
    assert wins(evening.room.everyone) == wins(recount.people) == [("Amra", 1), ("Eerikki", 1)]
    assert (evening.member("Eerikki").feats.rounds, identity.maybe_earlier(evening.room)) == (2, {})
    stored = all_stored(forget(evening, "phone"))
    assert ("Eerikki" in stored, "my secret" in stored) == (False, False)


def test_nobody_else_takes_a_record_over():
    evening = back_on_another_phone("Flatmate")
    assert evening.refusal("phone", "was_here", token="Eerikki") == "no_such_player"
    assert evening.refusal("phone", "merge", player="p3", earlier="p2") == "not_host"
    assert evening.refusal("Amra", "merge", player="p3", earlier="p1") == "no_such_player"
    evening.do("Amra", "merge", player="p3", earlier="p2").do("Amra", "merge", player="p3", earlier="p2")
    assert evening.refusal("Amra", "merge", player="p1", earlier="p2") == "no_such_player"
    assert wins(evening.room.everyone) == [("Amra", 0), ("Flatmate", 1)]


def test_someone_who_only_asked_can_be_forgotten():
    assert "Eerikki" not in all_stored(forget(Evening("Amra").ask("Eerikki"), "Eerikki"))
