from random import Random

import pytest

from engine.bots import choose, hard, normal
from tests.engine.positions import hand_sizes, move, play, refusal, table


def facing_two(hand, **rules):
    return play(
        table(["red-draw2 blue-1 blue-2", hand, "blue-skip green-2"], deflect=True, **rules), "red-draw2"
    )


def test_a_skip_passes_the_sum_on_and_skips_nobody():
    game = play(facing_two("red-skip green-1 green-3"), "red-skip")
    assert (game.turn, game.pending.count) == (2, 2)


def test_a_reverse_sends_it_back():
    game = play(facing_two("red-reverse green-1 green-3"), "red-reverse", "draw")
    assert (hand_sizes(game), game.direction, game.turn) == ([4, 2, 2], -1, 2)


def test_the_card_needs_the_colour_in_play_or_the_top_cards_rank():
    game = facing_two("red-skip green-skip green-3")
    assert refusal(game, "green-skip") == "penalty_pending"
    assert refusal(play(game, "red-skip"), "blue-skip") is None


def test_a_stack_is_compared_with_the_newest_draw_card():
    game = table(
        ["red-draw2 blue-draw2 blue-2", "red-reverse green-1 green-2"], deflect=True, stacking="matching"
    )
    assert play(game, "red-draw2", "red-reverse", "blue-draw2").pending.count == 4


def test_a_deflected_wild_cannot_be_challenged():
    game = table(
        ["wild-draw4 red-1 red-2", "blue-skip blue-1 blue-2", "green-1"], deflect=True, challenge=True
    )
    assert refusal(play(game, "wild-draw4 blue", "blue-skip"), "challenge") == "no_challenge"


def test_as_a_last_card_it_makes_the_next_player_draw():
    game = play(facing_two("red-skip"), "red-skip")
    assert (game.winner, hand_sizes(game)) == (1, [2, 0, 4])


@pytest.mark.parametrize("bot", [normal, hard])
def test_bots_deflect(bot):
    assert choose(bot, facing_two("red-skip green-1"), (), Random(1)) == move("red-skip")
