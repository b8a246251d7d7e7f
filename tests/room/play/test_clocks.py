from random import Random

import pytest

from app.room.play import autoplay, rounds
from bench.rigging import with_phase
from engine import outcome, parse_record
from tests.engine.positions import hand_sizes
from tests.engine.random_games import random_rules
from tests.room.rooms import Evening


def test_the_clock_draws_and_passes_and_never_plays_a_card_by_choice():
    evening = Evening("Amra", "Eero").deal(["red-1", "green-5"], draw="red-draw2")
    assert evening.wait(44.999).room.game.turn == 0
    game = evening.wait(0.001).room.game
    assert (game.turn, hand_sizes(game), evening.deadline) == (1, [2, 1], evening.now + 45_000)


def test_the_clock_takes_a_pending_penalty():
    evening = Evening("Amra", "Eero", stacking="all").deal(["red-draw2 red-1 red-2", "blue-draw2"])
    assert hand_sizes(evening.play("Amra", "red-draw2").wait(45).room.game) == [2, 3]


def test_the_clock_names_the_longest_colour():
    evening = Evening("Amra", "Eero", deck="flip")
    hands = ["red-flip/teal-1 red-1/pink-1 red-2/pink-2 red-3/teal-3", "red-4/teal-4"]
    evening.deal(hands, top="red-9/wild", draw="red-5/teal-5")
    assert evening.play("Amra", "red-flip").wait(45).room.game.color == "pink"


def test_when_it_must_play_the_clock_plays_the_mildest_card_and_calls_uno():
    game = Evening("Amra", "Eero", must_play=True).deal(["red-draw2 red-1", "green-5"]).wait(45).room.game
    assert (game.hands[0], game.exposed) == (("red-draw2",), ())


def test_a_card_drawn_in_the_last_second_can_still_be_played():
    evening = Evening("Amra", "Eero").deal(["blue-1", "green-5"], draw="red-1").wait(44).play("Amra", "draw")
    assert evening.wait(4.9).room.game.phase == "drawn"


def test_after_two_timeouts_in_a_row_a_stand_in_plays_until_the_player_is_back():
    evening = Evening("Amra", "Eero").deal(["blue-1 blue-2", "green-5"]).wait(45).play("Eero", "draw")
    assert not evening["Amra"].stand_in
    assert evening.wait(45)["Amra"].stand_in
    assert evening.play("Eero", "draw").wait(2).record()["moves"][-1]["by"] == "stand_in"
    assert not evening.do("Amra", "back")["Amra"].stand_in


def test_a_move_in_between_starts_the_count_of_timeouts_again():
    evening = Evening("Amra", "Eero").deal(["blue-1 blue-2", "green-5"]).wait(45)
    evening.play("Eero", "draw").play("Amra", "draw").play("Eero", "draw").wait(45)
    assert not evening["Amra"].stand_in


def test_after_thirty_seconds_away_a_stand_in_plays_even_with_no_clock():
    evening = Evening("Amra", "Eero", turn_seconds=0).deal().disconnect("Amra")
    assert (evening.wait(29.9).moves, evening.wait(0.2).moves) == (0, 1)
    assert not evening.connect("Amra")["Amra"].stand_in


def test_with_nobody_connected_the_game_waits_and_resumes_with_a_fresh_clock():
    evening = (
        Evening("Amra", "Eero").do("Amra", "add_bot").deal().wait(40).disconnect("Amra", "Eero").wait(9999)
    )
    evening.connect("Eero")
    assert (evening.moves, evening.deadline) == (0, evening.now + 45_000)
    assert not evening.wait(29)["Amra"].stand_in


def test_reconnecting_buys_no_time():
    evening = Evening("Amra", "Eero").deal().wait(40).disconnect("Amra").connect("Amra")
    assert evening.deadline == evening.now + 5000


@pytest.mark.parametrize("seed", range(48))
def test_a_table_that_nobody_touches_finishes_and_its_record_replays(seed):
    evening = Evening("Amra", "Eero", turn_seconds=5, **random_rules(Random(seed), 2 + seed % 4))
    for level in ["easy", "normal", "hard"][: seed % 4]:
        evening.do("Amra", "add_bot", level=level)
    game = evening.deal().wait(20_000).room.game
    end = outcome(parse_record(evening.record()))
    assert game.phase == "over"
    assert (end["refused"], end["hands"], end["points"]) == (
        [],
        [list(hand) for hand in game.hands],
        game.points,
    )


def test_a_round_ends_with_no_winner_at_the_move_limit(monkeypatch):
    monkeypatch.setattr(rounds, "MAX_ROUND_MOVES", 3)
    evening = Evening("Amra", "Eero").deal().wait(1000)
    assert (evening.room.status, evening.room.game.winner, len(evening.record()["moves"])) == (
        "round_over",
        None,
        3,
    )
    assert outcome(parse_record(evening.record()))["phase"] == "over"


def catches_of(level):
    """For each of many missed calls, how long the bot took to catch it."""
    for delay in range(200):
        evening = Evening("Amra").do("Amra", "add_bot", level=level).deal(["red-skip red-2", "green-5"])
        evening.wait(delay / 10).play("Amra", "red-skip").wait(4)
        moves = evening.record()["moves"]
        yield from (move["at"] - moves[0]["at"] for move in moves if move["type"] == "catch")


def test_bots_catch_only_after_a_fair_delay_and_more_often_by_level():
    easy, normal, hard = (list(catches_of(level)) for level in ("easy", "normal", "hard"))
    assert 0 < len(easy) < len(normal) < len(hard) < 200
    assert min(easy) > min(normal) > min(hard) >= 1400


def forgets(level):
    evening = Evening("Amra").do("Amra", "add_bot", level=level).deal(["green-5", "red-1 red-2"], turn=1)
    for moves in range(300):
        turn = evening.fork()
        turn.room = with_phase(turn.room, moves=moves)
        turn.change(autoplay.play_for, turn.member("Pip"), {"type": "play", "card": "red-1"})
        yield bool(turn.room.game.exposed)


def test_bots_forget_uno_less_often_by_level():
    assert 150 > sum(forgets("easy")) > sum(forgets("normal")) > sum(forgets("hard")) > 0


def test_a_bot_takes_a_human_moment():
    evening = (
        Evening("Amra").do("Amra", "add_bot").deal(["red-1 red-2 red-3", "red-4 red-5"]).play("Amra", "red-1")
    )
    assert (evening.wait(0.89).moves, evening.wait(0.82).moves) == (1, 2)


def test_one_person_cannot_hold_a_table_by_pausing():
    evening = Evening("Amra", "Eero").deal()
    for resumer in ("Amra", "Eero", "Amra"):
        evening.do("Eero", "pause").do("Eero", "pause").do(resumer, "resume")
    assert ("pause" in evening.may("Eero"), evening.refusal("Eero", "pause")) == (False, "too_many_pauses")
    evening.do("Amra", "pause").do("Amra", "resume").do("Amra", "end_round")
    assert evening.refusal("Eero", "pause") == "too_many_pauses"
    assert evening.deal().do("Eero", "pause").shown.paused == "p2"


def test_someone_outside_the_round_uses_up_nobody_s_pauses():
    evening = Evening("Amra", "Eero").deal().join("Late").connect("Late")
    for _ in range(5):
        evening.do("Amra", "pause").do("Late", "resume")
    assert "pause" in evening.may("Amra")


def test_someone_alone_with_bots_pauses_as_often_as_they_like():
    evening = Evening("Amra").do("Amra", "add_bot").deal()
    for _ in range(10):
        assert evening.do("Amra", "resume").do("Amra", "pause").shown.paused == "p1"
