import pytest

from engine import BadRecord, Refused, deal, legal, make_rules, parse_record
from engine.choices import Rules
from engine.core.endings import call_time
from engine.records.record import format_for
from engine.rules import RULES, changes_in
from engine.rules.scoring import gains
from engine.rules.shuffle_seats import seat_order
from tests.engine.positions import SEED, cause, hand_sizes, move, play, refusal, table


def test_each_line_in_rules_has_its_files_default():
    assert Rules() == Rules(**{name: rule.default for name, rule in RULES.items()}) == make_rules()


@pytest.mark.parametrize(
    ("chosen", "target"),
    [
        ({"edition": "official"}, 500),
        ({"deck": "knockout", "edition": "official"}, 1000),
        ({"edition": "official", "scoring": "wins"}, 3),
        ({"scoring": "wins", "target_score": 0}, 0),
    ],
)
def test_the_default_target_follows_the_deck_and_the_scoring(chosen, target):
    assert (make_rules(chosen).target_score, changes_in(make_rules(chosen))) == (target, chosen)


@pytest.mark.parametrize(
    "chosen",
    [
        {"deck": "knockout", "challenge": True},
        {"deck": "knockout", "knockout_at": 0},
        {"teams": 2, "play_on": True},
        {"teams": 3, "scoring": "survivor"},
    ],
)
def test_a_clash_is_refused_with_its_reason(chosen):
    with pytest.raises(Refused, match=next(iter(chosen))) as refused:
        make_rules(chosen)
    assert refused.value.why


@pytest.mark.parametrize(
    ("chosen", "players", "why"),
    [
        ({"hand_size": 15}, 5, "too_many_cards"),
        ({"teams": 2}, 2, "uneven_teams"),
        ({"teams": 2}, 5, "uneven_teams"),
    ],
)
def test_a_deal_is_refused_with_its_reason(chosen, players, why):
    with pytest.raises(Refused) as refused:
        deal(make_rules(chosen), players, SEED)
    assert refused.value.why == why


def test_a_head_start_deals_fewer_cards_but_at_least_two():
    assert hand_sizes(deal(make_rules({"hand_size": 4}), 3, SEED, 0, [0, 1, 3])[0]) == [4, 3, 2]


def test_same_stacks_by_size_and_any_stacks_all():
    hands = ["wild-draw4 red-draw2 red-1", "wild-draw4 blue-draw2 red-2"]
    assert refusal(play(table(hands, stacking="same"), "red-draw2"), "wild-draw4 red") == "penalty_pending"
    assert play(table(hands, stacking="any"), "wild-draw4 red", "blue-draw2").pending.count == 6


def test_a_run_goes_on_in_any_colour_until_a_card_carries_no_more():
    game = table(["red-5 blue-5 green-5 red-1", "blue-2"], multi_play=True)
    assert legal(game)[:2] == [move("red-5"), move("red-5 more")]
    game = play(game, "red-5 more")
    assert [refusal(game, words) for words in ("red-1", "draw", "pass")] == ["finish_the_run"] * 3
    game = play(game, "blue-5")
    assert (game.turn, game.color, game.hands[0]) == (1, "blue", ("green-5", "red-1"))


def test_more_is_ignored_with_no_second_card():
    assert play(table(["red-5 red-1", "blue-2"], multi_play=True), "red-5 more").turn == 1


def test_only_the_last_seven_of_a_run_swaps():
    game = play(
        table(["red-7 blue-7 red-1", "blue-2 blue-3"], multi_play=True, seven_zero=True), "red-7 more"
    )
    assert (refusal(game, "blue-7"), hand_sizes(play(game, "blue-7 >1"))) == ("bad_target", [2, 1])


def test_a_last_seven_needs_no_target_and_is_listed_once():
    game = table(["red-7", "green-5", "green-6"], seven_zero=True)
    assert (legal(game), play(game, "red-7").winner) == ([move("red-7"), move("draw")], 0)


def test_a_zero_ends_an_exposure():
    game = play(table(["red-1 red-2", "red-0 blue-1 blue-2"], seven_zero=True), "red-1")
    assert (len(game.exposed), play(game, "red-0").exposed) == (1, ())


def test_play_drawn_forbids_passing_but_not_drawing():
    game = play(table(["red-1", "blue-2"], draw="red-4", play_drawn=True), "draw")
    assert (refusal(game, "pass"), cause(game, "pass")) == ("must_play", "must_play_drawn")


def test_the_window_and_the_cost_of_a_catch_are_the_tables():
    game = play(table(["red-1 red-2", "blue-2"], catch_seconds=10, catch_cards=6), "red-1")
    assert hand_sizes(play(game, "catch >0 @9999")) == [7, 1]
    assert refusal(game, "catch >0 @10000") == "missed_catch"


def test_with_no_catch_cards_nobody_is_exposed():
    assert play(table(["red-1 red-2", "blue-2"], catch_cards=0), "red-1").exposed == ()


def test_a_refused_jump_in_gives_its_real_reason():
    game = table(
        ["red-draw2 red-1 red-2", "blue-2", "red-draw2 red-9"], draw="red-4", jump_in=True, stacking="all"
    )
    assert cause(play(game, "red-draw2"), "2: red-draw2") == "no_jump_on_penalty"
    assert cause(play(game, "draw"), "2: red-9") == "no_jump_in_mid_turn"
    assert cause(game, "1: blue-2") == "no_jump_with_that"


def test_play_goes_on_for_places_and_the_last_two_play_as_two():
    game = play(table(["red-1", "red-reverse red-2", "blue-2"], play_on=True), "red-1", "red-reverse")
    assert (game.out, game.turn, play(game, "red-2").places) == ((0,), 1, (0, 1, 2))


def test_when_play_goes_on_a_last_card_can_be_answered_but_not_challenged():
    game = table(["wild-draw4", "wild-draw4 red-2", "blue-2"], play_on=True, stacking="all", challenge=True)
    game = play(game, "wild-draw4 red")
    assert (refusal(game, "challenge"), play(game, "wild-draw4 red").pending.count) == ("no_challenge", 8)


def test_after_a_last_flip_the_next_player_names_the_colour_and_moves():
    hands = ["red-flip/teal-1", "red-1/teal-2", "red-2/teal-3"]
    game = table(hands, top="red-9/wild", draw="red-3/pink-3", deck="flip", play_on=True)
    game = play(game, "red-flip", "1: color teal")
    assert (game.turn, game.phase) == (1, "play")


def test_when_time_is_up_the_lightest_hand_wins_and_a_penalty_lapses():
    game, _ = call_time(
        play(table(["red-draw2 red-9 red-8", "red-1 red-2", "red-3"], stacking="all"), "red-draw2")
    )
    assert (game.places, game.points, hand_sizes(game)) == ((2, 1, 0), 20, [2, 2, 1])


@pytest.mark.parametrize(
    ("scoring", "added"), [("winner", [7, 0, 7, 0]), ("wins", [1, 0, 1, 0]), ("lowest", [0, 7, 0, 7])]
)
def test_partners_score_together(scoring, added):
    assert (
        gains(play(table(["red-1", "blue-2", "wild", "blue-5"], teams=2, scoring=scoring), "red-1")) == added
    )


def test_shuffled_seats_keep_partners_together():
    rules = make_rules({"shuffle_seats": True, "teams": 3})
    orders = {tuple(seat_order(rules, 6, f"{seed:032x}")) for seed in range(400)}
    assert len(orders) == 48
    assert all(order[seat] % 3 == order[seat + 3] % 3 for order in orders for seat in range(3))


RECORD = {"format": 2, "seed": SEED, "players": ["Amra", "Eero"], "moves": []}


def test_an_unknown_rule_is_an_error_in_format_2_only():
    with pytest.raises(BadRecord, match="no rule 'moonshot'"):
        parse_record({**RECORD, "rules": {"moonshot": True}})
    assert parse_record({**RECORD, "format": 1, "rules": {"moonshot": True}}).rules == make_rules()


@pytest.mark.parametrize(
    ("fields", "number"),
    [
        ({"rules": {"deck": "flip", "scoring": "wins", "open_hands": "all"}, "abandoned": True}, 1),
        ({"rules": {"hand_size": 5}}, 2),
        ({"rules": {"stacking": "any"}}, 2),
        ({"head_starts": [1, 0]}, 2),
        ({"time_up": True}, 2),
        ({"rules": {"seven_zero": True}, "moves": [{"seat": 0, "at": 0, **move("red-7")}]}, 2),
    ],
)
def test_format_2_is_only_for_rounds_that_format_1_would_misread(fields, number):
    assert format_for(parse_record({**RECORD, **fields})) == number
