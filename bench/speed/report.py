"""The table of ratios, and the plot."""

from pathlib import Path
from statistics import median
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.speed.erasure import SIZES
from bench.speed.fairness import KINDS, TRIPS_MS
from bench.speed.figures import Figures, spread
from bench.speed.heavy import HABITS
from bench.speed.plain_node import TRICKS
from bench.speed.trials import LOADS


class Row(NamedTuple):
    title: str
    ours: str
    theirs: str = ""
    at_most: float | None = None
    at_least: float | None = None
    digits: int = 0


RATIOS = [
    Row("CPU a move (µs), against the last release", "today cpu", "release cpu", 0.75),
    Row("CPU a move (µs), against boardgame.io", "lastcard cpu", "boardgame cpu", 0.65),
    Row("CPU a move (µs), against Colyseus", "lastcard cpu", "colyseus cpu", 2.5),
    Row("CPU a move (µs), against the floor", "lastcard cpu", "floor cpu", 2),
    Row("Redis's own CPU a move (µs), against the floor's", "lastcard redis cpu", "floor redis cpu"),
    Row("Crowd: p99 (ms), against the floor", "lastcard p99 1", "floor p99 1", 3, digits=1),
    Row("Crowd: CPU a move (µs), against the floor", "lastcard paced cpu 1", "floor paced cpu 1"),
    Row(
        "Crowd: memory a socket (KiB), against the floor",
        "lastcard socket kib",
        "floor socket kib",
        1.5,
        digits=1,
    ),
    Row("CPU a move (µs), ten times the tables", "many tables cpu", "few tables cpu", 1.2),
    Row("CPU a move (µs), move 1,000 against move 100", "late cpu", "early cpu", 1.2),
    Row("Memory (MiB) after rooms have come and gone", "mib after", "mib before", 1.1, digits=1),
    Row("Engine steps a second, against RLCard", "lastcard steps", "rlcard steps", at_least=1),
    Row("p99 (ms) while hard bots think, against none", "thinking p99", "quiet p99", 1.5, digits=1),
    Row("A hard bot's choice (µs), move 4,900 against the first", "late bot", "early bot"),
    Row("CPU a move (µs), after 1,000 rounds against a new room", "standing cpu", "new cpu", 1.1),
    Row("CPU a move (µs), on two processes against one", "split cpu", "whole cpu", 1.35),
    Row("The same with two hard bots", "split bots cpu", "whole bots cpu", 1.5),
    Row("Moves a second, on SQLite against Redis", "sqlite rate", "lastcard rate", at_least=0.7),
    Row("CPU a move (µs), at a party against a room", "party move", "room move", 1.2),
    Row("The same at people's pace", "party paced move", "room paced move", 1.2),
    Row("A party's own CPU a guest (ms), 200 against 20", "party own ms", "small party own ms", digits=1),
    Row("A party's own bytes a guest, 200 against 20", "party bytes", "small party bytes"),
    Row("CPU a public list (µs), beside 20,000 unlisted rooms", "list beside cpu", "list alone cpu", 1.2),
    Row("From a link to a seat (ms), against one file", "seat ms", "one file ms", 2.3),
    *(
        Row(f"p99 (ms) beside {one}, against alone", f"{one} beside", f"{one} alone", 5, digits=1)
        for one in HABITS
    ),
    *(Row(f"CPU a move (µs) without {one}", f"without {one} cpu", "with all cpu") for one in TRICKS),
    *(
        Row(f"Crowd: p99 (ms) without {one}", f"without {one} p99", "with all p99", digits=1)
        for one in TRICKS
    ),
]
COUNTS = [
    Row("A view (bytes)", "view bytes", at_most=750),
    Row("Bytes to Redis for a move", "lastcard redis bytes", at_most=800),
    Row("Store round trips for each command, heartbeats included", "lastcard round trips", digits=3),
    Row("Crowd: errors", "lastcard errors 1"),
    Row("Crowd: Redis memory a room (KiB)", "lastcard room kib", digits=1),
    *(Row(f"Memory (MiB) above idle beside {one}", f"{one} mib", at_most=100) for one in HABITS),
    *(
        Row(f"Longest wait (ms) at {size}, beside erasures", f"erasure wait at {size}", at_most=100)
        for size in SIZES
    ),
    *(Row(f"Longest wait (ms) at {size}, with no erasure", f"wait at {size}") for size in SIZES),
    Row("From a heat's start until all hold cards (ms)", "party seated ms", at_most=2000),
    Row("Frames that a party's phones get of other tables", "party strays"),
    *(
        Row(f"Races won (%) at {trip} ms: {kind}", f"{kind} at {trip}", at_most=30, at_least=20, digits=1)
        for kind in KINDS
        for trip in TRIPS_MS
    ),
    *(Row(f"Most that a winner was slower (ms): {kind}", f"{kind} behind", at_most=100) for kind in KINDS),
    Row("Catches won (%) at 0 ms, if no client reports", "untimed near share"),
    Row("From a silent line to a view (ms), while waiting", "back when waiting", at_most=4000),
    Row("From a tap on a silent line to its effect (ms)", "back after a tap", at_most=2500),
    Row("Bytes from a link to a seat", "seat bytes"),
    Row("Frames a second through the largest scene", "frames", at_least=55, digits=1),
]


def _verdict(row: Row, ratio: float) -> str:
    if row.at_most and row.at_least:
        return (
            f"{row.at_least} to {row.at_most}: {'met' if row.at_least <= ratio <= row.at_most else 'MISSED'}"
        )
    if row.at_most:
        return f"at most {row.at_most}: {'met' if ratio <= row.at_most else 'MISSED'}"
    return f"at least {row.at_least}: {'met' if ratio >= row.at_least else 'MISSED'}" if row.at_least else ""


def print_report(figures: Figures) -> None:
    print("| Figure | Ours | Other | Ratio | Target |\n|---|---|---|---|---|")
    for row in RATIOS:
        if row.ours in figures:
            ratios = figures.ratios(row.ours, row.theirs)
            ours, theirs = (f"{median(figures[name]):,.{row.digits}f}" for name in (row.ours, row.theirs))
            print(
                f"| {row.title} | {ours} | {theirs} | {spread(ratios, 2)} | {_verdict(row, median(ratios))} |"
            )
    for row in COUNTS:
        if samples := figures.get(row.ours):
            print(f"| {row.title} | {spread(samples, row.digits)} | | | {_verdict(row, median(samples))} |")


def plot(figures: Figures, tables: float, path: Path) -> None:
    figure = Figure((7, 3.6), layout="constrained")
    axes, rates = figure.subplots(), [load * tables / 3 for load in LOADS]
    for name, color in (("lastcard", "#dc3438"), ("floor", "#2468e0")):
        for rank, style in (("p99", "o-"), ("p50", "o:")):
            samples = [figures[f"{name} {rank} {load}"] for load in LOADS]
            axes.plot(rates, [*map(median, samples)], style, color=color, label=f"{name.title()} {rank}")
            axes.fill_between(rates, [*map(min, samples)], [*map(max, samples)], color=color, alpha=0.1)
    axes.set(
        yscale="log", xlabel=f"Moves a second, over {tables:,.0f} tables", ylabel="Command to last view (ms)"
    )
    axes.grid(alpha=0.3)
    axes.legend()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
