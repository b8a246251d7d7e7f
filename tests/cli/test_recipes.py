"""The manual's nightly backups, run as they are written, in a folder that stands for the machine."""

import re
import shlex
import subprocess
import sys
from configparser import ConfigParser

import pytest

from bench.processes import lastcard
from scripts.environment import ROOT
from tests.cli.test_damaged_store import rooms_in
from tests.client import create

MANUAL = (ROOT / "docs/self-hosting.md").read_text()


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def unit(name, machine):
    parser = ConfigParser(interpolation=None)
    parser.read_string(re.sub("/(opt|var|etc)/", rf"{machine}/\1/", (ROOT / name).read_text()))
    return parser


@pytest.fixture
def installed(tmp_path):
    command = tmp_path / "opt/lastcard/bin/lastcard"
    script(command, f'PYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.quote(sys.executable)} -m app "$@"')
    return command


def test_the_systemd_timer_backs_up_the_units_own_store(launch, tmp_path, installed):
    server, backup = (
        unit(name, tmp_path)["Service"] for name in ("lastcard.service", "lastcard-backup.service")
    )
    assert backup["EnvironmentFile"] == server["EnvironmentFile"]
    code = create(launch(lastcard(tmp_path, **dict([server["Environment"].split("=")]))))["code"]
    (tmp_path / "var/lib" / backup["StateDirectory"]).mkdir()
    subprocess.run(
        backup["ExecStart"].split(), cwd="/", env=dict([backup["Environment"].split("=")]), check=True
    )
    [promised] = re.findall(r"a backup goes to `/(.*?)`", MANUAL)
    assert [*rooms_in(tmp_path / promised)] == [code]
    assert "OnCalendar" in unit("lastcard-backup.timer", tmp_path)["Timer"]
    assert "systemctl enable --now lastcard lastcard-backup.timer" in MANUAL


def test_the_cron_job_keeps_a_private_file_that_git_ignores_and_a_failure_leaves_it(
    launch, tmp_path, installed
):
    clone, job, store = tmp_path / "my clone", tmp_path / "lastcard", tmp_path / "data"
    clone.mkdir()
    code = create(launch(lastcard(store)))["code"]
    script(installed.with_name("docker"), f'shift 4; LASTCARD_DATA_DIR={store} exec "$@"')
    env = {"PATH": f"{installed.parent}:/usr/bin:/bin"}
    [recipe] = re.findall(r"```sh\n(install .*/etc/cron\.daily/lastcard (?s:.*?))```", MANUAL)
    subprocess.run(
        ["sh", "-c", recipe.replace("/etc/cron.daily", str(tmp_path))], cwd=clone, env=env, check=True
    )
    subprocess.run([job], cwd="/", env=env, check=True)
    [backup] = clone.iterdir()
    assert ([*rooms_in(backup)], backup.stat().st_mode & 0o777) == ([code], 0o600)

    script(installed.with_name("docker"), f'shift 4; LASTCARD_DATA_DIR={tmp_path}/new exec "$@"')
    assert subprocess.run([job], cwd="/", env=env, check=False).returncode == 2
    launch(lastcard(tmp_path / "new"))
    assert subprocess.run([job], cwd="/", env=env, check=False).returncode == 1
    assert [*rooms_in(backup)] == [code]
    names = [backup.name, "rooms.new", "rooms.gz", "rooms.gz.partial"]
    assert subprocess.check_output(["git", "check-ignore", *names], cwd=ROOT, text=True).split() == names
