"""A room of an older format is rewritten once, when it is first opened."""

import asyncio
from collections.abc import Callable

from app.live.copy import MAX_TRIES
from app.room.stored import documents
from app.room.stored.older.upgrade import upgrade
from app.store.contract import Store, Stored, StoreUnavailable, WholeRoom


async def upgrade_in_store(store: Store, code: str, new_stamp: Callable[[], bytes]) -> Stored | None:
    """Another node may be doing the same, and one of an older release may still be playing in the room."""
    for _ in range(MAX_TRIES):
        snapshot = await store.snapshot(code)
        if not (snapshot and documents.is_older(snapshot.stored.document)):
            return await store.load(code)
        pages = {page: await store.read_log(code, page, 0, count) for page, count in snapshot.pages.items()}
        headings = {page: lines[0] for page, lines in pages.items() if lines}
        room, notes, headings = await asyncio.to_thread(
            upgrade, snapshot.stored.document, snapshot.notes, headings
        )
        pages = {page: [heading, *pages[page][1:]] for page, heading in headings.items()}
        stored = Stored(new_stamp(), documents.document_of(room), documents.progress_of(room))
        if await store.replace(
            WholeRoom(code, stored, snapshot.seconds, notes, pages), snapshot.stored.stamp
        ):
            return stored
    raise StoreUnavailable(f"room {code} changed each time that it was being upgraded")
