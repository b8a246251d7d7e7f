"""What /metrics reports."""

import os
from bisect import bisect_left
from collections import Counter as Tally
from functools import partial
from pathlib import Path

import psutil
from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SHARED_DIRECTORY = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1)

ROOMS = Gauge("lastcard_rooms", "Rooms that have a socket here", multiprocess_mode="livesum")
SOCKETS = Gauge("lastcard_sockets", "Players and spectators connected", multiprocess_mode="livesum")
MOVES = Counter("lastcard_moves", "Moves stored, those of bots and of the clock included")
CONFLICTS = Counter("lastcard_conflicts", "Writes that lost a compare-and-set and were tried again")
REFUSALS = Counter("lastcard_refusals", "Refused commands and requests", ["code"])
MOVE_SECONDS = Histogram(
    "lastcard_move_seconds",
    "From reading a player's move to the store having it",
    buckets=_BUCKETS,
)


class _Moves:
    """A metric takes a lock for each change, so moves are noted here and counted in on each heartbeat."""

    def __init__(self) -> None:
        self.stored = 0
        self.seconds: list[float] = []

    def count_in(self) -> None:
        MOVES.inc(self.stored)
        MOVE_SECONDS._sum.inc(sum(self.seconds))  # `observe` takes only one at a time
        for bucket, count in Tally(map(partial(bisect_left, _BUCKETS), self.seconds)).items():
            MOVE_SECONDS._buckets[bucket].inc(count)
        self.stored, self.seconds = 0, []


new_moves = _Moves()


def report() -> bytes:
    """With several workers, the sum over all of them."""
    new_moves.count_in()
    if SHARED_DIRECTORY not in os.environ:
        return generate_latest(REGISTRY)
    for file in Path(os.environ[SHARED_DIRECTORY]).glob("gauge_livesum_*.db"):
        if not psutil.pid_exists(int(file.stem.rpartition("_")[2])):
            file.unlink(missing_ok=True)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
