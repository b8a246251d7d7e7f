"""Rate limits, counted in each process. docs/protocol.md states them."""

import asyncio
import ipaddress
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from starlette.requests import HTTPConnection

from app.web.addresses.tunnel import is_through_tunnel
from app.web.limits.venues import Venues
from engine import Refused

MAX_SOCKETS = 250  # for each address
SOCKET_WAIT_SECONDS, MAX_WAITING_SOCKETS = 3, 500
CATCH_PAUSE_SECONDS = 2.0
MAX_TRACKED = 20_000
CHORES_AT_ONCE, MAX_CHORES = 3, 60  # for each address: under way, and waiting too
ALL_CHORES_AT_ONCE = 48
NEW_ROOM_BYTES = 4096
STORED_AT_ONCE, STORED_AN_HOUR = 16 * 10**6, 8 * 10**6


class Allowance:
    """A burst at once, and then a steady rate, for each of many callers."""

    def __init__(
        self, what: str, burst: int, per_minute: float, enabled: bool, why: str | None = None
    ) -> None:
        self._message = f"Too many {what}. Wait a {'while' if why else 'moment'}, and try again."
        self._why = why
        self._cost = 60 / per_minute if enabled else 0
        self._credit = (burst - 1) * self._cost
        self._paid_until: dict[object, float] = {}
        self._share: Callable[[object], float] | None = None

    def grow_with(self, share: Callable[[object], float]) -> None:
        """Each caller gets so many times the burst and the rate."""
        self._share = share

    def lighten(self, caller: object, factor: float) -> None:
        """What was used before the caller's share grew weighs less, too."""
        if (debt := self._paid_until.get(caller, 0) - time.monotonic()) > 0:
            self._paid_until[caller] -= debt * (1 - factor)

    def check(self, caller: object) -> None:
        if self._cost and self._paid_until.get(caller, 0) > time.monotonic() + self._credit:
            raise Refused("too_fast", self._message, self._why)

    def spend(self, caller: object) -> None:
        self.check(caller)
        self.charge(caller, 1)

    def charge(self, caller: object, amount: float) -> None:
        """For what has been used already, so it may leave a debt."""
        if self._cost:
            amount /= self._share(caller) if self._share else 1
            self._remember(
                caller, max(self._paid_until.get(caller, 0), time.monotonic()) + amount * self._cost
            )

    def exhaust(self, caller: object) -> None:
        """Starts the wait for one more again."""
        self._remember(caller, time.monotonic() + self._credit + self._cost)

    def _remember(self, caller: object, until: float) -> None:
        self._paid_until[caller] = until
        if len(self._paid_until) > MAX_TRACKED:
            debts = sorted(self._paid_until.items(), key=lambda debt: debt[1])
            self._paid_until = dict(debts[MAX_TRACKED // 2 :])


class Limits:
    def __init__(self, enabled: bool) -> None:
        self.open_sockets = 0
        self._enabled = enabled
        self._sockets: Counter[str] = Counter()
        self._waiting_sockets: Counter[str] = Counter()
        self._chores: Counter[str] = Counter()
        self._chore_slots: dict[str, asyncio.Semaphore] = {}
        self._all_chore_slots = asyncio.Semaphore(ALL_CHORES_AT_ONCE)
        # For each address.
        self.rooms = Allowance("new rooms", 120, 4, enabled)
        self.wrong_codes = Allowance("wrong codes", 120, 20, enabled)
        self.requests = Allowance("requests", 1200, 3000, enabled)
        self.costly = Allowance("QR codes and downloads", 240, 240, enabled)
        self.work_ms = Allowance("replays and hints", 20_000, 6000, enabled)
        self.stored = Allowance(
            "games from one address", STORED_AT_ONCE, STORED_AN_HOUR / 60, enabled, "stored_too_much"
        )
        self.standing_tables = Allowance("kept rooms", 12, 1 / (30 * 24 * 60), enabled, "too_many_kept")
        self.wrong_passwords = Allowance("wrong passwords", 10, 2, enabled)
        self.knocks = Allowance("requests for a seat", 40, 4, enabled)
        self.bundles = Allowance("links to another device", 60, 4, enabled)
        self.parties = Allowance("new parties", 20, 1 / 60, enabled, "too_many_parties")
        self.venues = Venues()
        self._growing = (self.rooms, self.wrong_codes, self.requests, self.costly, self.stored, self.bundles)
        for allowance in self._growing:
            allowance.grow_with(self.venues.share)
        # For all who come through the tunnel.
        self.wrong_tunnel_passwords = Allowance("wrong passwords", 100, 10, enabled)
        # For each socket or seat.
        self.guest_requests = Allowance("requests", 300, 1500, enabled)
        self.hints = Allowance("hints", 20, 60, enabled)
        self.commands = Allowance("commands", 60, 1800, enabled)
        self.overruns = Allowance("commands", 60, 60, enabled)
        self.talk = Allowance("messages", 5, 30, enabled)
        self.missed_catches = Allowance("missed catches", 1, 60 / CATCH_PAUSE_SECONDS, enabled)

    def welcome(self, address: str, code: str, guest_key: str = "") -> None:
        """The code of a party or of one of its tables was opened from this address, perhaps by a guest."""
        before = self.venues.share(address)
        self.venues.note(address, code, guest_key)
        if (factor := before / self.venues.share(address)) < 1:
            for allowance in self._growing:
                allowance.lighten(address, factor)

    def _most(self, usual: int, address: str) -> int:
        return int(usual * self.venues.share(address))

    def _has_no_space(self, address: str) -> bool:
        return self._enabled and self._sockets[address] >= self._most(MAX_SOCKETS, address)

    async def space_for_socket(self, address: str) -> None:
        """After a restart a whole party connects at once, and the limit grows only with each hello."""
        if not self._has_no_space(address) or self._waiting_sockets[address] >= MAX_WAITING_SOCKETS:
            return
        self._waiting_sockets[address] += 1
        try:
            for _ in range(SOCKET_WAIT_SECONDS * 10):
                await asyncio.sleep(0.1)
                if not self._has_no_space(address):
                    return
        finally:
            self._waiting_sockets[address] -= 1
            if not self._waiting_sockets[address]:
                del self._waiting_sockets[address]

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._has_no_space(address):
            raise Refused(
                "too_fast", f"This address may have {self._most(MAX_SOCKETS, address)} sockets open."
            )
        self.open_sockets += 1
        self._sockets[address] += 1
        try:
            yield
        finally:
            self.open_sockets -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    @asynccontextmanager
    async def chore(self, address: str) -> AsyncIterator[None]:
        """Bounds the long answers that are under way, and so the memory that they hold."""
        if self._enabled and self._chores[address] >= self._most(MAX_CHORES, address):
            raise Refused("too_fast", f"One address may wait for {MAX_CHORES} downloads at once.")
        slots = self._chore_slots.setdefault(address, asyncio.Semaphore(CHORES_AT_ONCE))
        self._chores[address] += 1
        try:
            async with slots, self._all_chore_slots:
                self.work_ms.check(address)
                yield
        finally:
            self._chores[address] -= 1
            if not self._chores[address]:
                del self._chores[address], self._chore_slots[address]

    @contextmanager
    def guessing(self, address: str, has_token: bool = False, has_pass: bool = False) -> Iterator[None]:
        """Counts wrong codes. Past the limit no code is confirmed, but a right token still opens its seat."""
        if not has_token:
            self.wrong_codes.check(address)
        try:
            yield
        except Refused as refusal:
            is_wrong = refusal.code in ("no_such_room", "bad_token") and not refusal.why
            if is_wrong or (has_pass and refusal.code == "private"):
                self.wrong_codes.spend(address)
            raise


def address_of(connection: HTTPConnection) -> str:
    """Whose limits a request counts against. A tunnel's guest cannot use up those of someone at home."""
    customer = _customer(connection.client.host[:64] if connection.client else "")
    return f"tunnel {customer}" if is_through_tunnel(connection) else customer


def _customer(host: str) -> str:
    """One IPv6 customer has a whole /64."""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())
