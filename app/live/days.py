"""Finds each day's deal once, in slices that hold up no table, and today's before anyone asks."""

import asyncio
import math
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta

from app.live.chores import Chore
from engine import Refused
from engine.daily.search import Line, search

FIRST_LOOK_SECONDS = 15  # after a start, the players who reconnect come first
LOOK_SECONDS = 60  # no long sleep until midnight: the clock may jump, or the machine sleep
_KEPT_DAYS = 64


class _Search:
    """All who wait for one day take steps of the same search, so none depends on another staying."""

    def __init__(self, day: str) -> None:
        self.steps = search(day)
        self.line: Line | None = None


def _current_days(now: int) -> tuple[str, str, str]:
    """Today, tomorrow and yesterday in UTC. A day is among them from ten hours before it begins anywhere."""
    today = datetime.fromtimestamp(now / 1000, UTC).date()
    return str(today), str(today + timedelta(days=1)), str(today - timedelta(days=1))


def _require_dealt(day: str, now: int) -> None:
    """Tomorrow in UTC is today in the east."""
    try:
        is_date = date.fromisoformat(day).isoformat() == day
    except ValueError:
        is_date = False
    if not is_date:
        raise Refused("bad_day", 'A day is a date such as "2026-12-26".')
    if day > (latest := max(_current_days(now))):
        raise Refused("bad_day", f"There is no deal yet for a day after {latest}.")


class Days:
    def __init__(self) -> None:
        self._searches: dict[str, _Search] = {}  # the last is the one asked for most recently

    def _search_for(self, day: str, now: int) -> _Search:
        found = self._searches.pop(day) if day in self._searches else _Search(day)
        self._searches[day] = found
        if len(self._searches) > _KEPT_DAYS:
            del self._searches[next(one for one in self._searches if one not in _current_days(now))]
        return found

    async def winning_line(self, day: str, now: int, chore: Chore, seconds: float = math.inf) -> Line:
        """Refuses after `seconds`. The next caller goes on from there."""
        _require_dealt(day, now)
        found, give_up = self._search_for(day, now), time.monotonic() + seconds
        while not found.line:
            if time.monotonic() >= give_up:
                raise Refused("still_dealing", "That day's deal has not been found yet. Ask again.")
            found.line = next(found.steps)
            await chore.rest()
        return found.line

    async def keep_ready(self, clock: Callable[[], int], lane: asyncio.Lock) -> None:
        await asyncio.sleep(FIRST_LOOK_SECONDS)
        while True:
            for day in _current_days(now := clock()):
                await self.winning_line(day, now, Chore(lane))
            await asyncio.sleep(LOOK_SECONDS)
