"""A party at work on this node. Any node may take its next step, and each step is safe twice."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from msgspec.structs import replace

from app.effects import Change, Delete, Encoded, Erase
from app.live.copy import Context, Copy
from app.live.live_document import LONG_STALL_MS, LiveDocument
from app.live.node import Node
from app.live.party.audience import Follower, Outbox, PartyAudience
from app.live.party.presence import REPORT_SECONDS, Presence
from app.live.party.tables import FollowedTables
from app.live.viewer import CLOSE_FOR, Close
from app.party import codes, documents, erasure, guests, heats, tables
from app.party.state import Party, is_playing
from app.party.views import DoorView, Scene, door_view, progress
from app.room.draft import Draft
from app.room.kinds.party_table import KEPT_SECONDS
from app.room.model.kinds import PartyTable
from app.room.model.room import Room
from app.room.people.tokens import holder_of
from app.store.contract import Stored
from engine import Refused

Edit = Callable[[Party, int], Party]  # it is given the time too

_WRITE_SECONDS = 0.15  # ample for another node to store its report


class PartyCopy(Copy[Party]):
    __slots__ = ()

    def _decode(self, stored: Stored) -> Party:
        return documents.decode(stored.document)

    def _encode(self, change: Change[Party]) -> Encoded:
        return Encoded(documents.encode(change.document), change.effects, seconds=KEPT_SECONDS)

    def _missing(self) -> Refused:
        return documents.no_such_party()


def _is_running(party: Party | None) -> bool:
    if party is None:
        return False
    if party.backlog or party.deleted:
        return True
    return party.status not in ("gathering", "over") or not all(table.done for table in party.tables)


class LiveParty(LiveDocument[Party]):
    """While it runs, it stays at work whether or not anyone is connected."""

    _COPY = PartyCopy

    def __init__(self, code: str, context: Context, on_rest: Callable[["LiveParty"], None]) -> None:
        super().__init__(code, context, on_rest)
        self.tables: FollowedTables
        self._audience = PartyAudience()
        self._scene: Scene | None = None
        self._catching_up = asyncio.Lock()
        self._is_stopping = False
        self._presence = Presence(self._heartbeat)
        self._report_timer: asyncio.TimerHandle | None = None
        self._is_report_due = False

    @property
    def at_rest(self) -> bool:
        party = self.copy.document
        stands = party and party.paused_at and party.laid and not party.backlog  # perhaps for days
        has_work = self._report_timer or (_is_running(party) and not stands)
        return super().at_rest and (self._is_stopping or not has_work)

    @property
    def _has_sockets(self) -> bool:
        return bool(self._audience or self._presence.sockets) or _is_running(self.copy.document)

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
        if (party := self.copy.document) and self._presence.reported(party, now) is not party:
            self._report_soon()  # such as when a second node has started
        if self._scene:
            self._show_scene(self._scene, now)

    def lost(self, why: Refused | None) -> None:
        self._scene = None
        self.tables.follow(())
        self._audience.close_all(
            *((CLOSE_FOR[why.code], why.code) if why else (Close.RECONNECT, "fell_back"))
        )

    def _show(self, document: Party, news: bytes, now: int) -> None:
        if document.deleted:
            self.lost(documents.no_such_party())
        elif document.laid:
            self._scene = Scene(document)
            self._show_scene(self._scene, now)
        else:
            self.nudge()

    def _show_scene(self, scene: Scene, now: int) -> None:
        if self._audience.has_organiser:
            self._audience.door = self.door_view(scene.party)
        self._audience.show(scene, now)

    def door_view(self, party: Party) -> DoorView:
        return door_view(party, self._heartbeat.now(), self.connected(party) if party.door.knocks else ())

    def connected(self, party: Party) -> set[str]:
        """The keys of the guests who have a socket open."""
        return self._presence.keys(party)

    async def hear_from_other_nodes(self) -> None:
        """Waits until `connected` has every socket that is open now, and none that has closed."""
        if self._presence.has_other_nodes:
            await asyncio.sleep(REPORT_SECONDS + _WRITE_SECONDS)

    @contextmanager
    def socket_of(self, key: str) -> Iterator[None]:
        """For as long as it is open, to the party or to one of its tables."""
        own = Counter([key] if key else [])
        self._presence.sockets += own
        self._report_soon()
        try:
            yield
        finally:
            self._presence.sockets -= own
            self._report_soon()

    def _report_soon(self) -> None:
        def report() -> None:
            self._report_timer, self._is_report_due = None, True
            self.nudge()

        if not self._report_timer:
            self._report_timer = asyncio.get_running_loop().call_later(REPORT_SECONDS, report)

    def _due_at(self, document: Party, now: int) -> int | None:
        return None if self._is_stopping else heats.break_ends_at(document)

    async def _edit(self, edit: Edit) -> bool:
        """Returns whether the party has changed."""

        def decide(party: Party, now: int) -> Change[Party] | None:
            if party.deleted or (edited := edit(party, now)) == party:
                return None
            edited = replace(self._presence.reported(edited, now), version=party.version + 1)
            return Change(edited, effects=[Erase()] if edited.erasures > party.erasures else [])

        return await self.copy.change(decide) is not None

    async def change(self, edit: Edit) -> Scene:
        """Results that are in count first, so that ending a party loses none."""
        await self.read()
        await self._edit(edit)
        return await self._catch_up()

    async def delete(self, key: str) -> Scene:
        """Returns what was left of it at the end."""
        guests.require_organiser(party := (await self.read()).party, key)
        await self._edit(lambda party, now: erasure.delete(party))
        with suppress(Refused):  # as its last step, it finds that there is no such party
            await self._catch_up()
        return Scene(erasure.delete(party))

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

    async def admit(self, outbox: Outbox, follower: Follower) -> None:
        scene = await self.read(key := follower.key)
        if key and not guests.is_organiser(scene.party, key):
            guests.guest_with_key(scene.party, key)
        if follower.organises(scene.party):
            self._audience.door = self.door_view(scene.party)
        self._audience.add(outbox, follower, scene, self._heartbeat.now())

    def dismiss(self, outbox: Outbox) -> None:
        self._audience.discard(outbox)

    async def _do_what_is_due(self) -> None:
        if self._is_stopping:
            return
        now = self._heartbeat.now()
        if self.stalled_since is not None and abs(now - self.stalled_since) > LONG_STALL_MS:
            self.tables.excuse()
        self.stalled_since = None
        if self._is_report_due:
            self._is_report_due = False
            await self._edit(self._presence.reported)
        party = (await self._catch_up(tends_tables=True)).party
        if self._audience.has_screens and is_playing(party):
            self._audience.show_progress([progress(room) for room in self.tables.rooms()])

    async def _catch_up(self, tends_tables: bool = False) -> Scene:
        """Takes every step that is due. The scene has only tables that exist."""
        async with self._catching_up:
            while True:
                party = self.copy.document or await self.copy.read()
                if party.deleted:
                    await self._finish_deleting(party)
                    raise documents.no_such_party()
                await self._find_tables(party)
                if tends_tables or party.status == "over":
                    await self._tend_tables(party)
                has_changed = await self._edit(self._follow_tables)
                if has_changed or not (scene := self._scene) or scene.party is not self.copy.document:
                    continue
                if not scene.party.backlog:
                    return scene
                await self._clear_backlog(scene.party)

    async def _clear_backlog(self, party: Party) -> None:
        """It stays stored until each table has followed, so that the work outlives this node."""
        assert party.backlog
        await self.tables.edit_each(party, party.backlog.codes, partial(tables.catch_up, party=party))
        await self._edit(
            lambda newest, now: replace(newest, backlog=None) if newest.backlog == party.backlog else newest
        )

    async def _finish_deleting(self, party: Party) -> None:
        await self.tables.delete(party, codes.every_table(party))
        await self.copy.change(
            lambda left, now: Change(replace(left, version=left.version + 1), effects=[Delete()])
        )

    async def _find_tables(self, party: Party) -> None:
        self.tables.follow(table.code for table in party.tables if not table.done)
        unseen = [
            (number, table.code)
            for number, table in enumerate(party.tables, 1)
            if not (table.done or self._room_of(party, number))
        ]
        await asyncio.gather(*(self._find_table(party, number, code) for number, code in unseen))
        if unseen and await self._is_past(party):  # then this node may have made a table again
            await self.tables.delete(party, (code for _, code in unseen))

    async def _is_past(self, party: Party) -> bool:
        """Whether its tables have been deleted since."""
        try:
            newest = await self.copy.read()
            return newest.deleted or newest.edition > party.edition
        except Refused as refusal:
            return refusal.code == "no_such_room"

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
            tables.follow_course(draft, party.tables[number - 1], here, is_playing(party))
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


@contextmanager
def at_a_table(node: Node, code: str, key: str) -> Iterator[None]:
    """For a guest's socket. After a restart, it may be the first that this node hears of the party."""
    with party_in_use(node, code) as live, live.socket_of(key):
        node.watch(code)
        if not live.copy.document:
            live.nudge()
        yield


async def edit_party_of(node: Node, table: Room, edit: Callable[[Party], Party]) -> bool:
    """For what a guest does at a table that is the party's to know. False if no party knows them."""
    if not isinstance(table.kind, PartyTable):
        return False
    with party_in_use(node, table.kind.party) as live:
        try:
            await live.change(lambda party, now: edit(party))
        except Refused as refusal:
            if refusal.code in ("no_such_room", "bad_token"):
                return False
            raise
    return True
