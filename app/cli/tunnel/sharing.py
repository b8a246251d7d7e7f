"""Keeps a tunnel open beside the server, and finds its address."""

import io
import secrets
import socket
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import segno

from app.cli.tunnel.checks import Checks, Outcome
from app.cli.tunnel.programs import Program, Way, way_after
from app.cli.visitor import Fault, Visitor
from app.web.addresses.tunnel import Tunnel
from app.web.settings import Settings

_LOOK_SECONDS = 0.1
_REGISTER_SECONDS = 20
_RETRY_SECONDS, _RECHECK_SECONDS = 1, 15
_MISSES_UNTIL_DOWN = 3
_EXPLAIN_SECONDS = 30
_RESTART_SECONDS = 300  # with no working address. Any sooner, a short outage would cost the address.
_LONGEST_PAUSE_SECONDS = 60


def _new_password() -> str:
    """Easy to type on a phone, with no letters that look alike. It has 59 bits."""
    groups = ("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4)) for _ in range(3))
    return "-".join(groups)


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class _Supervisor:
    """Runs in a thread of its own, so that no game ever waits for the tunnel."""

    def __init__(self, tunnel: Tunnel, ways: list[Way], settings: Settings) -> None:
        self._tunnel, self._ways, self._settings = tunnel, ways, settings
        self._announced = ""
        self.stopping = threading.Event()

    def run(self) -> None:
        way, pause = self._ways[0], 1
        while not self.stopping.is_set():
            _say(f"Opening a tunnel with {way.name} ...")
            program = Program(way.command, self._tunnel.listener[1])
            has_worked = self._keep_open(program, way)
            if self.stopping.is_set():
                return
            if not has_worked and (other := way_after(way, self._ways, program.last_lines.copy())):
                self._explain(f"{way.name} did not get through.", program)
                way = other
                continue
            way = way if has_worked else self._ways[0]
            pause = 1 if program.age > _LONGEST_PAUSE_SECONDS else pause
            self._explain(f"The tunnel has stopped, and starts again in {pause} s.", program)
            self.stopping.wait(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _keep_open(self, program: Program, way: Way) -> bool:
        """Until the program ends or is given up. Returns whether it ever had a working address."""
        checks, has_worked = Checks(self._tunnel, program), False
        try:
            # A program that has changed its words may work all the same, so it still gets one check.
            is_doubted = way.registers and not self._registers(program)
            if is_doubted and program.lacks_quic:
                return False
            while address := self._find_address(program, checks, is_last_try=is_doubted and not has_worked):
                has_worked = True
                self._announce(address)
                self._watch(program, checks, address)
                self._tunnel.announce("")
        finally:
            program.end()
        return has_worked

    def _goes_on(self, program: Program) -> bool:
        return not self.stopping.wait(_LOOK_SECONDS) and program.is_running

    def _registers(self, program: Program) -> bool:
        while self._goes_on(program) and program.age < _REGISTER_SECONDS:
            if program.has_registered or program.lacks_quic:
                break
        return program.has_registered

    def _is_in_use(self, faults: Iterable[Fault]) -> bool:
        """Then it works, whatever our checks find, and a restart would cut off all its guests."""
        return any(fault.is_full for fault in faults) or self._tunnel.carries_sockets()

    def _find_address(self, program: Program, checks: Checks, is_last_try: bool) -> str:
        outcomes: dict[str, Outcome] = {}
        faults: dict[str, Fault] = {}
        began, has_explained = time.monotonic(), False
        while self._goes_on(program):
            waited = time.monotonic() - began
            for address in filter(None, (*program.addresses.copy(), self._settings.public_url)):
                if address not in outcomes:
                    outcomes[address] = checks.first(address)
                elif outcomes[address].done():
                    if not (fault := outcomes[address].result()):
                        return Visitor(address).url
                    faults[address], pause = fault, min(_RETRY_SECONDS + waited / 10, _RECHECK_SECONDS)
                    outcomes[address] = checks.later(address, pause)
            is_spent = is_last_try and not program.has_registered and faults.keys() == outcomes.keys()
            if (is_spent or waited > _RESTART_SECONDS) and not self._is_in_use(faults.values()):
                break
            if waited > _EXPLAIN_SECONDS and not has_explained:
                has_explained = True
                self._explain("The tunnel has no working address yet. Lastcard keeps trying.", program)
                for address, fault in faults.items():
                    _say(f"Not {address}, because {fault}.")
        return ""

    def _watch(self, program: Program, checks: Checks, address: str) -> None:
        """A program may run on with a dead address, after the machine has slept for one."""
        misses, outcome = 0, checks.later(address, _RECHECK_SECONDS)
        while self._goes_on(program) and misses < _MISSES_UNTIL_DOWN:
            if outcome.done():
                fault = outcome.result()
                misses = misses + 1 if fault and not self._is_in_use([fault]) else 0
                outcome = checks.later(address, _RETRY_SECONDS if misses else _RECHECK_SECONDS)

    def _explain(self, what: str, program: Program) -> None:
        said = "".join(f"\n  | {line}" for line in program.last_lines.copy())
        _say(f"{what} The game goes on at home.{said and ' The tunnel last said:'}{said}")

    def _announce(self, address: str) -> None:
        self._tunnel.announce(address)
        if address == self._announced:
            _say("The tunnel is back, at the same address.")
            return
        news = "The tunnel has a new address. " if self._announced else ""
        is_made = not self._settings.password.get_secret_value()
        password = f"the password {self._tunnel.password}" if is_made else "your LASTCARD_PASSWORD"
        qr = io.StringIO()
        segno.make_qr(address).terminal(qr, compact=True, border=2)
        with suppress(OSError):  # nobody reads the output any more
            print(
                f"{news}Friends anywhere open {address}\n{qr.getvalue()}"
                f"Making a room there needs {password}\nJoining by a room's link needs none.\n"
                "Make your own room at the server's usual address: it works even if the tunnel stops.",
                flush=True,
            )
        self._announced = address


@contextmanager
def shared(listener: socket.socket, ways: list[Way], settings: Settings) -> Iterator[Tunnel]:
    """Keeps a tunnel to that listener open."""
    with TemporaryDirectory(prefix="lastcard-tunnel-") as folder:
        password = settings.password.get_secret_value() or _new_password()
        tunnel = Tunnel(listener.getsockname(), password, secrets.token_hex(16), Path(folder))
        tunnel.announce("")
        supervisor = _Supervisor(tunnel, ways, settings)
        thread = threading.Thread(target=supervisor.run, daemon=True)
        thread.start()
        try:
            yield tunnel
        finally:
            supervisor.stopping.set()
            thread.join()
