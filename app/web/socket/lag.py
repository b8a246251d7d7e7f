"""Measures a socket's round trip, with probes that its client echoes at once."""

from statistics import median_low

from app.room.play.races import MAX_LAG_MS, NEAR_MS

PROBES = 8
DOUBT_MS = 50


class LagMeter:
    """It probes in a burst: at first, and when the client's own figure differs. A steady line is free."""

    __slots__ = ("_probed_at", "_trips", "lag")

    def __init__(self) -> None:
        self.lag: int | None = None
        self._trips: list[int] = []
        self._probed_at: int | None = None

    def doubts(self, claimed_ms: float) -> bool:
        lag, claimed_ms = self.lag or 0, max(0, min(claimed_ms, MAX_LAG_MS))
        return self._probed_at is None and not lag // 2 - DOUBT_MS <= claimed_ms <= lag + DOUBT_MS

    def probe(self, now: int) -> None:
        self._probed_at = now

    def echo(self, now: int) -> bool:
        """Returns whether to probe again. The lag is the slowest trip, unless that one was a fluke."""
        if self._probed_at is None:
            return False
        trips = self._trips
        trips.append(max(0, now - self._probed_at))
        usual, self._probed_at = median_low(trips), None
        lag = min(max(trips), 2 * usual, MAX_LAG_MS)
        if 2 * usual <= NEAR_MS or len(trips) == PROBES:
            self.lag, self._trips = lag, []
        elif len(trips) > 1:
            self.lag = max(self.lag or 0, lag)
        return bool(self._trips)
