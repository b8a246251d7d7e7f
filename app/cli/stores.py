"""Opens the store for a command, and says what to do if that fails."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.cli.failure import Failure
from app.edge.settings import Settings
from app.live.node import Node
from app.store.contract import Store, StoreUnavailable, StoreUnfit


@asynccontextmanager
async def opened(settings: Settings) -> AsyncIterator[Store]:
    store = settings.store()
    try:
        await store.open(Node(store))
        try:
            yield store
        finally:
            await store.close()
    except StoreUnfit as error:
        raise Failure(f"cannot use {str(error).rstrip('.')}.") from None
    except StoreUnavailable as error:
        advice = "Start it, or correct REDIS_URL." if settings.redis_url else "Check LASTCARD_DATA_DIR."
        raise Failure(f"cannot reach {str(error).rstrip('.')}. {advice}") from None
