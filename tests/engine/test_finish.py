from random import Random

import pytest

from engine.bots import choose, hard, normal
from tests.engine.positions import cause, move, play, refusal, table


@pytest.mark.parametrize(
    ("finish", "last", "why"),
    [
        ("any", "wild red", None),
        ("no_wild", "wild red", "no_wild_finish"),
        ("no_wild", "red-skip", None),
        ("number", "red-skip", "number_finish"),
        ("number", "red-1", None),
    ],
)
def test_which_last_cards_fit(finish, last, why):
    assert cause(table([last.split()[0], "blue-1"], finish=finish), last) == why


def test_it_holds_for_answers_and_jump_ins():
    game = table(["red-draw2 blue-1 blue-2", "blue-draw2"], finish="number", stacking="matching")
    assert refusal(play(game, "red-draw2"), "blue-draw2")
    assert refusal(table(["blue-1", "red-skip"], "red-skip", finish="number", jump_in=True), "1: red-skip")


def test_a_discard_all_that_would_empty_the_hand_is_a_last_card():
    game = table(["red-discardall red-1", "blue-1"], deck="knockout", finish="number")
    assert cause(game, "red-discardall") == "number_finish"


def test_a_barred_card_does_not_have_to_be_played_and_a_drawn_card_counts_itself():
    game = play(table(["wild", "blue-1"], draw="red-skip", finish="number", must_play=True), "draw")
    assert refusal(game, "red-skip") is None


@pytest.mark.parametrize("bot", [normal, hard])
def test_bots_keep_a_legal_last_card(bot):
    game = table(["red-1 red-draw2", "blue-1 blue-2 blue-3 blue-4"], finish="number")
    assert choose(bot, game, (), Random(1)) == move("red-draw2")
