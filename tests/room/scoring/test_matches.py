import pytest

from app.room.play import dealing, records
from app.room.scoring import matches
from app.room.views.room import room_view
from tests.room.rooms import Evening


def test_a_target_set_after_one_round_games_rewrites_nothing_and_starts_a_new_game():
    evening = Evening("Amra", "Eero").win("Amra").win("Eero", "red-9")
    before = evening.history()
    room = room_view(evening.do("Amra", "rules", rules={"target_score": 500}).room)
    assert (room["match"]["number"], room["match"]["winners"], room["terms"]["target"], evening.scores()) == (
        2,
        ("p2",),
        0,
        [50, 9],
    )
    assert (room["next"]["new_match"], room["next"]["keeps_totals"], evening.history()) == (
        True,
        False,
        before,
    )
    assert (evening.deal().scores(), evening.room.match.terms.number) == ([0, 0], 3)


def test_a_target_below_a_total_starts_a_new_game_and_can_be_taken_back():
    evening = Evening("Amra", "Eero", target_score=500).win("Amra").win("Amra")
    assert room_view(evening.do("Amra", "rules", rules={"target_score": 100}).room)["next"]["new_match"]
    evening.do("Amra", "rules", rules={"target_score": 150}).win("Eero")
    assert (evening.room.match.terms.number, evening.room.match.terms.winners, evening.scores()) == (
        1,
        (),
        [100, 50],
    )
    assert (evening.win("Amra").room.match.terms.winners, evening["Amra"].wins) == (("p1",), 1)


def test_a_new_scoring_starts_a_new_game_and_the_unfinished_one_has_no_winner():
    evening = Evening("Amra", "Eero", target_score=500).win("Amra")
    evening.do("Amra", "rules", rules={"scoring": "wins"}).win("Eero")
    games = [
        (one["number"], one["winners"], one["rounds"][-1]["scores"]) for one in evening.history()["matches"]
    ]
    assert games == [(2, (), {"p1": 0, "p2": 1}), (1, (), {"p1": 50, "p2": 0})]


def test_the_lowest_total_wins_a_tie_is_shared_and_a_latecomer_gets_no_lead():
    evening = Evening("Amra", "Eero", "Zoe", scoring="lowest", target_score=100).win("Amra")
    evening.join("Ali").connect("Ali").win("Eero")
    assert (evening.scores(), evening.room.match.terms.winners) == ([50, 50, 100, 100], ("p1", "p2"))


def test_survivors_drop_the_last_place_each_round_and_a_newcomer_waits():
    evening = Evening("Amra", "Eero", "Zoe", scoring="survivor").win("Amra")
    evening.join("Ali").connect("Ali").win("Eero")
    assert ([player.seat for player in evening.players], evening.room.match.terms.winners) == (
        [0, 1, None, None],
        ("p2",),
    )
    assert len(evening.deal().room.game.hands) == 4


def test_partners_win_a_game_together():
    evening = Evening("Amra", "Eero", "Zoe", "Ali", teams=2).win("Ali")
    assert (
        evening.room.match.terms.winners,
        [player["team"] for player in room_view(evening.room)["players"]],
    ) == (("p2", "p4"), [0, 1, 0, 1])


def test_an_ended_round_scores_nothing_and_a_new_match_starts_the_totals_again():
    evening = Evening("Amra", "Eero", target_score=500).win("Amra").deal()
    assert evening.refusal("Amra", "new_match") == "round_running"
    assert (evening.do("Amra", "end_round").scores(), evening.record()["abandoned"]) == ([50, 0], True)
    evening.do("Amra", "new_match").do("Amra", "new_match")
    assert (evening.scores(), evening.room.match.terms.number, evening.refusal("Amra", "end_round")) == (
        [0, 0],
        2,
        "round_over",
    )


def test_the_hall_of_fame_counts_rounds_streaks_and_catches():
    evening = Evening("Amra", "Eero").win("Amra").win("Amra", "red-9").win("Eero")
    evening.deal(["red-1 red-2", "green-5"]).play("Amra", "red-1").play("Eero", "catch >0")
    amra, eero = evening.history()["people"]
    feats = {
        "rounds": 3,
        "rounds_won": 2,
        "streak": 0,
        "best_streak": 2,
        "biggest_round": 50,
        "catches": 0,
        "caught": 1,
    }
    assert (amra["wins"], amra["feats"], eero["feats"]["catches"]) == (2, feats, 1)


def test_a_standing_table_never_runs_out_of_rounds_and_its_history_comes_in_pages(monkeypatch):
    monkeypatch.setattr(dealing, "MAX_ROUNDS", 2)
    monkeypatch.setattr(matches, "HISTORY_ROUNDS", 120)
    evening = Evening("Amra", "Eero").win("Amra").win("Amra")
    assert evening.refusal("Amra", "start") == "too_many_rounds"
    evening.do("Amra", "set_room", keep=True)
    for _ in range(128):
        evening.win("Amra")
    first = evening.history()
    assert (len(first["matches"]), len(evening.history(first["next"])["matches"])) == (100, 20)
    room = evening.deal().room
    assert [number for number in (30, 31, 130, 131) if records.has_replay(room, number)] == [31, 130]


@pytest.mark.parametrize("pause", [0, 500])
def test_a_rounds_clock_counts_only_while_people_can_play(pause):
    evening = Evening("Amra", "Eero", round_minutes=1, turn_seconds=0).deal(["red-5", "red-2"]).wait(20)
    evening.do("Eero", "pause").wait(pause).do("Amra", "resume").wait(20)
    evening.disconnect("Amra", "Eero").wait(pause).connect("Amra").connect("Eero")
    assert (evening.wait(19.9).room.status, evening.wait(0.2).room.game.winner) == ("playing", 1)
    assert (evening.record()["time_up"], evening.record()["format"]) == (True, 2)
