"""The tunnel programs: which one to run, and how to read what it prints."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.cli.environment import SECRETS
from app.cli.failure import Failure

# With an empty config, the routes of another tunnel cannot take this one's place.
_CLOUDFLARED = ["tunnel", "--config", os.devnull, "--no-autoupdate", "--url", "http://127.0.0.1:{port}"]
_TAILSCALE_ON_A_MAC = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"
_OTHER_FUNNEL_PORTS = (8443, 10000)  # Funnel allows only these beside 443
_HOW_TO_INSTALL = {
    "darwin": "brew install cloudflared",
    "win32": "winget install --id Cloudflare.cloudflared",
}
_ON_LINUX = "take its .deb, .rpm or plain binary from https://github.com/cloudflare/cloudflared/releases"

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
_ADDRESS = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?(?:/[\w.~-]+)*", re.I | re.A)
_MAKERS_PAGE = re.compile(r"\w+://(api\.trycloudflare|([\w.-]+\.)?(cloudflare|tailscale|github))\.com(/|$)")
_REGISTERED = re.compile(r"Registered tunnel connection|Connection [\w-]+ registered")
_NO_QUIC = "failed to dial to edge with quic"
_PORT_TAKEN = re.compile(r"already (exists|serving)")
_MOST_ADDRESSES = 20


class Way(NamedTuple):
    """One way to open a tunnel."""

    name: str
    command: list[str]  # with `{port}` still in it
    registers: bool = False  # it prints its address first, and says later that it has a connection
    is_spare_port: bool = False


def ways_out(own_command: str) -> list[Way]:
    """In the order in which they are tried."""
    if own_command:
        command = _own(own_command)
        return [Way(Path(command[0]).name, command)]
    ways = []
    if shutil.which("cloudflared"):  # by itself a quick tunnel may try only QUIC, which needs UDP
        ways += [
            Way("cloudflared", ["cloudflared", *_CLOUDFLARED], registers=True),
            Way(
                "cloudflared over TCP",
                ["cloudflared", "tunnel", "--protocol", "http2", *_CLOUDFLARED[1:]],
                registers=True,
            ),
        ]
    if tailscale := shutil.which("tailscale") or shutil.which(_TAILSCALE_ON_A_MAC):
        ways.append(Way("tailscale", [tailscale, "funnel", "{port}"]))
        for port in _OTHER_FUNNEL_PORTS:
            command = [tailscale, "funnel", f"--https={port}", "{port}"]
            ways.append(Way(f"tailscale on port {port}", command, is_spare_port=True))
    if not ways:
        raise Failure(
            "--share needs a tunnel program, and finds none. Cloudflare's cloudflared needs no account.\n"
            f"To install it: {_HOW_TO_INSTALL.get(sys.platform, _ON_LINUX)}\n"
            "Tailscale will do too, or a command of your own in LASTCARD_SHARE_COMMAND."
        )
    return ways


def way_after(failed: Way, ways: list[Way], last_lines: Iterable[str]) -> Way | None:
    """Another port is another address, so it is only for when the port was the trouble."""
    is_port_taken = any(map(_PORT_TAKEN.search, last_lines))
    return next(
        (way for way in ways[ways.index(failed) + 1 :] if is_port_taken or not way.is_spare_port), None
    )


def _own(own: str) -> list[str]:
    try:
        command = shlex.split(own.replace("\\", "\\\\") if sys.platform == "win32" else own)
    except ValueError as error:
        raise Failure(f"LASTCARD_SHARE_COMMAND is wrong: {str(error).lower()}.") from None
    if "{port}" not in own:
        raise Failure("LASTCARD_SHARE_COMMAND must have {port} where the local port to forward goes.")
    if not shutil.which(program := os.path.expanduser(command[0])):
        raise Failure(f"LASTCARD_SHARE_COMMAND begins with {program!r}, and there is no such program.")
    return [program, *command[1:]]


def addresses_in(line: str) -> list[str]:
    """Without those of the makers' own pages, which the programs print too."""
    found = (address.rstrip(".") for address in _ADDRESS.findall(line))
    return [address for address in found if not _MAKERS_PAGE.match(address)]


class Program:
    """One run of a tunnel program. It cannot outlive this process."""

    def __init__(self, command: list[str], port: int) -> None:
        self.addresses: deque[str] = deque(maxlen=_MOST_ADDRESSES)
        self.last_lines: deque[str] = deque(maxlen=8)
        self._began = time.monotonic()
        self.has_registered = self.lacks_quic = False
        env = {name: value for name, value in os.environ.items() if name.upper() not in SECRETS}
        name, *arguments = (word.replace("{port}", str(port)) for word in command)
        self._watchdog = subprocess.Popen(
            [
                sys.executable,
                "-I",
                Path(__file__).with_name("watchdog.py"),
                shutil.which(name) or name,
                *arguments,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**env, "TAILSCALE_BE_CLI": "1"},  # or the Mac app may open its window instead
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._watchdog.stdout
        with self._watchdog.stdout as output:
            while line := output.readline(2**16):
                if line := _COLOUR.sub("", line).strip():
                    self.last_lines.append("".join(filter(str.isprintable, line[:300])))
                for address in addresses_in(line):
                    if address not in self.addresses:
                        self.addresses.append(address)
                self.has_registered |= bool(_REGISTERED.search(line))
                self.lacks_quic |= _NO_QUIC in line

    @property
    def age(self) -> float:
        return time.monotonic() - self._began

    @property
    def is_running(self) -> bool:
        return self._watchdog.poll() is None

    def end(self) -> None:
        assert self._watchdog.stdin
        self._watchdog.stdin.close()
        self._watchdog.wait()
        self._reader.join(0.5)
        if self._reader.is_alive() and sys.platform != "win32":  # the watchdog itself was killed
            with suppress(OSError):
                os.killpg(self._watchdog.pid, signal.SIGKILL)
