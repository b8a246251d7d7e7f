"""Asks every Sentinel, ten times a second, where the primary is and whether it is being replaced."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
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
        self.primary, self._epoch = "", -1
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

    async def close(self) -> None:
        for client in self._clients:
            await client.aclose()

    async def _keep_asking(self, client: Redis) -> None:
        while True:
            await asyncio.sleep(ASK_SECONDS)
            with suppress(RedisError, OSError):
                await self._ask(client)

    async def _ask(self, client: Redis) -> None:
        said = await client.execute_command("SENTINEL", "MASTER", self._service)  # type: ignore[no-untyped-call]
        facts = {name.decode(): value.decode() for name, value in zip(said[::2], said[1::2], strict=True)}
        if "failover_in_progress" in facts["flags"]:
            self._failing_over.setdefault(client, time.monotonic())
            return
        if int(facts["config-epoch"]) > self._epoch:
            host = f"[{facts['ip']}]" if ":" in facts["ip"] else facts["ip"]
            self.primary, self._epoch = f"{host}:{facts['port']}", int(facts["config-epoch"])
            self._changed.set()
            await asyncio.sleep(0)  # so that the new address is in use before writes go on
        self._failing_over.pop(client, None)


def _with_port(address: str) -> str:
    return address if urlsplit(f"//{address}").port else f"{address}:26379"
