"""The days that a node has ready."""

import asyncio
from collections import Counter
from datetime import date, datetime, timedelta, timezone

import pytest

from app.live import days
from app.live.chores import Chore
from engine.daily.search import Line


@pytest.fixture
def searched(monkeypatch):
    """How often each day's search has run to its end. It stands in for the real one, which takes long."""
    counts = Counter()

    def search(day):
        yield None
        counts[day] += 1
        yield Line(day, 9, ())

    monkeypatch.setattr(days, "search", search)
    monkeypatch.setattr(days, "FIRST_LOOK_SECONDS", 0)
    monkeypatch.setattr(days, "LOOK_SECONDS", 0)
    return counts


def ms(moment):
    return int(moment.timestamp() * 1000)


async def test_each_day_is_found_once_and_an_hour_before_it_begins_anywhere(searched):
    now, looks = datetime.fromisoformat("2024-02-28T00:30Z"), []

    def clock():
        looks.append(now)
        return ms(now)

    looking = asyncio.create_task(days.Days().keep_ready(clock, asyncio.Lock()))
    zones = [timezone(timedelta(hours=hours)) for hours in (-12, 0, 14)]
    for _ in range(72):
        looks.clear()
        while (
            len(looks) < 2 and not looking.done()
        ):  # the second begins when the first has found all its days
            await asyncio.sleep(0)
        moments = (now, now + timedelta(hours=1))
        assert {str(one.astimezone(zone).date()) for one in moments for zone in zones} <= searched.keys()
        now += timedelta(hours=1)
    looking.cancel()
    assert {*searched.values()} == {1}


async def test_a_walk_through_the_calendar_does_not_push_today_out(searched):
    now, lane, known = ms(datetime.fromisoformat("2024-02-28T12:00Z")), asyncio.Lock(), days.Days()
    older = [str(date(2023, 1, 1) + timedelta(later)) for later in range(100)]
    for day in ("2024-02-28", *older, "2024-02-28", older[0]):
        assert (await known.winning_line(day, now, Chore(lane))).seed == day
    assert (searched["2024-02-28"], searched[older[0]]) == (1, 2)
