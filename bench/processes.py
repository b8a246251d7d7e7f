"""Real servers on loopback, for the benchmark, the fault test and the tests."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from scripts.environment import ROOT, find_program

DURABLE = ["--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"]

_given: set[int] = set()


def free_port() -> int:
    """One that the system picks, and that no other server of this process has had: it may start again.

    A connection is left lingering on it, so for a minute the system gives it to no other process.
    """
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = int(listener.getsockname()[1])
            with socket.create_connection(("127.0.0.1", port)):
                listener.accept()[0].close()
        if port not in _given:
            _given.add(port)
            return port


def program(name: str) -> str:
    path = find_program(name)
    if path is None:
        raise FileNotFoundError(f"{name} is not installed. `python3 -m scripts.test` installs or names it.")
    return path


def wait_until(condition: Callable[[], object], what: str, seconds: float = 30) -> None:
    give_up = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.02)


class Process:
    """A server that can be killed and started again on the same port. As a context, it runs."""

    spawn: Callable[..., "subprocess.Popen[bytes]"] = subprocess.Popen

    def __init__(self, command: Sequence[str], port: int, folder: Path, env: Mapping[str, str] | None = None):
        folder.mkdir(parents=True, exist_ok=True)
        self.command, self.port, self.folder = command, port, folder
        self.url = f"http://127.0.0.1:{port}"
        self._log = folder / f"{port}.log"
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("REDIS_", "LASTCARD_"))
        }
        self.env = {**inherited, "PYTHONPATH": str(ROOT), **(env or {})}

    def start(self) -> Self:
        with self._log.open("ab") as log:
            self.process = self.spawn(
                self.command, cwd=self.folder, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        try:
            wait_until(self._has_started, f"{self.command[0]} to start")
        except BaseException:
            self.kill()
            raise
        return self

    def _has_started(self) -> bool:
        if self.process.poll() is not None:
            raise ChildProcessError(f"{self.command} ended at once:\n{self.log()}")
        try:
            return self._answers()
        except (OSError, redis.RedisError):
            return False

    def _answers(self) -> bool:
        with socket.create_connection(("127.0.0.1", self.port), timeout=1) as connection:
            connection.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            return bool(connection.recv(4096))

    def kill(self) -> None:
        """kill -9, workers and all."""
        if self.process.poll() is None:
            with suppress(ProcessLookupError):  # it may have ended by itself meanwhile
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(30)

    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def cpu_seconds(self) -> float:
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    def memory_bytes(self) -> int:
        return int(psutil.Process(self.process.pid).memory_info().rss)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.kill()


class RedisServer(Process):
    def __init__(self, folder: Path, *options: str, binary: str = "redis-server", config: str = "") -> None:
        port = free_port()
        folder = folder / f"redis-{port}"
        settings = ["--port", str(port), "--bind", "127.0.0.1", *options]
        super().__init__([program(binary), "redis.conf", *settings], port, folder)
        (folder / "redis.conf").write_text(config or 'save ""\nappendonly yes\nappendfsync no\n')
        self.url = f"redis://127.0.0.1:{port}"
        self.client = redis.Redis("127.0.0.1", port, retry=Retry(NoBackoff(), 1), protocol=2)

    def _answers(self) -> bool:
        return bool(self.client.ping())

    def ask(self, *command: object) -> object:
        return self.client.execute_command(*command)  # type: ignore[no-untyped-call]


IDLE_NODE = ("-m", "bench.idle_node")


def lastcard(
    folder: Path, redis_url: str = "", *options: str, entry: Sequence[str] = ("-m", "app"), **env: str
) -> Process:
    """A Lastcard server, with rate limits off unless `env` says otherwise."""
    port = free_port()
    command = [sys.executable, *entry, "serve", "--host", "127.0.0.1", "--port", str(port), *options]
    settings = {
        "REDIS_URL": redis_url,
        "LASTCARD_DATA_DIR": str(folder),
        "LASTCARD_RATE_LIMITS": "off",
        **env,
    }
    return Process(command, port, folder, settings)
