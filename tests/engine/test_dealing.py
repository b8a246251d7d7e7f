from collections import Counter
from hashlib import sha256
from itertools import count

import pytest

from engine import Refused, deal, make_rules
from engine.cards import showing
from engine.decks import DECKS
from engine.shuffle import shuffle
from tests.engine.positions import SEED, hand_sizes, play


def opening_with(rank, then=lambda game: True, **rules):
    """The first three-player deal whose opening card has this rank."""
    for number in count():
        game, events = deal(make_rules({"opening": "action", **rules}), 3, f"{number:032x}", first=1)
        if events[1]["card"].split("-")[-1] == rank and then(game):
            return game
    raise AssertionError


def test_the_classic_deck_has_108_cards_and_one_zero_in_each_colour():
    faces = Counter(DECKS["classic", "standard"].faces("light"))
    assert (faces.total(), faces["red-0"], faces["red-1"], faces["wild"], faces["wild-draw4"]) == (
        108,
        1,
        2,
        4,
        4,
    )


@pytest.mark.parametrize(
    ("edition", "draws"), [("standard", {"draw2", "draw4"}), ("official", {"draw1", "draw2"})]
)
def test_a_flip_deck_has_112_cards_and_its_editions_draw_cards(edition, draws):
    light, dark = (DECKS["flip", edition].faces(side) for side in ("light", "dark"))
    assert len(light) == len(dark) == 112
    assert {face.split("-")[1] for face in light if "draw" in face} == draws


def test_a_shuffle_sorts_by_the_hash_of_seed_number_and_index():
    order = sorted(range(6), key=lambda index: sha256(f"{SEED}:2:{index}".encode()).hexdigest())
    assert shuffle("abcdef", SEED, 2) == tuple("abcdef"[index] for index in order)


def test_seven_cards_each_are_dealt_from_the_top_starting_at_first():
    deck = shuffle(DECKS["classic", "standard"].faces("light"), SEED, 0)
    game, _ = deal(make_rules(), 3, SEED, first=2)
    assert hand_sizes(game) == [7, 7, 7]
    assert (game.hands[2][0], game.hands[0][0], game.hands[1][0], game.hands[2][1]) == deck[:-5:-1]
    assert game.turn == 2


def test_a_number_opening_turns_cards_until_a_number_is_on_top():
    games = [deal(make_rules(), 2, f"{number:032x}")[0] for number in range(40)]
    assert all(game.discard[-1].split("-")[1].isdigit() for game in games)
    assert any(len(game.discard) > 1 for game in games)


def test_in_standard_flip_the_first_player_leads_on_an_empty_pile():
    game, _ = deal(make_rules({"deck": "flip"}), 2, SEED)
    assert (game.discard, game.color, game.turn) == ((), None, 0)


def test_an_opening_skip_skips_the_first_player():
    assert opening_with("skip").turn == 2


def test_after_an_opening_reverse_the_dealer_moves_first():
    game = opening_with("reverse")
    assert (game.turn, game.direction) == (0, -1)


def test_an_opening_draw_two_hits_the_first_player():
    game = opening_with("draw2")
    assert (hand_sizes(game), game.turn) == ([7, 9, 7], 2)


def test_on_an_opening_wild_the_first_player_names_the_colour_and_then_moves():
    game = play(opening_with("wild"), "color blue")
    assert (game.color, game.turn, game.phase) == ("blue", 1, "play")


def test_a_wild_under_an_opening_flip_is_named_by_the_first_player():
    game = opening_with("flip", lambda game: "wild" in showing(game.discard, "dark")[-1], deck="flip")
    assert (game.side, game.phase, play(game, "color teal").turn) == ("dark", "color", 1)


def test_an_opening_seven_swaps_nothing():
    game = opening_with("7", seven_zero=True)
    assert game.hands == deal(make_rules(), 3, game.seed, first=1)[0].hands


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ({}, ("number", 1, False, 0)),
        ({"deck": " Flip "}, ("lead", 3, False, 0)),
        ({"deck": "flip", "edition": "OFFICIAL"}, ("action", 1, True, 500)),
        ({"edition": "official", "challenge": False, "target_score": None}, ("action", 1, False, 500)),
    ],
)
def test_a_field_left_out_takes_the_default_of_the_deck_and_edition(chosen, expected):
    rules = make_rules(chosen)
    assert (rules.opening, rules.draw_limit, rules.challenge, rules.target_score) == expected


@pytest.mark.parametrize(
    "chosen",
    [{"seats": 11}, {"seats": 1}, {"turn_seconds": 4}, {"draw_limit": True}, {"deck": []}, {"stacks": "all"}],
)
def test_an_impossible_rule_is_refused_by_name(chosen):
    with pytest.raises(Refused, match=next(iter(chosen))):
        make_rules(chosen)
