"""Short runs. They keep the fault test and the benchmark working, and judge no speed.

The longest do not fit the suite's time. `python3 -m scripts.test -m benchmark` runs them.
"""

import json
import subprocess
import sys

import pytest

from bench.faults.player import RETRY_MS
from bench.speed.__main__ import TRIALS
from bench.speed.pages import QUIET_MS
from bench.speed.report import COUNTS, RATIOS
from engine.bots.hard import WEIGHTS
from scripts.environment import ROOT


def run(module, options):
    command = [sys.executable, "-m", module, *options.split()]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=900, check=False)


def test_the_load_retries_and_pings_as_the_browser_does():
    source = (ROOT / "static/net/socket.js").read_text("utf-8")
    assert f"const RETRY_MS = {[*RETRY_MS]};" in source
    assert f"const [QUIET_MS, ANSWER_MS] = [{QUIET_MS}, " in source


def test_tables_play_through_every_kind_of_fault():
    done = run("bench.faults", "--tables 12 --faults 14 --seed 1 --resume-within 60 --upgrade 1.2")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "0 problems"), done.stdout + done.stderr
    for checked in (
        "turned away by the old node",
        "two catches",
        "catch against uno",
        "two jump-ins",
        "last seat",
        "double start",
        "two pauses",
        "a countdown",
        "a match's result",
        "resumes",
        "party tables",
        "2  kills during a party's pause",
        "a far player",
    ):
        assert checked in done.stdout


def test_the_checks_fail_when_the_compare_and_set_is_broken():
    done = run("bench.faults", "--tables 12 --faults 0 --parties 0 --calm 10 --patience 0.5 --break-cas")
    assert done.returncode == 1
    assert "one version looked different" in done.stdout or "had 2 winners" in done.stdout


def test_the_benchmark_runs_a_crowd_and_draws_its_plot(tmp_path):
    done = run("bench.speed", f"--only crowd --scale 0.01 --repeats 1 --plot {tmp_path / 'plot.svg'}")
    assert done.returncode == 0, done.stderr
    assert "| Crowd: errors | 0 (0 to 0)" in done.stdout
    assert "Lastcard p99" in (tmp_path / "plot.svg").read_text()


@pytest.mark.benchmark
def test_the_benchmark_prints_every_ratio():
    done = run("bench.speed", f"--only {' '.join(TRIALS)} --scale 0.01 --repeats 1")
    assert done.returncode == 0, done.stderr
    assert [row.title for row in (*RATIOS, *COUNTS) if f"| {row.title} |" not in done.stdout] == []


@pytest.mark.benchmark
def test_tuning_takes_a_step(tmp_path):
    done = run(
        "bench.tune", f"--steps 1 --rounds 500 --styles classic-duel --output {tmp_path / 'weights.json'}"
    )
    tuned = json.loads((tmp_path / "weights.json").read_text())
    assert done.returncode == 0
    assert tuned.keys() == WEIGHTS.keys()
    assert tuned["classic-duel"] != WEIGHTS["classic-duel"]
