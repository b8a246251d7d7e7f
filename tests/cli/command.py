"""Runs `lastcard` in a fork of a process that has done the imports, which take longer than most commands."""

import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from app.cli import main
from scripts.environment import ROOT
from tests.forks import FORKS


def _command(words, cwd, env, outputs):
    multiprocessing.set_start_method(None, force=True)  # the arena's workers start as they do for a user
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        with path.open("wb") as file:
            os.dup2(file.fileno(), stream.fileno())
    sys.exit(main(words))


def run(*arguments, cwd=None, **env):
    """Returns the finished process."""
    words, env = [*map(str, arguments)], {**os.environ, "PYTHONPATH": str(ROOT), "REDIS_URL": "", **env}
    with TemporaryDirectory() as folder:
        outputs = Path(folder, "out"), Path(folder, "errors")
        process = FORKS.Process(target=_command, args=(words, cwd or os.getcwd(), env, outputs))
        process.start()
        process.join(120)
        status = process.exitcode
        process.kill()
        done = CompletedProcess(words, status, *(path.read_text() for path in outputs))
    assert (status is None, "Traceback" in done.stderr) == (False, False), done.stderr
    return done
