"""The public list: the rooms that their hosts have opened to anyone on the server.

With each heartbeat a node names its listed rooms, and learns those of the other nodes. Only codes travel
that way. The list is made from the rooms themselves, so no title has a second copy that must be erased, and
no unlisted room is ever read.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from typing_extensions import TypedDict

from app.live.heartbeat import Heartbeat
from app.room.model.room import Room, Status
from app.room.play.lineup import seats_taken
from app.room.stored import documents
from app.store.contract import Store
from engine import Refused

MAX_LISTED = 50
CACHE_MS = 1000  # how long one list answers for, however many ask


class ListedRoom(TypedDict):
    code: str
    title: str
    players: int  # how many seats are taken, bots included
    seats: int
    status: Status


def _order(room: Room) -> tuple[bool, bool, int, str]:
    """First those with a free seat, and among them those that are about to deal. Then the oldest."""
    return seats_taken(room) >= room.rules.seats, bool(room.playing), room.made_at, room.code


def _entry(room: Room) -> ListedRoom:
    return {
        "code": room.code,
        "title": room.settings.title,
        "players": seats_taken(room),
        "seats": room.rules.seats,
        "status": room.status,
    }


class Listing:
    def __init__(self, store: Store, heartbeat: Heartbeat) -> None:
        self._store, self._heartbeat = store, heartbeat
        self._latest: asyncio.Task[list[ListedRoom]] | None = None
        self._begun_at = 0

    def chosen_from(self, rooms: Iterable[Room]) -> list[Room]:
        """Those of these rooms that the list shows, in its order."""
        shown = (room for room in rooms if room.door.is_listed and self._has_someone(room))
        return sorted(shown, key=_order)[:MAX_LISTED]

    def _has_someone(self, room: Room) -> bool:
        return any(one.socket and not self._heartbeat.is_dead(one.socket) for one in room.members)

    async def entries(self) -> list[ListedRoom]:
        """All who ask at about one time share one answer, or one failure of the store."""
        now = self._heartbeat.now()
        is_old = abs(now - self._begun_at) >= CACHE_MS  # the clock may jump either way
        if not self._latest or (is_old and self._latest.done()):
            self._latest, self._begun_at = asyncio.create_task(self._read()), now
        return await asyncio.shield(self._latest)

    async def _read(self) -> list[ListedRoom]:
        rooms = []
        for stored in filter(None, await asyncio.gather(*map(self._store.load, self._heartbeat.listed))):
            with suppress(Refused):  # a newer release has written it, so this node could seat nobody there
                rooms.append(documents.decode(stored.document, stored.progress))
            await asyncio.sleep(0)  # so that no move waits for all of them
        return [_entry(room) for room in self.chosen_from(rooms)]
