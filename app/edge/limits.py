"""Rate limits, counted in each process. docs/protocol.md states them."""

import asyncio
import ipaddress
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from starlette.requests import HTTPConnection

from engine import Refused

MAX_SOCKETS = 250  # for each address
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

    def check(self, caller: object) -> None:
        if self._cost and self._paid_until.get(caller, 0) > time.monotonic() + self._credit:
            raise Refused("too_fast", self._message, self._why)

    def spend(self, caller: object) -> None:
        self.check(caller)
        self.charge(caller, 1)

    def charge(self, caller: object, amount: float) -> None:
        """For what has been used already, so it may leave a debt."""
        if self._cost:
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
        self.standing_tables = Allowance("standing tables", 12, 1 / (30 * 24 * 60), enabled, "too_many_kept")
        self.wrong_passwords = Allowance("wrong passwords", 10, 2, enabled)
        self.knocks = Allowance("requests for a seat", 40, 4, enabled)
        # For each socket or seat.
        self.hints = Allowance("hints", 20, 60, enabled)
        self.commands = Allowance("commands", 60, 1800, enabled)
        self.overruns = Allowance("commands", 60, 60, enabled)
        self.talk = Allowance("messages", 5, 30, enabled)
        self.missed_catches = Allowance("missed catches", 1, 60 / CATCH_PAUSE_SECONDS, enabled)

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._enabled and self._sockets[address] >= MAX_SOCKETS:
            raise Refused("too_fast", f"One address may have {MAX_SOCKETS} sockets open.")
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
        if self._enabled and self._chores[address] >= MAX_CHORES:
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
    def guessing(self, address: str, has_token: bool = False) -> Iterator[None]:
        """Counts wrong codes. Past the limit no code is confirmed, but a right token still opens its seat."""
        if not has_token:
            self.wrong_codes.check(address)
        try:
            yield
        except Refused as refusal:
            if refusal.code in ("no_such_room", "bad_token"):
                self.wrong_codes.spend(address)
            raise


def address_of(connection: HTTPConnection) -> str:
    """One IPv6 customer has a whole /64."""
    host = connection.client.host[:64] if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())
