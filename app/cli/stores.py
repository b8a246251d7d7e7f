"""Opens the store for a command, and says what to do if that fails."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.cli.failure import Failure
from app.live.node import Node
from app.store.contract import Store, StoreUnavailable, StoreUnfit
from app.web.settings import Settings

SAME_STORE = (
    "Give this command the server's own REDIS_URL or LASTCARD_DATA_DIR. "
    "The systemd unit has LASTCARD_DATA_DIR=/var/lib/lastcard."
)


@asynccontextmanager
async def opened(settings: Settings, may_create: bool = False) -> AsyncIterator[Store]:
    store = settings.store()
    try:
        if not (may_create or await store.exists()):
            raise Failure(f"there is no store in {store.name}. {SAME_STORE}")
        await store.open(Node(store))
        try:
            yield store
        finally:
            await store.close()
    except StoreUnfit as error:
        raise Failure(f"cannot use {error}") from None
    except StoreUnavailable as error:
        advice = "Start it, or correct REDIS_URL." if settings.redis_url else "Try again."
        raise Failure(f"cannot reach {str(error).rstrip('.')}. {advice}") from None
