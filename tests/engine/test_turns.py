import copy
import pickle
from dataclasses import replace as changed

import pytest

from engine import apply, make_rules
from engine.steps import take
from tests.engine.positions import hand_sizes, move, play, refusal, table


@pytest.mark.parametrize("words", ["red-1", "blue-9", "wild green", "wild-draw4 green"])
def test_a_card_fits_by_colour_by_rank_or_by_being_wild(words):
    assert refusal(table(["red-1 blue-9 wild wild-draw4", "green-5"]), words) is None


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("blue-1", "does_not_fit"),
        ("red-2", "not_in_hand"),
        ("1: red-5", "not_your_turn"),
        ("wild", "bad_color"),
        ("wild teal", "bad_color"),
        ("pass", "nothing_drawn"),
        ("color red", "no_color_needed"),
        ("challenge", "no_challenge"),
        ("7: draw", "no_such_seat"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(words, code):
    assert refusal(table(["blue-1 wild", "red-5"]), words) == code


def test_a_field_that_does_not_apply_is_ignored():
    assert play(table(["red-1 red-2", "green-5"]), "red-1 blue >1").color == "red"


def test_a_drawn_card_that_does_not_fit_ends_the_turn():
    game = play(table(["blue-1", "green-5"]), "draw")
    assert (hand_sizes(game), game.turn) == ([2, 1], 1)


def test_after_drawing_only_that_very_card_may_be_played():
    game = play(table(["red-1 blue-1", "green-5"], draw="red-4"), "draw")
    assert (game.phase, refusal(game, "red-1"), refusal(game, "red-4")) == ("drawn", "only_drawn_card", None)
    assert play(game, "pass").turn == 1


@pytest.mark.parametrize(("limit", "held", "phase"), [(1, 2, "play"), (3, 4, "play"), (0, 6, "drawn")])
def test_drawing_stops_at_the_limit_or_at_a_card_that_fits(limit, held, phase):
    game = play(
        table(["blue-1", "green-5"], draw="blue-2 blue-3 blue-4 blue-5 red-1 red-2", draw_limit=limit), "draw"
    )
    assert (len(game.hands[0]), game.phase) == (held, phase)


def test_with_must_play_a_card_that_fits_forbids_drawing_and_passing():
    assert refusal(table(["red-1", "green-5"], must_play=True), "draw") == "must_play"
    assert (
        refusal(play(table(["blue-1", "green-5"], draw="red-4", must_play=True), "draw"), "pass")
        == "must_play"
    )


def test_an_empty_draw_pile_is_refilled_from_under_the_top_card():
    game = play(table(["blue-1", "green-5"], top="green-1 green-2 red-9", draw=""), "draw")
    assert game.discard == ("red-9",)
    assert {game.hands[0][-1], *game.draw} == {"green-1", "green-2"}


def test_with_nothing_to_draw_a_card_that_fits_must_be_played():
    assert refusal(table(["red-1", "green-5"], draw=""), "draw") == "must_play"
    assert play(table(["blue-1", "green-5"], draw=""), "draw").turn == 1


def test_skip_takes_the_next_players_turn():
    assert play(table(["red-skip red-1", "green-5", "green-6"]), "red-skip").turn == 2


def test_reverse_changes_the_direction():
    game = play(table(["red-reverse red-1", "green-5", "green-6"]), "red-reverse")
    assert (game.direction, game.turn) == (-1, 2)


def test_with_two_players_reverse_moves_again():
    assert play(table(["red-reverse red-1", "green-5"]), "red-reverse").turn == 0


@pytest.mark.parametrize(("words", "held"), [("red-draw2", 3), ("wild-draw4 blue", 5)])
def test_a_draw_card_costs_the_next_player_cards_and_the_turn(words, held):
    game = play(table(["red-draw2 wild-draw4 red-1", "green-draw2", "green-6"]), words)
    assert (len(game.hands[1]), game.turn) == (held, 2)


def test_the_winner_scores_the_cards_left():
    game = play(table(["red-1", "green-5 blue-skip", "wild wild-draw4 red-0"]), "red-1")
    assert (game.phase, game.winner, game.points) == ("over", 0, 125)
    assert refusal(game, "1: draw") == "round_over"


def test_a_last_draw_card_still_makes_the_next_player_draw():
    assert play(table(["red-draw2", "green-5"]), "red-draw2").points == 5 + 3 + 3


def test_a_missed_uno_can_be_caught_for_two_cards():
    assert hand_sizes(play(table(["red-1 red-2", "green-5"]), "red-1 @1000", "1: catch >0 @4999")) == [3, 1]


def test_after_four_seconds_it_is_too_late():
    game = play(table(["red-1 red-2", "green-5"]), "red-1 @1000")
    assert (refusal(game, "1: catch >0 @5000"), refusal(game, "0: uno @5000")) == (
        "missed_catch",
        "not_exposed",
    )


@pytest.mark.parametrize("moves", [["red-1 uno"], ["red-1", "0: uno"], ["red-1", "1: catch >0"]])
def test_uno_or_a_first_catch_ends_the_exposure(moves):
    assert refusal(play(table(["red-1 red-2", "green-5"]), *moves), "1: catch >0") == "missed_catch"


def test_exposure_outlasts_other_moves_and_several_can_be_exposed():
    game = play(table(["red-1 red-2", "red-3 red-4", "green-5"]), "red-1", "red-3", "catch >0", "catch >1")
    assert hand_sizes(game) == [3, 3, 1]


def test_taking_a_card_ends_the_exposure():
    game = play(table(["red-1 red-2", "red-draw2 red-4 red-5"]), "red-1", "red-draw2")
    assert refusal(game, "1: catch >0") == "missed_catch"


def test_nobody_catches_themselves():
    assert refusal(play(table(["red-1 red-2", "green-5"]), "red-1"), "0: catch >0") == "missed_catch"


def test_a_rule_can_follow_up_on_a_move():
    def mover_draws(game, seat, events):
        return take(game, seat, 1, "penalty", events)

    rules = changed(make_rules())  # a copy, since `make_rules` gives every caller the same one
    object.__setattr__(rules, "book", changed(make_rules().book, after_move=(mover_draws,)))
    game, events = apply(table(["red-1 red-2 red-3", "blue-1"], rules=rules), move("red-1"))
    assert (game.hands[0], [event["type"] for event in events]) == (
        ("red-2", "red-3", "yellow-3"),
        ["played", "drew"],
    )


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copied_game_plays_on_under_its_rules(copied):
    game = table(["red-draw2 red-1 red-2", "blue-draw2 blue-1 blue-2"], stacking="matching")
    assert play(copied(game), "red-draw2", "blue-draw2").pending.count == 4
