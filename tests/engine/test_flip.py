import pytest

from engine import view
from tests.engine.positions import hand_sizes, play, refusal, table

STOCK = "red-1/pink-1 red-2/pink-2 red-3/teal-3 red-4/pink-4 red-5/pink-5 red-6/pink-6"


def light(hands, top="red-9/teal-9", **rules):
    return table(hands, top, STOCK, deck="flip", **rules)


def dark(faces, **rules):
    hands = [" ".join(f"blue-1/{face}" for face in hand.split()) for hand in faces]
    return light(hands, side="dark", **rules)


def test_every_card_fits_an_empty_pile():
    assert refusal(light(["blue-skip/teal-1 red-1/teal-2", "red-2/teal-3"], top=""), "blue-skip") is None


def test_a_flip_turns_both_piles_over_and_the_new_top_has_no_effect():
    game = light(["red-flip/pink-7 red-1/teal-2", "red-2/teal-3"], top="blue-2/orange-draw5 red-9/teal-9")
    game = play(game, "red-flip")
    assert (game.side, game.color, game.turn, hand_sizes(game)) == ("dark", "orange", 1, [1, 1])
    assert game.discard == ("red-flip/pink-7", "red-9/teal-9", "blue-2/orange-draw5")
    assert game.draw[-1] == "red-6/pink-6"


def test_whoever_uncovers_a_wild_names_the_colour_and_the_turn_moves_on():
    game = play(light(["red-flip/pink-7 red-1/teal-2", "red-2/teal-3"], top="red-9/wild"), "red-flip")
    assert (game.phase, game.turn, refusal(game, "color red")) == ("color", 0, "bad_color")
    assert play(game, "color pink").turn == 1


def test_a_last_flip_scores_the_new_side_and_nobody_names_a_colour():
    game = play(light(["red-flip/pink-7", "red-2/teal-skipall"], top="red-9/wild"), "red-flip")
    assert (game.phase, game.color, game.points) == ("over", None, 30)


def test_of_two_cards_with_one_face_the_older_is_played():
    assert play(light(["red-1/pink-7 red-1/teal-2", "red-2/teal-3"]), "red-1").hands[0] == ("red-1/teal-2",)


def test_skip_everyone_moves_again():
    assert play(dark(["teal-skipall teal-1", "pink-1", "pink-2"]), "teal-skipall").turn == 0


def test_draw_five():
    game = play(dark(["teal-draw5 teal-1", "pink-1", "pink-2"]), "teal-draw5")
    assert (hand_sizes(game), game.turn) == ([1, 6, 1], 2)


def test_wild_draw_colour_draws_until_the_colour_comes():
    game = play(dark(["wild-drawcolor teal-1", "pink-1", "pink-2"]), "wild-drawcolor teal")
    assert (hand_sizes(game), game.turn) == ([1, 4, 1], 2)


def test_in_standard_it_is_blocked_by_the_named_colour_for_the_rest_of_the_turn():
    game = play(dark(["wild-drawcolor", "pink-1"]), "wild-drawcolor pink")
    assert (hand_sizes(game), game.turn, game.color, game.phase) == ([1, 1], 0, "teal", "play")
    assert refusal(game, "wild-drawcolor orange") == "blocked"


def test_in_official_it_is_never_blocked_but_can_be_challenged():
    game = play(
        dark(["wild-drawcolor teal-1", "pink-1"], edition="official"), "wild-drawcolor pink", "challenge"
    )
    assert (hand_sizes(game), game.turn) == ([2, 1], 1)


def test_wild_draw_colour_never_stacks_and_nothing_stacks_on_it():
    game = dark(
        ["wild-drawcolor teal-draw5 teal-1", "wild-drawcolor teal-draw5"], edition="official", stacking="all"
    )
    assert refusal(play(game, "teal-draw5"), "wild-drawcolor pink") == "penalty_pending"
    assert refusal(play(game, "wild-drawcolor teal"), "teal-draw5") == "penalty_pending"


@pytest.mark.parametrize(
    ("edition", "points"), [("standard", 30 + 30 + 40 + 60), ("official", 20 + 30 + 40 + 60)]
)
def test_dark_cards_score_by_the_edition(edition, points):
    game = dark(["teal-1", "pink-draw5 pink-skipall wild wild-drawcolor"], edition=edition)
    assert play(game, "teal-1").points == points


@pytest.mark.parametrize(
    ("edition", "left", "points"),
    [
        ("standard", "red-draw2/teal-1 wild/teal-1 wild-draw4/teal-1", 60),
        ("official", "red-draw1/teal-1 wild/teal-1 wild-draw2/teal-1", 100),
    ],
)
def test_light_cards_score_by_the_edition(edition, left, points):
    assert play(light(["red-1/teal-1", left], edition=edition), "red-1").points == points


def test_a_player_sees_the_backs_of_the_others_and_of_the_draw_pile_but_never_their_own():
    seen = view(light(["red-1/purple-7", "red-2/teal-3"]), 0)
    assert (seen["hand"], seen["backs"], seen["draw_back"]) == (["red-1"], [None, ["teal-3"]], "pink-1")


def test_a_spectator_sees_no_face_and_no_back_of_any_hand():
    seen = view(light(["red-1/purple-7", "red-2/teal-3"]), None)
    assert (seen["hand"], seen["backs"], seen["legal"]) == ([], None, [])
