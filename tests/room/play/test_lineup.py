"""Someone whose socket has never opened, as behind a firewall."""

from tests.room.rooms import Evening


def dealt_in(evening):
    return [evening.room.member(seat).name for seat in evening.deal().room.seats]


def test_they_are_not_dealt_in_until_they_have_been_there():
    evening = Evening("Amra", "Eero").join("Zoe")
    assert dealt_in(evening) == ["Amra", "Eero"]
    assert not evening["Zoe"].bench
    evening.connect("Zoe").disconnect("Zoe").do("Amra", "end_round")
    assert dealt_in(evening) == ["Amra", "Eero", "Zoe"]


def test_they_are_dealt_in_if_the_others_could_not_play():
    assert dealt_in(Evening("Amra").join("Zoe")) == ["Amra", "Zoe"]
    assert len(dealt_in(Evening("Amra", "Eero", "Ali", teams=2).join("Zoe"))) == 4


def test_once_dealt_in_they_stay_for_that_game_and_no_longer():
    evening = Evening("Amra", target_score=100).join("Zoe").win("Amra").join("Eero").connect("Eero")
    assert len(evening.win("Amra").room.seats) == 3
    assert dealt_in(evening) == ["Amra", "Eero"]
