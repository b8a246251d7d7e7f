"""`lastcard doctor`: checks an installation from outside, and names what mends each fault."""

import argparse
import re
import time
from collections.abc import Callable
from typing import Any

import msgspec

from app.cli.failure import Failure
from app.cli.visitor import Fault, Visitor

_MOST_SECONDS_OFF = 10
_FOR_A_PAGE = {
    0: "Check that the server runs, its LASTCARD_HOST and LASTCARD_PORT, the firewall and the certificate",
    3: "Give the doctor the address that it leads to",
    401: "A proxy asks for a password: give the address as https://USER:PASSWORD@host",
    5: "The proxy does not reach the server: point it at LASTCARD_HOST and LASTCARD_PORT",
}
_UNDER_A_PATH = "If Lastcard is served under a path, put the whole address in LASTCARD_PUBLIC_URL"
_FOR_A_STORE = {
    "": "The store is down, or refuses. Check the Redis in REDIS_URL: the server's log has its words",
    "damaged": "The store is damaged: restore a backup. The server's log gives the steps",
    "full": "The store is full: free some space on its disk, or raise Redis's maxmemory",
    "forbidden": "The server may not write to its folder. Its log gives the command that mends it",
}
_FOR_A_RISK = {
    "no_append_only_file": "Redis keeps no append-only file. "
    "Tell it: CONFIG SET appendonly yes, CONFIG REWRITE",
    "evicts_keys": "Redis may evict keys. Tell it: CONFIG SET maxmemory-policy noeviction, CONFIG REWRITE",
    "replica_gone": "Redis's replica is gone or far behind, so a failover can lose moves. "
    "Bring it back. If it is gone for good, restart Lastcard once it has been gone for an hour",
}
_WITHOUT_A_RIGHT = {
    "+scan": "list or back up the rooms",
    "+info": "check its settings and replicas",
    "+wait": "wait for a replica",
    "+bgrewriteaof": "take deleted names off the disk",
}


class _Health(msgspec.Struct):
    why: str = ""
    risks: list[str] = []
    missing_rights: list[str] = []


def _health_in(body: str) -> _Health:
    try:
        return msgspec.json.decode(body, type=_Health)
    except msgspec.DecodeError:  # a proxy's own page
        return _Health()


class _Checks:
    """Each check returns what it found, or raises a `Fault` that ends with the remedy."""

    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self._facts: dict[str, Any] = {}
        self._seconds_ahead = 0.0

    def page(self) -> str:
        try:
            self._visitor.page()
            before = time.time()
            self._facts = self._visitor.checkup()
        except Fault as fault:
            remedy = _FOR_A_PAGE.get(fault.status) or _FOR_A_PAGE.get(fault.status // 100, _UNDER_A_PATH)
            if "checkup" in str(fault):
                remedy = "Let the proxy pass all of /api/, and upgrade a Lastcard 1.1 or older"
            raise Fault(f"{fault}. {remedy}") from None
        now = self._facts["now"] / 1000
        self._seconds_ahead = now - min(max(now, before), time.time())
        return f"Lastcard {self._facts['version']} answers"

    def socket(self) -> str:
        try:
            self._visitor.socket()
        except Fault as fault:
            remedy = "Let the proxy pass WebSockets: HTTP/1.1, with the Upgrade and Connection headers"
            raise Fault(f"{fault}. {remedy}") from None
        return "a WebSocket carries frames both ways"

    def address(self) -> str:
        caller, named = self._facts["caller"], self._facts["forwarded_for"]
        shared = f"all players count as {caller}, and share its limits"
        if named and caller not in named:
            raise Fault(f"{shared}. Set LASTCARD_TRUSTED_PROXIES={caller}")
        if not named and (self._visitor.is_proxied or self._visitor.scheme == "https"):
            raise Fault(
                f"{shared}. Let the proxy send X-Forwarded-For, and set LASTCARD_TRUSTED_PROXIES={caller}"
            )
        return f"the server sees this machine as {caller}"

    def scheme(self) -> str:
        if self._facts["scheme"] != self._visitor.scheme:
            raise Fault(
                f"the server takes {self._visitor.scheme} for {self._facts['scheme']}. "
                "Let the proxy send X-Forwarded-Proto, and put its address in LASTCARD_TRUSTED_PROXIES"
            )
        return f"the server knows that it is reached by {self._visitor.scheme}"

    def links(self) -> str:
        origin, source, url = self._facts["origin"], self._facts["origin_from"], self._visitor.url
        if source == "setting" and origin != url:
            raise Fault(f"they begin with {origin}. If players open {url}, set LASTCARD_PUBLIC_URL to that")
        host = re.sub(r":(80|443)$", "", self._facts["host"])
        if source in ("request", "adapter") and host != re.sub(r":(80|443)$", "", self._visitor.host):
            raise Fault(
                f"the server takes itself for {host}, so link previews lead there. "
                f"Let the proxy pass the Host header, or set LASTCARD_PUBLIC_URL={url}"
            )
        return f"they begin with {origin}"

    def clock(self) -> str:
        if abs(self._seconds_ahead) > _MOST_SECONDS_OFF:
            side = "ahead of" if self._seconds_ahead > 0 else "behind"
            raise Fault(
                f"the server's is {abs(self._seconds_ahead):.0f} s {side} this machine's. "
                "Switch on NTP where the time is wrong: timedatectl set-ntp true"
            )
        return f"the server's is within {_MOST_SECONDS_OFF} s of this machine's"

    def store(self) -> str:
        try:
            health = _health_in(self._visitor.get("/healthz"))
        except Fault as fault:
            remedy = _FOR_A_STORE.get(_health_in(fault.body).why, _FOR_A_STORE[""])
            raise Fault(f"{fault}. {remedy if fault.status == 503 else 'Let the proxy pass it'}") from None
        faults = [_FOR_A_RISK[risk] for risk in health.risks if risk in _FOR_A_RISK]
        if rights := health.missing_rights:
            lacks = ", or ".join(_WITHOUT_A_RIGHT.get(right, right) for right in rights)
            faults.append(f"Redis does not let it {lacks}. Give its user these rights: {' '.join(rights)}")
        if faults:
            raise Fault(". ".join(faults))
        accepted = ". Redis may forget it, as LASTCARD_REDIS_MAY_FORGET allows"
        return f"a move can be stored{accepted if 'may_forget' in health.risks else ''}"


def _passes(check: Callable[[], str]) -> bool:
    try:
        is_well, finding = True, check()
    except Fault as fault:
        is_well, finding = False, str(fault)
    printable = "".join(filter(str.isprintable, finding))  # some of it is the server's word
    print(f"{'ok' if is_well else 'FAULT':5} {check.__name__}: {printable}.", flush=True)
    return is_well


def _visitor_for(typed: str) -> Visitor:
    """A room's link will do too."""
    url = re.sub(r"/r/[\w-]+(/tv)?/?$", "", re.split("[?#]", typed.strip())[0])
    if "://" not in url:
        url = f"{'http' if re.search(r':[0-9]+(/|$)', url) else 'https'}://{url}"
    try:
        if re.fullmatch(r"(?i)https?://[^/:\s]\S*", url):
            return Visitor(url)
    except ValueError:
        pass
    raise Failure("the doctor needs an address such as https://cards.example.com.")


def run(arguments: argparse.Namespace) -> int:
    checks = _Checks(_visitor_for(arguments.url))
    if not _passes(checks.page):
        return 1
    others = (checks.socket, checks.address, checks.scheme, checks.links, checks.clock, checks.store)
    return int(False in [*map(_passes, others)])
