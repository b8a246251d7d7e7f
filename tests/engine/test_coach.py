from random import Random

import pytest
from msgspec.structs import replace

from engine import apply, legal
from engine.bots import hard, normal
from engine.bots.coach import advise, second_guess
from engine.bots.memory import History
from engine.bots.turn import turn_in
from tests.engine.positions import move, play, table
from tests.engine.random_games import random_game, with_other_hidden_cards
from tests.engine.test_bots import choice


def turn_of(game, history=(), **clock):
    return turn_in(game, history, Random(0), **clock)


@pytest.mark.parametrize("seed", range(27))
def test_advice_is_the_hard_bots_choice_and_hidden_cards_change_none_of_it(seed):
    history, rng = History(), Random(seed)
    for game, events in random_game(seed, 80):
        history += events
        if game.phase != "over":
            turn, other = (
                turn_of(game, history),
                turn_of(with_other_hidden_cards(game, game.turn, rng), [*history]),
            )
            made = rng.choice(turn.view["legal"])
            assert (advise(turn), second_guess(turn, made)) == (advise(other), second_guess(other, made))
            assert (advise(turn).move, second_guess(turn, hard(turn))) == (hard(turn), None)


def test_it_says_that_the_next_player_drew_on_a_colour():
    _, events = apply(table(["red-1", "yellow-5"], top="green-9", turn=1), move("draw"))
    game = table(["green-8 yellow-2 red-1", "yellow-5 yellow-3"], top="yellow-8")
    assert advise(turn_of(game, [{"type": "turned", "card": "green-9"}, *events]))[:3] == (
        move("green-8"),
        "drew_on",
        "green",
    )


def test_drawing_with_a_winning_card_in_hand_is_pointed_out():
    assert second_guess(turn_of(table(["red-1", "yellow-5"])), move("draw")).reason == "go_out"


@pytest.mark.parametrize("bot", [normal, hard])
def test_bots_play_runs_and_shed_to_go_out(bot):
    assert choice(bot, table(["red-5 blue-5 green-5", "blue-2"], multi_play=True)) == move("red-5 more")
    assert choice(bot, table(["red-1 red-discardall red-2", "blue-2"], deck="knockout")) == move(
        "red-discardall"
    )


@pytest.mark.parametrize("bot", [normal, hard])
def test_bots_mind_the_knock_out_limit(bot):
    game = table(["red-draw4 red-1 red-2", "blue-draw4 " + "green-1 " * 21], deck="knockout")
    assert choice(bot, play(game, "red-draw4")) == move("blue-draw4")


@pytest.mark.parametrize("bot", [normal, hard])
def test_a_bot_does_not_attack_its_partner(bot):
    game = replace(table(["red-draw2 red-3 red-4", "", "blue-1", "blue-2"], teams=2), out=(1,), knocked=(1,))
    assert choice(bot, game)["card"] != "red-draw2"


@pytest.mark.parametrize("bot", [normal, hard])
def test_when_time_is_short_a_bot_sheds_its_dearest_card(bot):
    game = table(["wild red-1 red-2 red-3", "blue-2 " * 6], round_minutes=1)
    assert (bot(turn_of(game))["card"] == "wild", bot(turn_of(game, ms_left=5000))["card"]) == (False, "wild")
    assert bot(turn_of(game)) in legal(game)
