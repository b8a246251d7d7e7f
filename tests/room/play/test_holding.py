"""Someone who is alone with the bots may hold them, and nobody else ever waits for that."""

from tests.room.rooms import Evening


def alone():
    evening = Evening("Amra").do("Amra", "add_bot").deal(["red-1 red-2 red-3", "red-4 red-5 red-6"], turn=1)
    return evening.do("Amra", "hold", held=True)


def test_the_bots_wait_until_the_hold_ends():
    evening = alone().wait(600)
    assert (evening.moves, evening.do("Amra", "hold", held=False).wait(3).moves) == (0, 1)


def test_a_friend_who_waits_for_a_seat_ends_it_and_it_is_not_offered_again():
    evening = alone().join("Eero").connect("Eero")
    assert ("hold" in evening.may("Amra"), evening.refusal("Amra", "hold", held=True)) == (False, "not_alone")
    assert evening.disconnect("Amra").wait(3).moves == 1


def test_it_ends_with_its_socket():
    evening = alone().join("Eero").disconnect("Amra")
    assert (evening.shown.held, evening.connect("Eero").wait(3).moves) == (False, 1)


def test_between_rounds_there_is_nothing_to_hold():
    evening = alone().do("Amra", "end_round")
    assert ("hold" in evening.may("Amra"), evening.refusal("Amra", "hold", held=True)) == (
        False,
        "round_over",
    )
    assert evening.deal().wait(5).moves > 0


def test_a_long_hold_does_not_cost_the_holder_their_turn():
    evening = Evening("Amra").do("Amra", "add_bot").deal().do("Amra", "hold", held=True).wait(600)
    assert evening.do("Amra", "hold", held=False).wait(4.9).moves == 0
