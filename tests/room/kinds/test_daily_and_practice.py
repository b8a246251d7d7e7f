import pytest
from msgspec.structs import replace

from app.room.kinds import daily as daily_deal
from app.room.kinds import practice
from app.room.model.members import Feats
from app.room.people.tokens import key_of
from engine import Refused
from tests.engine.positions import SEED, table
from tests.engine.test_daily import WEEK, line_of
from tests.room.rooms import Evening


def daily(day, line):
    return Evening().change(daily_deal.set_up, "Amra", key_of("Amra"), day, line).connect("Amra")


def bare(moves):
    return [{field: move[field] for field in move.keys() - {"at", "by", "uno"}} for move in moves]


def follow(evening, name, line):
    evening.do(name, "start")
    for move in bare(line.moves):
        if move.pop("seat") == 0:
            evening.do(name, move.pop("type"), **move).wait(60)
    return evening.result.winners, evening.shown.turns, bare(evening.record()["moves"])


@pytest.mark.parametrize("day", WEEK)
def test_the_winning_line_wins_in_par_turns_at_each_try(day):
    line = line_of(day)
    evening = daily(day, line)
    for _ in range(2):
        assert follow(evening, "Amra", line) == (("p1",), line.par, bare(line.moves))


def test_nothing_changes_the_day_s_table_and_a_newcomer_gets_the_same_round():
    line = line_of(WEEK[3])
    evening = daily(WEEK[3], line)
    for kind, fields in {
        "rules": {"rules": {}},
        "kick": {"player": "p2"},
        "seat_order": {"players": ["p2", "p1", "p3"]},
        "set_player": {"player": "p1", "head_start": 2},
        "sit_out": {"sitting_out": True},
        "step_away": {},
        "stand_in": {"player": "p1"},
        "set_room": {"keep": True},
    }.items():
        assert evening.refusal("Amra", kind, **fields) == "fixed_table"
        assert kind not in evening.may("Amra") or kind == "set_room"
    with pytest.raises(Refused, match="full"):
        evening.join("Eero")
    evening.do("Amra", "leave").join("Eero").connect("Eero")
    assert follow(evening, "Eero", line) == (("p4",), line.par, bare(line.moves))


def test_practice_credits_nobody():
    game = replace(table(["red-1", "green-5"], top="red-9"), exposed=((1, 0),))
    branch = practice.Branch({"seed": SEED, "first": 0}, [], game, [None, None])
    evening = Evening().change(practice.set_up, "Amra", key_of("Amra"), branch)
    evening.connect("Amra").do("Amra", "catch", target=1).play("Amra", "red-1")
    assert evening.result.winners == ("p1",)
    assert {member.feats for member in evening.room.members} == {Feats()}
