"""A party at work on this node. Any node may take its next step, and each step is safe twice."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from app.effects import Change, Encoded
from app.live.copy import Context, Copy
from app.live.live_document import LONG_STALL_MS, LiveDocument
from app.live.node import Node
from app.live.party.audience import PartyAudience
from app.live.party.tables import FollowedTables
from app.live.viewer import CLOSE_FOR, Close, Viewer
from app.party import documents, guests, heats, tables
from app.party.state import Party, is_playing
from app.party.views import Scene, progress
from app.room.draft import Draft
from app.room.kinds.party_table import KEPT_SECONDS
from app.room.model.room import Room
from app.room.people.tokens import holder_of
from app.store.contract import Stored
from engine import Refused

Edit = Callable[[Party, int], Party]  # it is given the time too


class PartyCopy(Copy[Party]):
    __slots__ = ()

    def _decode(self, stored: Stored) -> Party:
        return documents.decode(stored.document)

    def _encode(self, change: Change[Party]) -> Encoded:
        return Encoded(documents.encode(change.document), seconds=KEPT_SECONDS)

    def _missing(self) -> Refused:
        return documents.no_such_party()


def _is_running(party: Party | None) -> bool:
    if party is None:
        return False
    return party.status not in ("gathering", "over") or not all(table.done for table in party.tables)


class LiveParty(LiveDocument[Party]):
    """Once it has started, it stays at work until it is over, whether or not anyone is connected."""

    _COPY = PartyCopy

    def __init__(self, code: str, context: Context, on_rest: Callable[["LiveParty"], None]) -> None:
        super().__init__(code, context, on_rest)
        self.tables: FollowedTables
        self._audience = PartyAudience()
        self._scene: Scene | None = None
        self._catching_up = asyncio.Lock()
        self._is_stopping = False

    @property
    def at_rest(self) -> bool:
        return super().at_rest and (self._is_stopping or not _is_running(self.copy.document))

    @property
    def _has_sockets(self) -> bool:
        return bool(self._audience) or _is_running(self.copy.document)

    def stop(self) -> None:
        self._is_stopping = True
        self.nudge()

    def disarm(self) -> None:
        super().disarm()
        if self.at_rest:
            self.tables.follow(())

    def check(self, now: int) -> None:
        """The tables are looked at on the heartbeat, so a move costs the party nothing."""
        super().check(now)
        if _is_running(self.copy.document):
            self.nudge()
        if self._scene:
            self._audience.show(self._scene, now)

    def lost(self, why: Refused | None) -> None:
        self._scene = None
        self.tables.follow(())
        self._audience.close_all(
            *((CLOSE_FOR[why.code], why.code) if why else (Close.RECONNECT, "fell_back"))
        )

    def _show(self, document: Party, news: bytes, now: int) -> None:
        if document.laid:
            self._scene = Scene(document)
            self._audience.show(self._scene, now)
        else:
            self.nudge()

    def _due_at(self, document: Party, now: int) -> int | None:
        return None if self._is_stopping else heats.break_ends_at(document)

    async def _edit(self, edit: Edit) -> bool:
        """Returns whether the party has changed."""

        def decide(party: Party, now: int) -> Change[Party] | None:
            edited = edit(party, now)
            return None if edited == party else Change(replace(edited, version=party.version + 1))

        return await self.copy.change(decide) is not None

    async def change(self, edit: Edit) -> Scene:
        """Results that are in count first, so that ending a party loses none."""
        await self.read()
        await self._edit(edit)
        return await self._catch_up()

    async def read(self, key: str = "") -> Scene:
        """A guest who asks is here."""
        await self.copy.read()
        await self._catch_up()
        return await self.hear_from(key)

    async def hear_from(self, key: str) -> Scene:
        def asked(party: Party, now: int) -> Party:
            if not (guest := holder_of(party.guests, key)):
                return party
            seated_at = (one.code for one in party.tables if not one.done and guest.id in one.players)
            return tables.with_question(party, guest, self.tables.room(next(seated_at, "")), now)

        if key:
            await self._edit(asked)
        return self._scene or await self._catch_up()

    async def admit(self, viewer: Viewer, key: str, is_screen: bool) -> None:
        scene = await self.read(key)
        if key and not guests.is_organiser(scene.party, key):
            guests.guest_with_key(scene.party, key)
        self._audience.add(viewer, key, is_screen, scene, self._heartbeat.now())

    def dismiss(self, viewer: Viewer) -> None:
        self._audience.discard(viewer)

    async def _do_what_is_due(self) -> None:
        if self._is_stopping:
            return
        now = self._heartbeat.now()
        if self.stalled_since is not None and abs(now - self.stalled_since) > LONG_STALL_MS:
            self.tables.excuse()
        self.stalled_since = None
        party = (await self._catch_up(tends_tables=True)).party
        if self._audience.has_screens and is_playing(party):
            self._audience.show_progress([progress(room) for room in self.tables.rooms()])

    async def _catch_up(self, tends_tables: bool = False) -> Scene:
        """Takes every step that is due. The scene has only tables that exist."""
        async with self._catching_up:
            while True:
                party = self.copy.document or await self.copy.read()
                await self._find_tables(party)
                if tends_tables or party.status == "over":
                    await self._tend_tables(party)
                has_changed = await self._edit(self._follow_tables)
                if not has_changed and self._scene and self._scene.party is self.copy.document:
                    return self._scene

    async def _find_tables(self, party: Party) -> None:
        self.tables.follow(table.code for table in party.tables if not table.done)
        unseen = [
            (number, table.code)
            for number, table in enumerate(party.tables, 1)
            if not (table.done or self._room_of(party, number))
        ]
        await asyncio.gather(*(self._find_table(party, number, code) for number, code in unseen))

    async def _find_table(self, party: Party, number: int, code: str) -> None:
        """A room is made only where there is none. A table whose code is taken gets another."""
        room = await self.tables.find_or_make(code, partial(tables.new_room, party, number))
        if not (room and tables.is_table_of(party, number, room)):
            await self._edit(lambda party, now: heats.with_another_code(party, number, code))

    def _room_of(self, party: Party, number: int) -> Room | None:
        room = self.tables.room(party.tables[number - 1].code)
        return room if room and tables.is_table_of(party, number, room) else None

    async def _tend_tables(self, party: Party) -> None:
        here = {guest.id for guest in party.guests}

        def tended(number: int, draft: Draft, deserted_ms: int) -> None:
            tables.follow_party(draft, party.tables[number - 1], here, is_playing(party))
            if tables.is_given_up(draft.room, deserted_ms, draft.now):
                tables.give_up(draft)

        for number, table in enumerate(party.tables, 1):
            if not table.done and self._room_of(party, number):
                await self.tables.tend(table.code, partial(tended, number))

    def _follow_tables(self, party: Party, now: int) -> Party:
        rooms = {at: self._room_of(party, at) for at, table in enumerate(party.tables, 1) if not table.done}
        if not party.laid:
            return replace(party, laid=True) if all(rooms.values()) else party
        for number, room in rooms.items():
            party = tables.with_result(party, number, room) if room else party
        return heats.tick(party, now)


@contextmanager
def party_in_use(node: Node, code: str) -> Iterator[LiveParty]:
    with node.use(LiveParty, code) as live:
        if not hasattr(live, "tables"):
            live.tables = FollowedTables(node)
        yield live


def wake_party(node: Node, code: str) -> None:
    with party_in_use(node, code) as live:
        if not live.copy.document:
            node.watch(code)
            live.nudge()
