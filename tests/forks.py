"""Starts a test's or a file's own server as a fork of a process that has done the imports, most of a start.

The shared servers, the manual's recipes and the fault test start theirs from nothing.
"""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from subprocess import TimeoutExpired

from scripts.environment import ROOT

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.fork_parent"])
_AS_MODULE = "from app.cli import main; raise SystemExit(main())"


def forked(process):
    """The same process, which will start as a fork if it can."""
    is_ours = process.command[1:3] == ["-m", "app"] or process.command[1] == "-c"
    has_children = "--workers" in process.command
    if is_ours and not has_children and process.env["PYTHONPATH"] == str(ROOT):
        process.spawn = Fork
    return process


def _run(command, folder, env, log):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    with open(log, "ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv[1:] = command[3:]
    exec(command[2] if command[1] == "-c" else _AS_MODULE, {"__name__": "__main__"})


class Fork:
    """As much of a `Popen` as `Process` needs."""

    def __init__(self, command, *, cwd, env, stdout, **_):
        self._process = FORKS.Process(target=_run, args=(command, cwd, env, stdout.name))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, seconds=None):
        self._process.join(seconds)
        if self.poll() is None:
            raise TimeoutExpired("the server", seconds)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):  # the fork server reaps it before it tells us
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)
