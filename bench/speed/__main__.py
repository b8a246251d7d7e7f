"""python -m bench.speed [--repeats 5] [--scale 1] [--only cpu engine] [--no-durable] [--plot FILE]"""

import argparse
import gc
import sys
import traceback
from dataclasses import replace
from itertools import product
from pathlib import Path

import uvloop

from app.cli.serve import allow_many_sockets
from bench.speed import engines, erasure, fairness, heavy, listing, party, phone, silence, trials
from bench.speed.figures import Figures
from bench.speed.report import plot, print_report
from bench.speed.stage import Stage

TRIALS = {
    trial.__name__: trial
    for trial in (
        *(trials.cpu, trials.release, trials.crowd, trials.many_tables, trials.long_round, trials.standing),
        *(trials.two_processes, trials.churn, trials.thinking, trials.tricks, listing.listing),
        *(fairness.fairness, silence.silence),
        *(party.party, heavy.heavy, erasure.erasure, phone.phone, engines.engine, engines.late_bot),
    )
}


async def run(stage: Stage, names: list[str], repeats: int) -> int:
    """Returns how many trials failed. Each gives all of its samples or none, and the others go on."""
    await stage.measure_view()
    failed = 0
    for repeat, name in product(range(1, repeats + 1), names):
        print(f"{repeat} of {repeats}: {name}", file=sys.stderr)
        gc.collect()  # only between trials: a pause of the load's own would be taken for the server's
        own = replace(stage, figures=Figures())
        try:
            await TRIALS[name](own)
        except Exception:
            traceback.print_exc()
            failed += 1
            continue
        for figure, samples in own.figures.items():
            stage.figures[figure] += samples
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bench.speed", description="Measures Lastcard beside its peers."
    )
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--scale", type=float, default=1, help="1 is the full size")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=TRIALS,
        default=[name for name in TRIALS if name != "release"],
        help="by default all but `release`, which compares with the last release and not with a peer",
    )
    parser.add_argument(
        "--durable", action=argparse.BooleanOptionalAction, default=True, help="Redis syncs every write"
    )
    parser.add_argument("--plot", type=Path, help="where to save the plot of latency against load")
    arguments = parser.parse_args()
    allow_many_sockets()
    gc.disable()
    stage = Stage(Figures(), arguments.scale, arguments.durable)
    failed = uvloop.run(run(stage, arguments.only, arguments.repeats))
    print(f"Medians of {arguments.repeats} (lowest to highest).\n")
    print_report(stage.figures)
    if arguments.plot and "crowd" in arguments.only:
        plot(stage.figures, 2500 * arguments.scale, arguments.plot)
    if failed:
        sys.exit(f"{failed} trials failed, and gave no samples: see above.")


if __name__ == "__main__":
    main()
