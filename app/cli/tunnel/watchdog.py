"""Runs a program until it ends or until this script's standard input does, and then ends all its children.

The server holds the other end of that pipe, and the system closes it however the server stops, even by
kill -9. This script leads a process group of its own.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_GRACE_SECONDS = 2


def _main() -> None:
    # Its input stays open and silent, because ssh hangs up at the end of its input.
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE)
    is_over = threading.Event()

    def wait_for_server() -> None:
        os.read(sys.stdin.fileno(), 1)
        is_over.set()

    def wait_for_program() -> None:
        program.wait()
        is_over.set()

    signal.signal(signal.SIGTERM, lambda *_: is_over.set())
    for wait in (wait_for_server, wait_for_program):
        threading.Thread(target=wait, daemon=True).start()
    is_over.wait()
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(os.getpid())], capture_output=True, check=False)
    else:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.killpg(os.getpid(), signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            program.wait(_GRACE_SECONDS)
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    _main()
