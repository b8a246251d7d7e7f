from unittest.mock import Mock

import pytest

from app.store.sqlite.store import SqliteStore


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data/rooms.sqlite3"


@pytest.fixture
async def open_store(path):
    """Opens the store as a tool does or, with `serving`, as a server."""
    opened = []

    async def open_store(serving=False):
        store = SqliteStore(path)
        await store.open(Mock())
        opened.append(store)
        if serving:
            await store.enlist()
        return store

    yield open_store
    for store in opened:
        await store.close()
