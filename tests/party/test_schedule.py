"""A party that has been given its minutes."""

from random import Random

import pytest

from app.party import course, heats
from app.party.schedule import plan_of
from app.party.state import Plan
from engine import Refused
from tests.party.evening import PartyEvening


def timed(guests, minutes, table_size=None, heats=None, finalists=None):
    return PartyEvening(guests, table_size, heats, finalists, minutes=minutes)


@pytest.mark.parametrize(
    ("guests", "minutes", "plan"),
    [
        (4, 10, Plan(5, 1, 2)),
        (12, 20, Plan(5, 3, 4)),
        (28, 10, Plan(4, 2, 5)),  # one heat would leave a table's winner out of the final by lot
        (28, 45, Plan(5, 8, 5)),
        (200, 240, Plan(5, 10, 5)),
    ],
)
def test_the_rest_follows_from_the_minutes_and_from_how_many_have_come(guests, minutes, plan):
    assert plan_of(timed(guests, minutes).party) == plan


def test_the_old_choices_hold_as_far_as_the_minutes_allow():
    assert plan_of(timed(12, 20, table_size=3, heats=6, finalists=7).party) == Plan(3, 6, 7)
    assert plan_of(timed(12, 5, heats=10).party).heats == 2


def test_the_plan_is_settled_at_the_start():
    evening = timed(4, 10).change(lambda party: course.set_minutes(party, 20)).do(heats.start)
    for _ in range(30):
        evening.join()
    assert plan_of(evening.party) == Plan(5, 3, 2)
    with pytest.raises(Refused, match="settled at its start"):
        course.set_minutes(evening.party, 30)


@pytest.mark.parametrize("seed", range(24))
def test_it_ends_in_time_with_a_final_whatever_its_guests_do(seed):
    """They dawdle, come late or go, and the organiser pauses."""
    dice = Random(seed)
    minutes, paused_ms, statuses = dice.choice([1, 2, 3, 5, 10]), 0, set()
    evening = timed(dice.randint(4, 13), minutes, heats=dice.choice([None, 2, 10]))
    began = evening.now
    evening.do(heats.start)
    while evening.party.status != "over":
        statuses.add(evening.party.status)
        for players, table in zip(evening.seated(), evening.tables, strict=True):
            if (player := dice.choice(players)) in (one.id for one in table.room.members):
                act = table.disconnect if table[player].connected else table.connect
                if dice.random() < (0.02 if table[player].connected else 0.5):
                    act(player)
        if dice.random() < 0.01:
            evening.do(course.pause).let_pass(45).do(course.resume)
            paused_ms += 45_000
        for player in ("p1", "p2"):
            evening.say_here(player)
        evening.let_pass(1)
    assert evening.now - began - paused_ms <= minutes * 60_000
    assert ("final" in statuses, len(evening.party.winners)) == (True, 1)


def test_time_that_a_heat_saves_goes_to_those_that_follow():
    evening = timed(6, 15).do(heats.start)
    first = evening.party.stage_ends - evening.now
    evening.play_heat().wait(20)
    assert (first // 1000, (evening.party.stage_ends - evening.now) // 1000) == (285, 428)


def test_going_to_the_final_brings_the_end_forward():
    evening = timed(6, 20).do(heats.start).play_heat().change(course.go_to_final).wait(20)
    assert (evening.party.status, (evening.party.stage_ends - evening.now) // 1000) == ("final", 284)


def test_after_an_outage_heats_are_dropped_and_the_final_is_kept():
    evening = timed(6, 30).do(heats.start).play_heat().wait(28 * 60)
    assert (evening.party.status, plan_of(evening.party).heats) == ("final", 1)


def test_a_party_that_everyone_has_left_does_not_wait_past_its_bell():
    evening = timed(4, 5).do(heats.start)
    bell = evening.party.bell
    while evening.party.status != "over":
        evening.let_pass(1)
    assert (evening.now <= bell, evening.party.winners) == (True, ())
