"""Long work, such as replaying a round, done in slices so short that no table notices."""

import asyncio
import time

SLICE_SECONDS = 0.0004
REST_SECONDS = 0.001


class Chore:
    """Call `rest` between small steps. All chores share one `lane`, so one slice runs between two rests."""

    def __init__(self, lane: asyncio.Lock) -> None:
        self.seconds = 0.0  # of work so far
        self._lane = lane
        self._slice_began = time.perf_counter()

    async def rest(self) -> None:
        if (spent := time.perf_counter() - self._slice_began) < SLICE_SECONDS:
            return
        self.seconds += min(spent, 10 * SLICE_SECONDS)  # any more was a wait for the store or the reader
        async with self._lane:
            await asyncio.sleep(REST_SECONDS)
        self._slice_began = time.perf_counter()
