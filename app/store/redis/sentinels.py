"""Asks every Sentinel, ten times a second, where the primary is and whether it is being replaced.

Of their latest answers, the one with the highest epoch counts. No epoch is remembered beyond those answers,
because Sentinels that start from a fresh config count from 0 again.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any, Self
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from redis.asyncio import Redis
from redis.exceptions import RedisError

ASK_SECONDS = 0.1
LONGEST_HOLD_SECONDS = 10  # a failover that is stuck leaves the old primary in charge


class Sentinels:
    """docs/self-hosting.md gives the form of the URL."""

    def __init__(self, url: str, options: Callable[[], dict[str, Any]]) -> None:
        parts = urlsplit(url)
        self._service, _, database = parts.path.strip("/").partition("/")
        if not self._service:
            raise ValueError("a Sentinel URL ends with the service's name, such as /mymaster")
        scheme, query = parts.scheme.partition("+")[0], dict(parse_qsl(parts.query))
        login, at, addresses = parts.netloc.rpartition("@")
        password = quote(query.pop("sentinel_password", ""), safe="")
        self._around_address = f"{scheme}://{login}{at}", f"/{int(database or 0)}?{urlencode(query)}"
        start, tls = (
            f"{scheme}://{password and f':{password}@'}",
            {k: v for k, v in query.items() if "ssl" in k},
        )
        self._clients = [
            Redis.from_url(f"{start}{_with_port(address)}?{urlencode(tls)}", **options())
            for address in addresses.split(",")
        ]
        self.primary = ""
        self._answers: dict[Redis, tuple[int, str]] = {}  # the epoch and the address
        self._silent: set[Redis] = set()
        self.tasks: set[asyncio.Task[None]] = set()
        self._failing_over: dict[Redis, float] = {}  # since when each says so
        self._changed = asyncio.Event()

    @property
    def primary_url(self) -> str:
        return self.primary.join(self._around_address)

    @property
    def is_failing_over(self) -> bool:
        return any(time.monotonic() - since < LONGEST_HOLD_SECONDS for since in self._failing_over.values())

    async def start(self) -> Self:
        errors = await asyncio.gather(*map(self._ask, self._clients), return_exceptions=True)
        if not self.primary:
            await self.close()
            raise ConnectionError(f"no Sentinel names a primary for {self._service}: {errors[-1]}")
        self.tasks = {asyncio.create_task(self._keep_asking(client)) for client in self._clients}
        return self

    async def news(self) -> bool:
        await self._changed.wait()
        self._changed.clear()
        return True

    def forget_the_silent(self) -> None:
        """A silent Sentinel's answer stands, so that one that lags cannot lead back to an old primary.

        That ends when another Sentinel has news, or the connection to the primary fails.
        """
        for client in self._silent:
            self._answers.pop(client, None)

    async def close(self) -> None:
        for client in self._clients:
            await client.aclose()

    async def _keep_asking(self, client: Redis) -> None:
        while True:
            await asyncio.sleep(ASK_SECONDS)
            try:
                await self._ask(client)
            except (RedisError, OSError):
                self._silent.add(client)

    async def _ask(self, client: Redis) -> None:
        said = await client.execute_command("SENTINEL", "MASTER", self._service)  # type: ignore[no-untyped-call]
        facts = {name.decode(): value.decode() for name, value in zip(said[::2], said[1::2], strict=True)}
        self._silent.discard(client)
        if "failover_in_progress" in facts["flags"]:
            self._failing_over.setdefault(client, time.monotonic())
            return
        host = f"[{facts['ip']}]" if ":" in facts["ip"] else facts["ip"]
        answer = int(facts["config-epoch"]), f"{host}:{facts['port']}"
        if answer != self._answers.get(client):
            self.forget_the_silent()
        self._answers[client] = answer
        if (primary := max(self._answers.values())[1]) != self.primary:
            self.primary = primary
            self._changed.set()
            await asyncio.sleep(0)  # so that the new address is in use before writes go on
        self._failing_over.pop(client, None)


def _with_port(address: str) -> str:
    return address if urlsplit(f"//{address}").port else f"{address}:26379"
