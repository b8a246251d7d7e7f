"""A party from its first guest to its winner, with no server."""

import pytest
from msgspec.structs import replace

from app.party import guests, heats, terms
from app.party.standings import points_for, standings
from app.party.state import Score
from app.room.people import knocks, seating, transfers
from app.room.people.tokens import key_of
from engine import Refused
from tests.party.evening import PartyEvening


def started(count, **chosen):
    return PartyEvening(count, **chosen).do(heats.start)


def test_tables_of_any_size_are_worth_the_same():
    assert [points_for(place, 5) for place in range(1, 6)] == [60, 45, 30, 15, 0]
    assert [points_for(place, 8) for place in range(1, 9)] == [60, 51, 42, 34, 25, 17, 8, 0]
    assert [points_for(place, 2) for place in (1, 2)] == [60, 0]


def test_heats_breaks_and_a_final_follow_each_other_and_the_finals_winner_wins():
    evening = started(9, table_size=3, heats=2, finalists=3)
    for heat in (1, 2):
        assert (evening.party.status, evening.party.heat) == ("heat", heat)
        assert evening.play_heat().wait(15).party.status == "break"
        best = [*evening.rows()]
        evening.wait(5)
    assert (evening.party.status, evening.seated()) == ("final", [best[:3]])
    evening.play_heat(key=lambda player: -best.index(player))
    assert (evening.party.status, evening.party.winners) == ("over", (best[2],))
    assert [*evening.rows()] == [*reversed(best[:3]), *best[3:]]
    assert sum(row.points for row in evening.rows().values()) == 2 * 3 * 90


def test_the_first_heat_is_drawn_by_the_seed():
    assert started(20, seed="a").seated() == started(20, seed="a").seated()
    assert len({frozenset(started(20, seed=seed).seated()[0]) for seed in "abc"}) == 3


def test_a_tie_is_broken_by_wins_then_leftover_then_a_draw_and_says_which():
    def scores(*heats):
        return tuple(Score(number, 1, *heat) for number, heat in enumerate(heats, 1))

    party = PartyEvening(7).party
    given = [
        (),
        scores((5, 0, 99)),
        scores((3, 30, 9), (3, 30, 9)),
        scores((3, 30, 9), (3, 30, 9)),
        scores((3, 30, 1), (3, 30, 1)),
        scores((1, 60, 0), (5, 0, 99)),
        scores((1, 60, 0), (4, 15, 99)),
    ]
    changed = [replace(guest, scores=own) for guest, own in zip(party.guests, given, strict=True)]
    drawn = [guest.id for guest in sorted(changed[2:4], key=lambda guest: guest.lot)]
    assert [(row.guest.id, row.tie) for row in standings(replace(party, guests=tuple(changed)))] == [
        ("p7", None),
        ("p6", "wins"),
        ("p5", "wins"),
        (drawn[0], "leftover"),
        (drawn[1], "draw"),
        ("p2", "played"),
        ("p1", "played"),
    ]
    ended = replace(party, guests=tuple(changed), final=("p7", "p6"))
    assert [row.tie for row in standings(ended)[:3]] == [None, "wins", "wins"]
    ended = replace(ended, final=("p5", "p6"))
    assert [row.tie for row in standings(ended)[:3]] == ["final", "final", None]


def test_a_table_deals_when_all_have_come_or_else_after_twenty_seconds():
    evening = started(6, table_size=3)
    (one, other), (full, short) = evening.seated(), evening.tables
    assert full.come(*one[:2]).room.status == "lobby"
    assert full.come(one[2]).room.status == "playing"
    assert short.come(*other[:2]).wait(19.9).room.status == "lobby"
    assert short.wait(0.1).room.status == "playing"
    assert [player.id for player in short.players if player.stand_in] == other[2:]
    assert not short.come(other[2])[other[2]].stand_in


def test_someone_who_never_comes_scores_nothing_even_if_their_stand_in_wins_and_is_left_out():
    evening = started(4)
    evening.tables[0].come("p1", "p2", "p3").wait(20).finish("p4", "p1", "p2")
    rows = evening.tend().rows()
    assert {player: row.points for player, row in rows.items()} == {"p1": 40, "p2": 20, "p3": 0, "p4": 0}
    assert rows["p4"].wins == 0
    assert sorted(evening.wait(20).seated()[0]) == ["p1", "p2", "p3"]
    assert "p4" in evening.ask("p4").play_heat().wait(20).seated()[0]


@pytest.mark.parametrize(("asks", "is_seated"), [("before", False), ("during", True), ("after", True)])
def test_a_drop_out_keeps_the_stand_ins_place_and_is_back_once_they_ask_after_going(asks, is_seated):
    evening = started(4)
    table = evening.tables[0].come("p1", "p2", "p3", "p4")
    if asks == "before":
        evening.ask("p2")
    table.wait(1).disconnect("p2").wait(1)
    if asks == "during":
        evening.ask("p2")
    table.finish("p1", "p2").disconnect("p3")  # going once the round is over is no fault
    assert evening.tend().rows()["p2"].points == 40
    if asks == "after":
        evening.ask("p2")
    assert sorted(evening.wait(20).seated()[0]) == ["p1", *["p2"] * is_seated, "p3", "p4"]


def test_a_latecomer_is_in_the_next_heat():
    evening = started(4)
    late = evening.join()
    assert late not in evening.seated()[0]
    assert late in evening.play_heat().wait(20).seated()[0]


def test_a_finalist_who_has_gone_gives_way_before_the_final_or_at_its_deal():
    evening = started(5, heats=1, finalists=2).play_heat()
    evening.change(lambda party: guests.leave(party, key_of("p1")))
    assert evening.wait(20).seated() == [["p2", "p3"]]
    final = evening.tables[0].come("p3").wait(20)
    assert evening.tend().seated() == [["p3", "p4"]]
    final.come("p4").finish("p4")
    assert evening.tend().party.winners == ("p4",)


def test_a_stand_in_for_someone_who_never_came_does_not_win_the_party():
    evening = started(4, heats=1).play_heat().wait(20)
    evening.tables[0].come("p2", "p3", "p4").wait(20).finish("p1", "p3")
    assert evening.tend().party.winners == ("p3",)


def test_a_table_that_nobody_comes_to_or_that_all_desert_holds_nobody_up():
    evening = started(6, table_size=3)
    (never, deserters), table = evening.seated(), evening.tables[1]
    table.come(*deserters).disconnect(*deserters)
    assert [table.done for table in evening.wait(20).party.tables] == [True, False]
    rows = evening.wait(30).rows()
    assert [sorted(rows[one].points for one in some) for some in (never, deserters)] == [[0] * 3, [0, 30, 60]]
    assert evening.wait(60).party.status == "break"
    evening.ask("p1").ask("p2")
    assert evening.wait(19).party.status == "break"  # for the others who are on their way back
    assert sorted(evening.wait(1).seated()[0]) == ["p1", "p2"]


def test_a_party_that_everyone_has_left_ends_by_itself():
    evening = started(4).wait(20).wait(600)
    assert (evening.party.status, evening.party.winners) == ("over", ())


def test_the_rounds_clock_ends_a_table_where_nobody_moves():
    evening = started(4)
    evening.tables[0].come(*evening.seated()[0]).wait(300)
    assert evening.tend().party.status == "break"


def test_a_removed_guest_loses_seat_and_standing_and_one_left_alone_wins():
    evening = started(4, table_size=3)
    ((stays, goes), (plays, thrown_out)), (waiting, playing) = evening.seated(), evening.tables
    waiting.come(stays)
    playing.come(plays, thrown_out)
    for player in (goes, thrown_out, thrown_out):
        evening.change(lambda party, player=player: guests.remove(party, player)).tend()
    assert (playing.member(thrown_out).key, playing[thrown_out].stand_in) == ("", True)
    waiting.wait(20)
    playing.finish(plays)
    assert {player: row.points for player, row in evening.tend().rows().items()} == {stays: 60, plays: 60}


def test_ending_in_the_first_heat_stops_the_tables_and_nobody_wins():
    evening = started(6, table_size=3)
    for players, table in zip(evening.seated(), evening.tables, strict=True):
        table.come(*players)
    evening.tables[0].finish(evening.seated()[0][0])
    assert {row.points for row in evening.tend().change(heats.end).tend().rows().values()} == {0}
    assert (evening.party.winners, evening.tables[1].room.status) == ((), "round_over")


@pytest.mark.parametrize(
    "command", ["start", "pause", "ready", "kick", "rules", "add_bot", "end_round", "delete_room", "sit_out"]
)
def test_nobody_can_hold_up_or_change_a_table(command):
    evening = started(4)
    table = evening.tables[0].come("p1", "p2", "p3", "p4")
    fields = {"ready": True, "player": "p2", "rules": {}, "sitting_out": True}
    assert {table.refusal(player, command, **fields) for player in evening.seated()[0]} == {"party_table"}
    assert table.finish("p1").refusal("p1", command, **fields) == "party_table"
    assert table.wait(600).room.round == 1


def test_a_reserved_seat_goes_to_nobody_else():
    table = started(4).tables[0]
    guest = table.member("p1")
    for take, code in (
        ((seating.join, "Stranger", "key"), "room_locked"),
        ((knocks.ask_for_seat, "p1", "a" * 64, ""), "party_table"),
        ((transfers.offer_seat, guest, guest, "key"), "party_table"),
    ):
        with pytest.raises(Refused) as refused:
            table.change(*take)
        assert refused.value.code == code


@pytest.mark.parametrize(
    ("rule", "value"),
    [("teams", 2), ("target_score", 500), ("scoring", "survivor"), ("scoring", "wins"), ("hand_size", 15)],
)
def test_rules_that_do_not_fit_a_party_are_refused_by_name(rule, value):
    with pytest.raises(Refused, match=rule):
        terms.party_rules({rule: value}, 5)
