"""Pausing a party, cutting it short and playing it again, with no server."""

import pytest
from msgspec.structs import replace

from app.party import course, guests, heats
from app.party.classroom_names import NAMES
from app.party.knocks import answer, ask_to_come_in
from app.party.state import Score
from app.party.views import Scene
from app.room.people.tokens import key_of
from app.room.play import clocks
from app.room.text import as_searched, clean_name
from app.web.assets import site
from engine import Refused
from tests.party.evening import PartyEvening


def at_their_tables(count=6, **chosen):
    evening = PartyEvening(count, table_size=3, **chosen).do(heats.start)
    for players, table in zip(evening.seated(), evening.tables, strict=True):
        table.come(*players)
    return evening


def refusal(evening, step):
    with pytest.raises(Refused) as refused:
        step(evening.party, evening.now)
    return refused.value.code


def marked(evening):
    return [row["player"] for row in evening.shown() if row["finalist"]]


def test_in_a_pause_nobody_moves_and_every_clock_keeps_what_it_had():
    evening = at_their_tables(minutes=20).let_pass(8)
    table = evening.tables[0]

    def left():
        times = table.room.playing.clocks
        return clocks.turn_left(times, table.now), clocks.round_left(times, table.now)

    before, to_the_bell = left(), evening.party.bell - evening.now
    evening.do(course.pause).let_pass(600).do(course.pause)
    assert [one.shown.paused for one in evening.tables] == ["organiser"] * 2
    assert table.refusal(table.room.on_turn.id, "draw") == "paused"
    assert table.refusal(table.room.on_turn.id, "resume") == "party_table"
    evening.do(course.resume).do(course.resume)
    assert (left(), evening.party.bell - evening.now, table.shown.paused) == (before, to_the_bell, None)


def test_phones_that_slept_through_a_pause_do_not_lose_their_round():
    evening = at_their_tables().do(course.pause)
    (table, _), (players, _) = evening.tables, evening.seated()
    table.disconnect(*players)
    evening.wait(600).do(course.resume).tend(deserted_seconds=600)
    assert table.room.status == "playing"
    assert evening.wait(30).party.tables[0].done


def test_a_table_does_not_deal_in_a_pause_and_then_waits_its_full_time():
    evening = PartyEvening(4).do(heats.start).let_pass(14).do(course.pause)
    table = evening.tables[0].come("p1", "p2", "p3")
    assert evening.let_pass(60).tables[0].room.status == "lobby"
    evening.do(course.resume).let_pass(19)
    assert table.room.status == "lobby"
    assert table.come("p4").room.status == "playing"


def test_a_break_stands_in_a_pause():
    evening = PartyEvening(6).do(heats.start).play_heat().wait(15).do(course.pause).wait(3600)
    assert (Scene(evening.party).outline["next_at"], refusal(evening, heats.end_break)) == (None, "paused")
    assert evening.do(course.resume).wait(4.9).party.status == "break"
    assert evening.wait(0.1).party.status == "heat"


def test_only_a_party_that_runs_can_be_paused():
    evening = PartyEvening(4)
    assert refusal(evening, course.pause) == "not_started"
    evening.do(heats.start).do(course.pause).change(heats.end).tend()
    assert (refusal(evening, course.pause), evening.tables[0].shown.paused) == ("party_over", None)


@pytest.mark.parametrize("is_in_the_break", [False, True])
def test_the_final_follows_the_next_or_the_running_break(is_in_the_break):
    evening = PartyEvening(8, heats=5, finalists=2).do(heats.start)
    if is_in_the_break:
        assert marked(evening.play_heat()) == []
    evening.change(course.go_to_final).change(course.go_to_final)
    if not is_in_the_break:
        assert marked(evening) == []
        evening.play_heat()
    best = marked(evening)
    assert (len(best), evening.wait(20).party.status, marked(evening)) == (2, "final", best)
    evening.tables[0].come(*best).finish(best[1])
    assert (marked(evening.tend()), evening.party.early) == (best[::-1], False)


def test_an_unfinished_heat_counts_for_nobody_and_equals_share_the_win():
    evening = PartyEvening(6, table_size=3).do(heats.start).play_heat()
    after_one = {player: row.points for player, row in evening.rows().items()}
    leaders = [player for player, points in after_one.items() if points == 60]
    evening.wait(20)
    second = next(one for one in evening.seated()[0] if after_one[one] == 30)
    evening.tables[0].come(*evening.seated()[0]).finish(second)
    assert evening.tend().rows()[second].points == 90
    foretold = Scene(evening.party).would_win
    rows = evening.change(heats.end).tend().rows()
    assert {player: row.points for player, row in rows.items()} == after_one
    assert (evening.party.early, evening.party.winners, sorted(foretold)) == (True, foretold, sorted(leaders))
    assert [(row.place, row.tie) for row in rows.values()] == [(at, None) for at in (1, 1, 3, 3, 5, 5)]


def test_an_early_end_still_parts_those_whom_more_than_a_lot_parts():
    party = PartyEvening(4).do(heats.start).party
    scores = [Score(1, 1, 1, 60, 7), Score(1, 2, 1, 60, 0), Score(1, 1, 2, 0, 9), Score(1, 2, 2, 0, 9)]
    scored = tuple(replace(guest, scores=(one,)) for guest, one in zip(party.guests, scores, strict=True))
    assert heats.end(replace(party, status="break", guests=scored)).winners == ("p2",)


def test_played_again_it_has_its_guests_no_points_and_new_tables():
    evening = PartyEvening(6, heats=3, minutes=20).do(heats.start)
    first = {table.code for table in evening.party.tables}
    assert refusal(evening, lambda party, now: course.again(party)) == "party_started"
    evening.change(course.go_to_final).play_heat().change(lambda party: guests.remove(party, "p6"))
    over = evening.change(heats.end).party
    assert first <= {*course.again(over).backlog.codes}
    party = evening.change(course.again).change(course.again).party
    assert (party.code, party.status, party.winners, party.early) == (over.code, "gathering", (), False)
    assert [(one.key, one.scores) for one in party.guests] == [(one.key, ()) for one in over.guests]
    assert [(one.id, one.scores) for one in party.removed] == [("p6", ())]
    party = evening.wait(3600).do(heats.start).party
    assert (Scene(party).outline["heats"], party.bell - evening.now) == (3, 20 * 60_000)
    assert first.isdisjoint(table.code for table in party.tables)


def test_a_relaxed_guest_has_no_turn_clock_at_this_table_or_the_next():
    evening = at_their_tables()
    table = evening.tables[0]
    player = table.room.on_turn.id
    evening.change(lambda party: guests.ask_relaxed(party, key_of(player)))
    assert table.deadline
    evening.change(lambda party: guests.set_relaxed(party, player, True))
    assert (table.deadline, evening.rows()[player].guest.asks_relaxed) == (None, False)
    evening.play_heat().wait(20)
    assert [one.id for table in evening.tables for one in table.room.members if one.options.relaxed] == [
        player
    ]


@pytest.mark.parametrize("language", site().languages)
def test_every_language_has_forty_names_that_cannot_be_mistaken_for_each_other(language):
    names = NAMES[language].split()
    assert (len({as_searched(name) for name in names}), [*map(clean_name, names)]) == (40, names)


def test_a_classroom_shows_nothing_that_a_pupil_typed_and_locks_at_its_start():
    evening = PartyEvening(45, classroom="fi")
    assert not evening.party.door.locked
    evening.do(heats.start)
    assert refusal(evening, lambda party, now: guests.join(party, "Rude", "late", now)) == "party_locked"
    for key in map(key_of, ("late", "later", "late")):
        evening.change(lambda party, key=key: ask_to_come_in(party, "Rude", key, "school", evening.now))
    asked = [knock.name for knock in evening.party.door.knocks]
    evening.change(lambda party: answer(party, party.door.knocks[1].number, True, None, evening.now, ()))
    names = [guest.name for guest in evening.party.guests]
    assert (names[-1], len({*names, *asked})) == (asked[1], 47)
    assert {name.removesuffix(" 2") for name in (*names, *asked)} == {*NAMES["fi"].split()}


def test_the_name_of_a_pupil_who_was_renamed_is_not_given_again():
    evening = PartyEvening(1, classroom="en")
    first = evening.party.guests[0].name
    evening.change(lambda party: guests.rename(party, "p1", "Maya")).join()
    assert evening.party.guests[1].name != first


def test_a_classroom_has_no_chat_and_no_throwing():
    evening = PartyEvening(4, classroom="en").do(heats.start)
    table = evening.tables[0].come("p1", "p2", "p3", "p4")
    assert table.refusal("p1", "chat", text="Rude") == "party_table"
    assert table.refusal("p1", "react", reaction="tomato", to="p2") == "party_table"
    assert {"chat", "react", "ask_relaxed"} & {*table.may("p1")} == {"ask_relaxed"}
