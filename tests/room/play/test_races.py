"""A race goes to the quicker hand, and what a screen offers counts."""

from itertools import permutations
from random import Random

import pytest

from app.room.play import autoplay
from engine import legal, outcome, parse_record
from engine.core.views import open_hands
from tests.engine.positions import hand_sizes
from tests.room.lines import Lines

LAGS = (0, 150, 400, 1000)
PAIRS = [*permutations(LAGS, 2)]
FORGETS = ["red-1 red-2", "red-3 blue-4 blue-5", "green-5 green-6"]
TWINS = ["red-7 blue-1 blue-2", "red-9 blue-3 blue-4", "red-9 blue-5 blue-6"]


def exposed(amra=0, eero=0, zoe=0, hands=FORGETS, **rules):
    """Amra has just gone down to one card without the call."""
    evening = Lines({"Amra": amra, "Eero": eero, "Zoe": zoe}, **rules).deal(hands)
    assert evening.tap("Amra", hands[0].split()[0]).settle() == {"Amra": None}
    return evening


def jumping(amra=0, eero=0, zoe=0, hands=TWINS):
    return Lines({"Amra": amra, "Eero": eero, "Zoe": zoe}, jump_in=True).deal(hands)


@pytest.mark.parametrize(("quick", "slow"), PAIRS)
def test_of_two_catches_the_quicker_wins_and_the_other_has_lost_a_race(quick, slow):
    evening = exposed(eero=quick, zoe=slow).tap("Zoe", "catch >0", 310).tap("Eero", "catch >0", 300)
    assert evening.settle() == {"Eero": None, "Zoe": "lost_race"}


@pytest.mark.parametrize(("caller", "catcher"), PAIRS)
@pytest.mark.parametrize(("took", "loser"), [(290, "Eero"), (310, "Amra")])
def test_uno_is_timed_from_the_card_and_a_catch_from_the_sight_of_it(caller, catcher, took, loser):
    evening = exposed(amra=caller, eero=catcher).tap("Eero", "catch >0", 300)
    answers = evening.tap("Amra", "uno", took - caller, took=took).settle()
    assert answers == {"Amra": None, "Eero": None, loser: "lost_race"}


@pytest.mark.parametrize("lag", LAGS)
@pytest.mark.parametrize(("after", "refusal"), [(3999, None), (4000, "missed_catch")])
def test_everyone_has_the_four_seconds_of_their_own_screen(lag, after, refusal):
    evening = exposed(eero=lag, zoe=1000).tap("Eero", "catch >0", after)
    assert evening.settle() == {"Eero": refusal}


def test_uno_counts_for_as_long_as_its_countdown_shows():
    assert exposed(amra=800).tap("Amra", "uno", 3900, took=4700).settle() == {"Amra": None}


def test_a_catch_that_was_in_time_outlasts_a_move_made_while_it_was_on_its_way():
    evening = exposed(zoe=800).tap("Zoe", "catch >0", 3700).tap("Eero", "red-3", 4100)
    assert evening.settle() == {"Eero": None, "Zoe": None}
    assert [one["at"] for one in evening.record()["moves"]] == [0, 3999, 3999]


def test_a_window_that_opens_while_another_closes_is_whole():
    evening = exposed(zoe=800, hands=["red-1 red-2", "red-3 red-4", "green-5"])
    evening.tap("Eero", "red-3", 4100).settle()
    assert evening.room.game.exposed[-1] == (1, evening.now)


def test_the_last_card_does_not_outrun_a_quicker_catch():
    evening = Lines({"Amra": 0, "Eero": 800}).deal(["red-skip red-2", "blue-1"]).play("Amra", "red-skip")
    evening.tap("Amra", "red-2", 500).tap("Eero", "catch >0", 300).settle()
    assert (evening.room.status, hand_sizes(evening.room.game)) == ("playing", [2, 1])


@pytest.mark.parametrize(("quick", "slow"), PAIRS)
def test_a_jump_in_beats_a_slower_next_player_and_a_slower_jump_in(quick, slow):
    evening = jumping(amra=slow, eero=slow, zoe=quick).tap("Amra", "red-7", 310).tap("Eero", "red-9", 310)
    assert evening.tap("Zoe", "red-9", 300).settle() == {
        "Amra": "lost_race",
        "Eero": "lost_race",
        "Zoe": None,
    }


@pytest.mark.parametrize(("quick", "slow"), PAIRS)
def test_a_lost_jump_in_is_not_played_although_it_fits_and_the_turn_has_come(quick, slow):
    evening = jumping(amra=quick, eero=slow).tap("Eero", "red-9", 310).tap("Amra", "red-7", 300)
    assert evening.settle() == {"Amra": None, "Eero": "lost_race"}
    assert evening.tap("Eero", "red-9").settle() == {"Eero": None}


def test_a_call_in_between_costs_nobody_their_move():
    evening = exposed(eero=800, jump_in=True).tap("Eero", "red-3", 900).tap("Zoe", "catch >0", 50)
    assert evening.settle() == {"Eero": None, "Zoe": None}


@pytest.mark.parametrize("lag", LAGS)
@pytest.mark.parametrize("rules", [{}, {"jump_in": True}, {"turn_seconds": 0, "round_minutes": 5}])
def test_everyone_has_the_whole_turn_and_the_whole_round(lag, rules):
    evening = Lines({"Amra": lag, "Eero": 1000}, **rules).deal(TWINS[:2])
    last_moment = 299_999 if "round_minutes" in rules else 44_999
    assert evening.tap("Amra", "red-7", last_moment).settle() == {"Amra": None}
    assert evening.told("timed_out") == []


def test_a_turn_ends_once_its_lag_has_passed_too_and_a_reconnect_in_that_time_renews_nothing():
    evening = Lines({"Amra": 800, "Eero": 0}).deal(TWINS[:2]).wait(45.5).connect("Amra")
    assert (evening.wait(0.299).moves, len(evening.wait(0.001).told("timed_out"))) == (0, 1)


def test_a_client_is_believed_no_further_than_its_measured_lag():
    for lie, winner in [(390, "Eero"), (410, "Zoe")]:
        evening = exposed(amra=800, eero=100).tap("Zoe", "catch >0", 300).tap("Eero", "catch >0", 0, trip=lie)
        assert evening.settle()[winner] is None
    assert exposed(eero=100).tap("Eero", "catch >0", 0, trip=4100).settle() == {"Eero": "missed_catch"}


def test_a_client_that_reports_nothing_is_timed_by_its_arrival_and_pays_for_a_miss():
    evening = exposed().tap("Zoe", "catch >0", 500).tap("Eero", "catch >0", 300, trip=400, at=None, seen=None)
    assert evening.settle() == {"Zoe": None, "Eero": "missed_catch"}


def test_a_guess_cannot_pass_for_a_lost_race():
    evening = exposed().play("Amra", "uno").wait(2)
    assert evening.tap("Eero", "catch >0", seen=1).settle() == {"Eero": "missed_catch"}


def test_where_all_are_near_nothing_waits():
    assert exposed(80, 80, 80).delay_of("Eero", "catch >0") == 0
    assert jumping(0, 80, 80).delay_of("Amra", "red-7") == 0


def test_beside_a_far_player_only_a_race_waits():
    assert exposed(zoe=800).delay_of("Eero", "red-3") == 0
    assert exposed(zoe=800).delay_of("Eero", "catch >0") == 800
    assert exposed(zoe=800).disconnect("Zoe").delay_of("Eero", "catch >0") == 0


def test_a_wait_is_the_same_whoever_holds_the_twin_and_changes_nothing():
    no_twins = [TWINS[0], "blue-3", "blue-5"]
    assert [jumping(zoe=800, hands=hands).delay_of("Amra", "red-7") for hands in (TWINS, no_twins)] == [
        800
    ] * 2
    before = (evening := jumping(zoe=800).tap("Eero", "red-9")).room
    evening.step()
    assert (evening.room, evening.is_quiet) == (before, False)


@pytest.mark.parametrize("rest", ["red-2", "blue-2"])
def test_a_challenge_waits_whether_or_not_it_was_a_bluff(rest):
    evening = Lines({"Amra": 0, "Eero": 0, "Zoe": 800}, challenge=True)
    evening.deal([f"wild-draw4 {rest}", *FORGETS[1:]]).play("Amra", "wild-draw4 green")
    assert evening.delay_of("Eero", "challenge") == 800


def test_a_bot_has_no_head_start_on_a_far_player(monkeypatch):
    monkeypatch.setattr(autoplay, "reaction_ms", lambda *about: 3600)
    for took, counts in [(3590, [1, 4]), (3610, [3, 4])]:
        evening = Lines({"Amra": 800}, turn_seconds=0).do("Amra", "add_bot")
        evening.deal(["red-1 red-2", "blue-3 blue-4 blue-5"]).tap("Amra", "red-1").settle()
        evening.tap("Amra", "uno", took - 800, took=took).settle()
        assert hand_sizes(evening.room.game) == counts


@pytest.mark.parametrize(("turn", "bots_card"), [(0, "red-9"), (1, "red-3")])
def test_nor_has_a_bot_that_jumps_in_or_is_on_turn(monkeypatch, turn, bots_card):
    monkeypatch.setattr(autoplay, "reaction_ms", lambda *about: 2000)
    monkeypatch.setattr(autoplay, "_thinking_ms", lambda *about: 1000)
    for after, refusal in [(990, None), (1010, "lost_race")]:
        evening = Lines({"Amra": 800}, jump_in=True).do("Amra", "add_bot")
        evening.deal(["red-9 blue-1 blue-2", f"{bots_card} blue-4 blue-5"], turn=turn)
        assert evening.tap("Amra", "red-9", after).settle() == {"Amra": refusal}


def test_a_poor_line_is_marked_while_it_is_connected():
    evening = Lines({"Amra": 150, "Eero": 400})
    assert [player.poor_line for player in evening.players] == [False, True]
    assert not evening.disconnect("Eero")["Eero"].poor_line


@pytest.mark.parametrize("seed", range(12))
def test_in_any_round_an_offered_catch_is_no_miss_and_the_record_replays_to_what_was_shown(seed):
    rng, names = Random(seed), ("Amra", "Eero", "Zoe")
    rules = {"jump_in": seed % 2 == 0, "hand_size": 3, "catch_seconds": 2, "turn_seconds": 5, "seats": 4}
    evening = Lines({name: rng.choice(LAGS) for name in names}, **rules).do("Amra", "add_bot").deal()
    while evening.room.playing and evening.moves < 150:
        game = evening.room.game
        for seat, name in enumerate(names):
            if (offered := legal(game, seat, evening.now)) and rng.random() < 0.5:
                move = rng.choice(offered)
                closes = dict(game.exposed).get(move.get("target", seat), evening.now) + 2000 - evening.now
                evening.tap(name, move, max(0, closes - rng.choice([1, 300, 1500])))
        evening.wait(0.3) if evening.is_quiet else evening.step()
        while not evening.is_quiet and evening.room.game == game:
            evening.step()
    evening.refusal("Amra", "end_round")
    end = outcome(parse_record(evening.record()))
    assert (end["refused"], end["hands"]) == ([], open_hands(evening.room.game))
    assert "missed_catch" not in [refusal for _, refusal, _ in evening.answers]
