import pytest

from engine import Refused, deal, make_rules
from tests.engine.positions import SEED, hand_sizes, play, refusal, table


@pytest.mark.parametrize("rank", ["swap", "shuffle"])
def test_four_wilds_join_the_deck_and_count_forty(rank):
    game, _ = deal(make_rules({"extra_wild": rank}), 2, SEED)
    cards = [card for pile in (*game.hands, game.draw, game.discard) for card in pile]
    assert (len(cards), cards.count(f"wild-{rank}")) == (112, 4)
    assert play(table(["red-1", f"wild-{rank}"], extra_wild=rank), "red-1").points == 40


def test_only_the_classic_deck_takes_them():
    with pytest.raises(Refused, match="classic"):
        make_rules({"deck": "flip", "extra_wild": "swap"})


def test_a_swap_needs_a_target_and_exposes_nobody():
    game = table(["wild-swap red-1", "blue-1 blue-2"], extra_wild="swap")
    assert refusal(game, "wild-swap red") == "bad_target"
    game = play(game, "wild-swap red >1")
    assert (game.hands, game.exposed) == ((("blue-1", "blue-2"), ("red-1",)), ())


def test_a_shuffle_deals_from_the_next_player_on():
    game = table(["wild-shuffle red-1 red-2 red-3", "blue-1", "green-1"], extra_wild="shuffle")
    assert hand_sizes(play(game, "wild-shuffle red")) == [1, 2, 2]


@pytest.mark.parametrize("rank", ["swap", "shuffle"])
def test_as_a_last_card_it_moves_no_hands(rank):
    game = play(table([f"wild-{rank}", "blue-1 blue-2"], extra_wild=rank), f"wild-{rank} red")
    assert (game.winner, hand_sizes(game)) == (0, [0, 2])
