"""Measures a socket's round trip, with probes that its client echoes at once."""

from statistics import median_low

from app.room.model.members import Line
from app.room.play.races import MAX_LAG_MS, NEAR_MS

PROBES = 16
DOUBT_MS = 50
POOR_MS, POOR_PROBES = 250, 4  # in a row, since a page that is busy drawing echoes late too


class LagMeter:
    """It probes only when the client's own figure differs, so a steady line and a reconnect cost nothing."""

    __slots__ = ("_probed_at", "_trips", "line")

    def __init__(self, line: Line) -> None:
        self.line = line
        self._trips: list[int] = []
        self._probed_at: int | None = None

    def doubts(self, claimed_ms: float) -> bool:
        lag, claimed_ms = self.line.lag, max(0, min(claimed_ms, MAX_LAG_MS))
        return self._probed_at is None and not lag // 2 - DOUBT_MS <= claimed_ms <= lag + DOUBT_MS

    def probe(self, now: int) -> None:
        self._probed_at = now

    def echo(self, now: int) -> bool:
        """Returns whether to probe again. The lag is the slowest trip, unless that one was a fluke."""
        if self._probed_at is None:
            return False
        trips, before = self._trips, self.line
        trips.append(max(0, now - self._probed_at))
        usual, self._probed_at = median_low(trips), None
        lag = min(max(trips), 2 * usual, MAX_LAG_MS)
        is_poor = len(trips) >= POOR_PROBES and min(trips[-POOR_PROBES:]) >= POOR_MS
        if 2 * usual <= NEAR_MS or len(trips) == PROBES:
            is_same_line = lag < before.lag < lag * 4 / 3  # which was not as unlucky this time
            self.line, self._trips = Line(before.lag if is_same_line else lag, is_poor), []
        elif len(trips) > 1:
            self.line = Line(max(before.lag, lag), before.is_poor or is_poor)
        return bool(self._trips)
