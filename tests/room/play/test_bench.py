"""More people than seats."""

from collections import Counter

import pytest

from engine import Refused
from tests.room.rooms import Evening


def family(size, **rules):
    evening = Evening(*(f"N{number}" for number in range(6)), **rules)
    for number in range(6, size):
        evening.ask(f"N{number}").answer("N0").connect(f"N{number}")
    return evening


def benched(evening):
    return [player.name for player in evening.players if player.bench]


def play_game(evening):
    """Returns who was dealt in."""
    return evening.win(evening.room.member(evening.shown.next["players"][0]).name, "blue-1").record()[
        "players"
    ]


@pytest.mark.parametrize(
    ("size", "rules", "seats"),
    [
        (7, {}, 7),
        (12, {}, 10),
        (7, {"teams": 2}, 6),
        (8, {"teams": 2}, 8),
        (12, {"teams": 3}, 9),
        (9, {"hand_size": 10}, 7),
    ],
)
def test_letting_someone_in_adds_a_seat_while_a_deal_stays_possible(size, rules, seats):
    evening = family(size, **rules)
    assert (evening.room.rules.seats, len(benched(evening)), len(play_game(evening))) == (
        seats,
        size - seats,
        seats,
    )
    with pytest.raises(Refused, match="full"):
        evening.join("Unasked")


def test_a_seat_that_is_added_in_mid_round_is_dealt_in_next():
    evening = family(6).deal().ask("Late").answer("N0").connect("Late")
    assert (benched(evening), evening.room.game.rules.seats) == ([], 6)
    assert evening.do("N0", "end_round").deal()["Late"].seat == 6


def test_the_seats_follow_a_change_of_rules():
    evening = family(7, teams=2)
    assert len(play_game(evening.do("N0", "rules", rules={"stacking": "same"}))) == 7
    assert len(play_game(family(12).do("N0", "rules", rules={"seats": 10, "teams": 3}))) == 9


def test_a_bot_adds_a_seat_only_if_asked_to_and_never_past_ten():
    assert family(6).refusal("N0", "add_bot") == "room_full"
    assert family(6).do("N0", "add_bot", add_seat=True).room.rules.seats == 7
    assert family(10).refusal("N0", "add_bot", add_seat=True) == "room_full"


@pytest.mark.parametrize("size", [11, 12, 17, 40])
def test_everyone_plays_as_often_as_anyone_else(size):
    evening, games = family(size), Counter({f"N{number}": 0 for number in range(size)})
    for _ in range(size):
        games.update(play_game(evening))
        assert max(games.values()) - min(games.values()) <= 1


def test_the_forty_first_is_refused_at_once():
    with pytest.raises(Refused, match="40"):
        family(40).ask("One more")


def test_a_game_keeps_its_players_and_the_next_takes_those_who_waited():
    evening = family(12, target_score=500)
    first = play_game(evening)
    assert (play_game(evening.disconnect("N3")), benched(evening)) == (first, ["N10", "N11"])
    assert {"N10", "N11"} <= {*play_game(evening.do("N0", "new_match"))}


def test_someone_who_is_away_waits_without_losing_their_place():
    evening = family(12)
    play_game(evening)
    assert "N11" not in play_game(evening.disconnect("N11"))
    assert "N11" in play_game(evening.connect("N11"))


def test_an_idle_bench_holds_up_no_deal():
    evening = family(30)
    for number in range(5):
        evening.do(f"N{number}", "ready", ready=True)
    assert evening.wait(6).room.round == 1


def test_the_bench_talks_but_does_not_pause():
    evening = family(11).deal().do("N10", "chat", text="go on").do("N10", "react", reaction="wow")
    assert ("pause" in evening.may("N10"), evening.refusal("N10", "pause")) == (False, "not_dealt_in")
