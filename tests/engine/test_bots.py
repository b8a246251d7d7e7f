from collections import Counter
from random import Random

import pytest

from engine import apply, deal, legal, make_rules
from engine.bots import BOTS, choose, easy, hard, leanings, normal
from engine.bots.match import play_out
from engine.bots.memory import Notes
from tests.engine.positions import move, play, table
from tests.engine.random_games import random_game, with_other_hidden_cards


def choice(bot, game, history=(), seed=1):
    return choose(bot, game, history, Random(seed))


@pytest.mark.parametrize("level", BOTS)
@pytest.mark.parametrize("seed", range(18))
def test_a_bot_chooses_a_legal_move_that_hidden_cards_do_not_change(level, seed):
    history, rng = [], Random(seed)
    for game, events in random_game(seed):
        history += events
        if game.phase != "over":
            chosen = choice(BOTS[level], game, history)
            assert chosen in legal(game)
            assert choice(BOTS[level], with_other_hidden_cards(game, game.turn, rng), history) == chosen


def test_easy_picks_evenly_among_the_cards_that_fit():
    game = table(["red-1 red-1 blue-9 wild blue-1", "green-5"])
    picks = Counter(choice(easy, game, seed=seed).get("card") for seed in range(2000))
    assert {card: round(count / 500) for card, count in picks.items()} == {"red-1": 2, "blue-9": 1, "wild": 1}


def test_easy_draws_only_when_nothing_fits():
    assert choice(easy, table(["blue-1", "green-5"])) == move("draw")
    assert choice(easy, play(table(["blue-1", "green-5"], draw="red-4"), "draw")) == move("red-4")


def test_normal_keeps_wilds_and_follows_its_long_colour():
    assert choice(normal, table(["wild red-1 blue-9 blue-1 blue-2", "green-5 green-6 green-7"])) == move(
        "blue-9"
    )


def test_normal_attacks_a_player_who_is_about_to_go_out():
    assert choice(normal, table(["red-1 wild-draw4 red-2", "green-5"])) == move("wild-draw4 red")


def test_hard_names_a_colour_that_its_rival_has_shown_to_lack():
    game = table(["wild red-1 green-1 blue-1", "yellow-5"], top="green-9", turn=1)
    game, events = apply(game, move("draw"))
    history = [{"type": "turned", "card": "green-9"}, *events]
    game = table(["wild red-1 green-1 blue-1", "yellow-5 yellow-3"], top="yellow-8")
    assert choice(hard, game, history) == move("wild green")


@pytest.mark.parametrize("deck", ["classic", "flip"])
def test_hard_beats_easy(deck):
    wins = Counter(play_out([hard, easy], make_rules({"deck": deck}), 7, number)[0] for number in range(200))
    assert wins[0] > 130


def test_a_colour_that_a_rival_has_played_on_is_less_likely_among_the_cards_that_they_kept():
    hand, shares, holds = [[1.0] * 5 for _ in range(4)], [25 / 108] * 4 + [8 / 108], [0.0] * 5
    for size in (4, 3, 2):
        leanings.note_play(hand, size, kind=0, color=0)
    leanings.fill_holds(holds, hand, 1, shares)
    assert sum(holds) == pytest.approx(1)
    assert holds[0] < holds[1] / 4
    assert holds[1] == holds[2] == holds[3]


def test_the_notes_follow_each_hand_at_a_plain_table():
    rules = make_rules({})
    for seed in range(5):
        game, events = deal(rules, 4, f"{seed:032x}")
        notes, rng = Notes(rules, 4), Random(seed)
        while game.phase != "over":
            for event in events:
                notes.add(event)
            assert [*map(len, notes.weights)] == [*map(len, game.hands)]
            game, events = apply(game, {**choose(easy, game, (), rng), "uno": True})
