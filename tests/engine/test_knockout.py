from collections import Counter

from engine import apply, legal, make_rules, view
from tests.engine.positions import hand_sizes, move, play, refusal, table

FULL = " ".join(["green-1"] * 23)


def knockout(hands, **position):
    return table(hands, deck="knockout", **position)


def test_the_deck_has_168_cards():
    faces = Counter(make_rules({"deck": "knockout"}).book.deck.faces("light"))
    counts = [
        faces[name] for name in ("red-0", "red-skip", "red-draw4", "wild-roulette", "wild-draw10", "wild")
    ]
    assert (faces.total(), counts) == (168, [2, 3, 2, 8, 4, 0])


def test_plus_ten_draws_ten():
    game = play(knockout(["wild-draw10 red-1 red-2", "blue-1"]), "wild-draw10 red", "draw")
    assert (hand_sizes(game), game.turn) == ([2, 11], 0)


def test_the_25th_card_knocks_out_and_the_rest_of_the_penalty_lapses():
    game = play(knockout(["wild-draw6 red-1 red-2", FULL, "blue-1"]), "wild-draw6 red", "draw")
    assert (game.out, hand_sizes(game), len(game.draw), len(game.aside), game.turn) == (
        (1,),
        [2, 0, 1],
        18,
        25,
        2,
    )
    assert refusal(game, "1: draw") == "seat_out"


def test_a_hand_that_was_set_aside_comes_back_with_the_reshuffle():
    game = knockout(["red-draw2 red-1 red-2", FULL, "blue-2"], draw="blue-3 blue-3")
    game = play(game, "red-draw2", "draw", "draw")
    assert (game.aside, game.shuffles, len(game.draw) + len(game.hands[2])) == ((), 3, 27)


def test_the_last_one_in_wins_250_for_each_knocked_out():
    game = play(knockout(["red-draw2 red-1 red-2", FULL]), "red-draw2", "draw")
    assert (game.places, game.points) == ((0, 1), 250)


def test_discard_all_takes_its_colour_along_under_it():
    game = play(knockout(["red-7 blue-1 red-discardall red-draw2", "blue-2"]), "red-discardall")
    assert (game.discard, game.exposed) == (("red-9", "red-7", "red-draw2", "red-discardall"), ((0, 0),))


def test_discard_all_can_be_a_last_card():
    assert play(knockout(["red-discardall red-1", "blue-2"]), "red-discardall").winner == 0


def test_the_victim_of_a_roulette_names_a_colour_and_draws_for_it_in_the_open():
    game = knockout(["wild-roulette red-1 red-2", "blue-2", "blue-3"], draw="red-4 wild-draw6 green-4 blue-4")
    game = play(game, "wild-roulette")
    assert (game.turn, game.phase, game.color) == (1, "color", None)
    game, events = apply(game, move("color green"))
    assert (events[-1]["cards"], game.turn, game.color) == (["red-4", "wild-draw6", "green-4"], 2, "green")


def test_after_a_last_roulette_nobody_names_a_colour():
    game = play(knockout(["wild-roulette", "blue-2"]), "wild-roulette")
    assert (game.phase, game.color, hand_sizes(game)) == ("over", None, [0, 1])


def test_reverse_plus_four_hits_the_player_before():
    game = play(knockout(["wild-reversedraw4 red-1 red-2", "blue-2", "blue-3"]), "wild-reversedraw4 red")
    assert (game.turn, view(game, 0)["pending"]["count"]) == (2, 4)


def test_between_two_reverse_plus_four_hits_its_own_player_who_may_answer():
    game = play(knockout(["wild-reversedraw4 red-draw4 red-2", "blue-2"]), "wild-reversedraw4 red")
    assert legal(game) == [move("red-draw4"), move("draw")]


def test_a_last_reverse_plus_four_hits_the_other_player():
    assert hand_sizes(play(knockout(["wild-reversedraw4", "blue-2"]), "wild-reversedraw4 red")) == [0, 5]


def test_a_seven_cannot_swap_with_a_seat_that_is_out_and_a_zero_passes_over_it():
    game = play(knockout(["red-draw2 red-1 red-2", FULL, "red-7 red-0 blue-3 blue-4"]), "red-draw2", "draw")
    assert refusal(game, "red-7 >1") == "bad_target"
    assert hand_sizes(play(game, "red-0")) == [3, 0, 2]
