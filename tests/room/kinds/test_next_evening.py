"""Which evenings are one entry in a calendar."""

import pytest

from app.room.kinds.next_evening import entry_of
from app.room.model.kinds import StandingTable
from tests.room.rooms import Evening

HOUR, DAY = 3600, 86_400


@pytest.fixture
def table():
    return Evening("Amra", "Eero").win("Amra").do("Amra", "set_room", keep=True)


def plan(table, seconds_ahead):
    table.do("Amra", "set_room", next_evening=table.now + seconds_ahead * 1000)
    entry = entry_of(table.room)
    assert entry.begins == table.room.next_evening
    return entry.id, entry.revision


def let_pass(table, seconds):
    table.now += seconds * 1000


def test_an_evening_keeps_its_entry_when_it_is_moved_or_called_off_and_set_again(table):
    first, revision = plan(table, DAY)
    let_pass(table, HOUR)
    assert (revision, plan(table, 9 * DAY), plan(table, HOUR)) == (0, (first, 1), (first, 2))
    table.do("Amra", "set_room", next_evening=0)
    assert entry_of(table.room) is None
    assert plan(table, DAY) == (first, 3)


def test_an_evening_that_has_begun_can_be_put_back_an_hour_but_next_week_s_is_another(table):
    first, _ = plan(table, DAY)
    let_pass(table, DAY + 600)
    assert plan(table, HOUR) == (first, 1)
    let_pass(table, 2 * HOUR)
    second, revision = plan(table, 7 * DAY)
    assert (second != first, revision) == (True, 0)


def test_a_time_that_an_earlier_evening_was_moved_from_is_a_new_entry(table):
    first, _ = plan(table, 8 * DAY)
    plan(table, DAY)
    let_pass(table, 2 * DAY)
    assert plan(table, 6 * DAY)[0] != first


def test_an_evening_that_an_older_release_set_keeps_the_id_that_calendars_have(table):
    begins = table.now + DAY * 1000
    table.change(lambda draft: draft.update(kind=StandingTable(begins)))
    assert entry_of(table.room).id == begins
    assert plan(table, 2 * DAY) == (begins, 1)
