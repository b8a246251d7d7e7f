import pytest

from tests.engine.positions import hand_sizes, play, refusal, table


def test_stacking_passes_the_sum_on():
    game = table(["red-draw2 red-1 red-2", "blue-draw2 blue-1 blue-2", "green-5"], stacking="matching")
    game = play(game, "red-draw2", "blue-draw2", "draw")
    assert (hand_sizes(game), game.turn) == ([2, 2, 5], 0)


def test_a_penalty_waits_even_for_a_hand_that_cannot_answer():
    game = play(table(["red-draw2 red-1", "red-5"], stacking="matching"), "red-draw2")
    assert (game.pending.count, game.turn, refusal(game, "red-5")) == (2, 1, "penalty_pending")


@pytest.mark.parametrize(
    ("stacking", "first", "answer", "code"),
    [
        ("matching", "red-draw2", "wild-draw4 red", "penalty_pending"),
        ("all", "red-draw2", "wild-draw4 red", None),
        ("all", "wild-draw4 blue", "wild-draw4 red", None),
        ("all", "wild-draw4 blue", "blue-draw2", "penalty_pending"),
    ],
)
def test_all_stacks_anything_at_least_as_large_and_matching_only_the_same(stacking, first, answer, code):
    game = table(["red-draw2 wild-draw4 red-1", "blue-draw2 wild-draw4"], stacking=stacking)
    assert refusal(play(game, first), answer) == code


def test_with_matching_a_wild_draw_four_is_taken_at_once():
    assert hand_sizes(
        play(table(["wild-draw4 red-1", "wild-draw4"], stacking="matching"), "wild-draw4 red")
    ) == [1, 5]


def test_a_last_card_brings_the_whole_stack_down_and_cannot_be_answered():
    game = table(["red-draw2 red-1", "blue-draw2", "green-draw2"], stacking="matching")
    game = play(game, "red-draw2", "blue-draw2")
    assert (game.winner, hand_sizes(game)) == (1, [1, 0, 5])


def test_a_challenged_bluffer_takes_the_penalty_and_the_challenger_moves():
    game = play(
        table(["wild-draw4 red-1", "green-5", "green-6"], challenge=True), "wild-draw4 blue", "challenge"
    )
    assert (hand_sizes(game), game.turn, game.color) == ([5, 1, 1], 1, "blue")


def test_a_failed_challenge_costs_two_more_and_the_turn():
    game = play(
        table(["wild-draw4 blue-9", "green-5", "green-6"], challenge=True), "wild-draw4 blue", "challenge"
    )
    assert (hand_sizes(game), game.turn) == ([1, 7, 1], 2)


def test_a_stack_cannot_be_challenged():
    game = table(["red-draw2 red-1", "wild-draw4 red-2"], stacking="all", challenge=True)
    assert refusal(play(game, "red-draw2", "wild-draw4 red"), "challenge") == "no_challenge"


def test_a_seven_swaps_hands_with_another_seat():
    game = table(["red-7 red-1", "green-5", "blue-1 blue-2"], seven_zero=True)
    assert (refusal(game, "red-7"), refusal(game, "red-7 >0")) == ("bad_target", "bad_target")
    assert play(game, "red-7 >2").hands == (("blue-1", "blue-2"), ("green-5",), ("red-1",))


def test_a_zero_passes_every_hand_in_the_direction_of_play():
    game = play(table(["red-0 red-1", "green-5", "blue-1"], seven_zero=True), "red-0")
    assert game.hands == (("blue-1",), ("red-1",), ("green-5",))


def test_nobody_is_exposed_by_a_hand_they_were_given():
    assert play(table(["red-7 red-1", "green-5"], seven_zero=True), "red-7 >1").exposed == ()


def test_a_last_seven_swaps_nothing():
    game = play(table(["red-7", "green-5"], seven_zero=True), "red-7 >1")
    assert (game.winner, game.hands) == (0, ((), ("green-5",)))


def test_jumping_in_acts_as_if_it_had_been_that_players_turn():
    game = table(["blue-1", "green-5", "red-9 red-8 blue-9", "green-6"], jump_in=True)
    assert (refusal(game, "2: red-8"), refusal(game, "2: blue-9")) == ("not_your_turn", "not_your_turn")
    assert play(game, "2: red-9").turn == 3


def test_nobody_jumps_in_on_a_wild_a_pending_penalty_or_a_drawn_card():
    game = table(
        ["wild red-draw2 red-1", "green-5", "wild red-draw2 red-9"],
        draw="red-4",
        jump_in=True,
        stacking="all",
    )
    assert refusal(play(game, "wild red"), "2: wild red") == "not_your_turn"
    assert refusal(play(game, "red-draw2"), "2: red-draw2") == "not_your_turn"
    assert refusal(play(game, "draw"), "2: red-9") == "not_your_turn"
