"""The rooms of a party's tables. This node follows the unfinished ones as if it had a socket at each."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from app.effects import Change
from app.live.live_document import QUIET_MS
from app.live.node import Node
from app.live.room.live_room import LiveRoom
from app.live.room.room_copy import encoded
from app.party.codes import with_replacements
from app.party.state import Party
from app.room.changes import Edit
from app.room.draft import Draft
from app.room.model.kinds import PartyTable
from app.room.model.room import Room
from app.store.contract import write_of
from engine import Refused

_AT_ONCE = 20  # tables, so that moves elsewhere do not wait for hundreds


@dataclass(slots=True)
class _Followed:
    live: LiveRoom
    use: ExitStack
    version: int = 0
    heard_at: int = 0
    deserted_at: int | None = None  # as this node has seen it, so a restart counts against nobody


class FollowedTables:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._followed: dict[str, _Followed] = {}

    def follow(self, codes: Iterable[str]) -> None:
        """These, and no others."""
        wanted = {*codes}
        for code in self._followed.keys() - wanted:
            self._followed.pop(code).use.close()
        for code in wanted - self._followed.keys():
            use = ExitStack()
            self._followed[code] = _Followed(use.enter_context(self._node.room(code)), use)
            self._node.watch(code)

    def room(self, code: str) -> Room | None:
        return self._followed[code].live.copy.document if code in self._followed else None

    def rooms(self) -> Iterator[Room]:
        return filter(None, map(self.room, self._followed))

    async def find_or_make(self, code: str, make: Callable[[int], Room]) -> Room | None:
        """None if the code belongs to something that is no room, or to one that is damaged."""
        node = self._node
        new = encoded(Change(make(node.heartbeat.now())))
        await node.store.swap(write_of(code, b"", node.heartbeat.new_stamp(), new))
        with node.room(code) as live:
            try:
                return await live.copy.read()
            except Refused as refusal:
                if refusal.code == "newer_format":
                    raise
                return None

    async def edit_each(self, party: Party, codes: Iterable[str], edit: Edit) -> None:
        """Also those of earlier heats. A code with no table of this party is passed over."""
        left = [*codes]
        for start in range(0, len(left), _AT_ONCE):
            await asyncio.gather(*(self._edit(party, code, edit) for code in left[start : start + _AT_ONCE]))

    async def _edit(self, party: Party, first_code: str, edit: Edit) -> None:
        for code in with_replacements(party, first_code):
            with self._node.room(code) as live:
                try:
                    kind = (await live.copy.read()).kind
                    if isinstance(kind, PartyTable) and kind.party == party.code:
                        await live.copy.change(partial(live.decide_as_found, edit))
                        return
                except Refused as refusal:
                    if refusal.code not in ("no_such_room", "room_unreadable"):
                        raise

    async def delete(self, party: Party, codes: Iterable[str]) -> None:
        await self.edit_each(party, codes, Draft.delete)

    def excuse(self) -> None:
        """After a stall, everyone has their full time to come back."""
        for table in self._followed.values():
            table.deserted_at = None

    async def tend(self, code: str, edit: Callable[[Draft, int], None]) -> None:
        """`edit` is also told for how long the room has been deserted. It writes only if it changes it."""
        table, now = self._followed[code], self._node.heartbeat.now()
        copy = table.live.copy

        def with_time_deserted(draft: Draft) -> None:
            if draft.room.first_socket:
                table.deserted_at = None
            elif table.deserted_at is None or table.deserted_at > draft.now:
                table.deserted_at = draft.now
            edit(draft, draft.now - (table.deserted_at or draft.now))

        decide = partial(table.live.decide_as_found, with_time_deserted)
        try:
            if copy.document and copy.document.version != table.version:
                table.version, table.heard_at = copy.document.version, now
            elif abs(now - table.heard_at) > QUIET_MS:  # publishing can lose a message
                table.heard_at = now
                await copy.read()
            # Tried on the copy first, so that no move waits for the room's lock.
            if copy.document and decide(copy.document, now) and await copy.change(decide):
                table.deserted_at = None
        except Refused:
            if copy.document:  # otherwise it has gone, and the party makes it again
                raise
