"""Checks that an address leads through the tunnel, without spoiling a name that is not yet in DNS."""

import re
import threading
from concurrent.futures import Future

from app.cli.tunnel.programs import Program
from app.cli.visitor import Fault, Visitor
from app.web.addresses.links import reach_of
from app.web.addresses.tunnel import Tunnel

# A resolver remembers for half an hour that a name was missing, so a new one gets time to appear.
_DNS_SECONDS, _QUICK_DNS_SECONDS = 3, 10
# All quick tunnels are served where this name is, so a check can go there and look nothing new up.
_QUICK_TUNNELS_EDGE = "api.trycloudflare.com"
_NAME_IS_OLD_SECONDS = 120  # then a check that fails there tries the tunnel's own name too

Outcome = Future[Fault | None]


def _is_quick(address: str) -> bool:
    return bool(re.match(r"\w+://[\w-]+\.trycloudflare\.com(?![\w.-])", address))


class Checks:
    """For one run of a program. Each is in a thread, since an address that hangs must hold up nothing."""

    def __init__(self, tunnel: Tunnel, program: Program) -> None:
        self._tunnel, self._program = tunnel, program

    def first(self, address: str) -> Outcome:
        usual = _DNS_SECONDS if reach_of(address) == "anyone" else 0
        return self.later(address, _QUICK_DNS_SECONDS if _is_quick(address) else usual)

    def later(self, address: str, seconds: float) -> Outcome:
        outcome = Outcome()

        def check() -> None:
            via = _QUICK_TUNNELS_EDGE if _is_quick(address) else ""
            fault = self._fault_of(address, via)
            if fault and via and not fault.is_full and self._program.age > _NAME_IS_OLD_SECONDS:
                fault = self._fault_of(address, "")
            outcome.set_result(fault)

        timer = threading.Timer(seconds, check)
        timer.daemon = True
        timer.start()
        return outcome

    def _fault_of(self, address: str, via: str) -> Fault | None:
        try:
            visitor = Visitor(address, via)
            if reach_of(address) == "computer" and visitor.port == self._tunnel.listener[1]:
                raise Fault("it is this end of the tunnel")
            if visitor.checkup()["tunnel_mark"] != self._tunnel.mark:
                raise Fault("it does not lead through this tunnel")
            visitor.page()
            visitor.socket()
        except Fault as fault:
            return fault
        except ValueError as error:
            return Fault(str(error))
        return None
