"""A server that does one thing the plain way, to show what the trick gains: plain_node TRICK serve …"""

import asyncio
import sys
from contextlib import nullcontext
from typing import Any
from unittest.mock import patch

from app.cli import serve
from app.store.redis.pipes import Pipes
from bench.idle_node import main

_POOL = asyncio.Semaphore(100)  # redis-py's pool refuses more calls than this at once


async def _through_the_pool(pipes: Pipes, key: str, *command: Any, copied: bool = False) -> Any:
    async with _POOL:
        return await pipes._topology.client.execute_command(*command)


TRICKS: dict[str, Any] = {
    "collector": patch("app.web.application.rare_pauses", lambda sockets: nullcontext()),
    "pipes": patch.object(Pipes, "call", _through_the_pool),
    "connection": patch.dict(serve.UVICORN_OPTIONS, http="httptools", ws="websockets-sansio"),
}

if __name__ == "__main__":
    with TRICKS[sys.argv.pop(1)]:
        sys.exit(main())
