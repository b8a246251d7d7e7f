"""A room at work on this node: it seats its viewers, takes their commands, and follows the room's agenda."""

import asyncio
import secrets
import time
from collections.abc import Callable

from msgspec.json import encode

from app.effects import Change
from app.live.chores import Chore
from app.live.copy import NO_NEWS, Context
from app.live.live_document import LiveDocument
from app.live.room.audience import MAX_PARTY_SPECTATORS, MAX_SPECTATORS, Audience
from app.live.room.logs import BotMemory, RoundLog
from app.live.room.room_copy import RoomCopy
from app.live.viewer import CLOSE_FOR, Close, Viewer
from app.room import agenda
from app.room.changes import Edit, decide
from app.room.commands.command import Command
from app.room.commands.dispatch import carry_out
from app.room.draft import Draft
from app.room.kinds import standing_table
from app.room.model.kinds import PartyTable
from app.room.model.members import CutOff, Line, Member, Online
from app.room.model.room import Room, Watchers
from app.room.people import presence, privacy
from app.room.people.tokens import member_with_key
from app.room.play import autoplay, clocks, stalls
from app.room.play.races import NotYet
from app.store.contract import NODE_SILENCE_MS, StoreUnavailable
from engine import Refused
from engine.bots.memory import History, noted

SECOND_NODE_MS = 1000
_OVERDUE_MS = 20_000  # no node lets a deadline wait so long, unless the clock has jumped
_RENEW_MS = 3600_000


def new_seed() -> str:
    return secrets.token_hex(16)


class LiveRoom(LiveDocument[Room]):
    _COPY = RoomCopy

    def __init__(self, code: str, context: Context, on_rest: Callable[["LiveRoom"], None]) -> None:
        super().__init__(code, context, on_rest)
        self._audience = Audience()
        self._bot_memory = BotMemory()
        self._has_new_watchers = False
        self._calm: tuple[Member, ...] | None = None  # these members were all here, and played in person

    @property
    def _has_sockets(self) -> bool:
        return bool(self._audience)

    async def _change(self, edit: Edit, payer: str = "") -> Change[Room] | None:
        """Whatever else a change does, it first makes up for a stall."""
        stalled_since: int | None = None

        def after_the_stall(draft: Draft) -> None:
            nonlocal stalled_since
            if self.stalled_since is not None:
                stalled_since = min(self.stalled_since, stalled_since or self.stalled_since)
                self.stalled_since = None
            presence.after_a_stall(draft, stalled_since)
            edit(draft)

        try:
            return await self.copy.change(
                lambda room, now: decide(room, after_the_stall, now, new_seed), payer
            )
        except BaseException:
            if stalled_since is not None:
                super().stalled(stalled_since)
            raise

    def as_found(self, room: Room) -> Room:
        """The room as a newcomer finds it: those who have gone are marked as away. Nothing is stored."""
        change = decide(room, self._notice_who_has_gone, self._heartbeat.now(), new_seed)
        return change.document if change else room

    def decide_as_found(self, edit: Edit, room: Room, now: int) -> Change[Room] | None:
        """For a change that comes from no socket. What was found is stored only if `edit` adds to it."""

        def edit_as_found(draft: Draft) -> None:
            self._notice_who_has_gone(draft)
            found = draft.room
            edit(draft)
            if draft.room == found and not (draft.events or draft.effects):
                draft.room = room

        return decide(room, edit_as_found, now, new_seed)

    def _notice_who_has_gone(self, draft: Draft) -> None:
        self._drop_dead_sockets(draft)
        standing_table.begin_evening_if_due(draft)

    def _drop_dead_sockets(self, draft: Draft) -> None:
        """Marks as away whoever's socket has closed here, or whose node has fallen silent."""
        here = self._heartbeat.node

        def is_on_a_dead_node(one: Online | Watchers) -> bool:
            return one.node != here and self._heartbeat.is_dead(one)

        presence.disconnect(draft, is_on_a_dead_node, cut_off=True)
        privacy.drop_watchers(draft, is_on_a_dead_node)
        presence.disconnect(draft, lambda socket: socket.node == here and not self._audience.holds(socket))

    def _restore_the_cut_off(self, draft: Draft) -> None:
        """Another node took this one for dead, but these sockets are still here."""
        for member in draft.room.members:
            if isinstance(member.where, CutOff) and (socket := self._audience.socket_of(member.key)):
                presence.restore(draft, member, socket)

    async def seat(self, viewer: Viewer, key: str) -> None:
        def connect(draft: Draft) -> None:
            self._drop_dead_sockets(draft)
            presence.connect(draft, member := member_with_key(draft.room, key), self._heartbeat.node)
            if viewer.line:
                presence.note_line(draft, member, viewer.line)

        try:
            change = await self._change(connect)
        except (StoreUnavailable, asyncio.CancelledError):
            self._stale = True  # the write may have been made, and would show a socket that is not there
            raise
        assert change
        member = member_with_key(change.document, key)
        viewer.you, viewer.key, viewer.online = member.id, key, member.socket
        self._admit(viewer, encode(change.events))

    async def spectate(self, viewer: Viewer) -> None:
        room = await self.copy.read()
        if not privacy.may_watch(room, viewer.screen_pass):
            raise privacy.keep_out()
        if room.is_standing:
            await self._change(self._notice_who_has_gone)
        self._admit(viewer, NO_NEWS)
        self._has_new_watchers = True

    def _admit(self, viewer: Viewer, news: bytes) -> None:
        is_party = self.copy.document and isinstance(self.copy.document.kind, PartyTable)
        self._audience.add(viewer, MAX_PARTY_SPECTATORS if is_party else MAX_SPECTATORS)
        self._show_alone(viewer, news)
        self._arm(self._heartbeat.now())

    def dismiss(self, viewer: Viewer) -> None:
        self._audience.discard(viewer)
        if self.copy.document:
            self.nudge()

    def note_line(self, viewer: Viewer, line: Line) -> None:
        viewer.line, member = line, self.copy.document and self.copy.document.find(viewer.you)
        if member and presence.is_new_line(member, line):
            self.nudge()

    async def command(self, viewer: Viewer, command: Command, arrived: float) -> NotYet | None:
        """`arrived` is by `time.monotonic`. Returns the wait of a move that must be given again."""

        def edit(draft: Draft) -> None:
            draft.waited_ms = int((time.monotonic() - arrived) * 1000)
            if (actor := member_with_key(draft.room, viewer.key)).socket != viewer.online:
                self._restore_the_cut_off(draft)
                # Once a newer socket has the seat, a command still on its way through this one must not land.
                if (actor := member_with_key(draft.room, viewer.key)).socket != viewer.online:
                    raise Refused("taken_over", "Another socket has this seat now.")
            if command.leaves and command.id > draft.room.acks.get(actor.id, 0):
                viewer.leaving = command.id
            carry_out(draft, actor, command)

        right_of_way = self._context.right_of_way
        right_of_way.commands += 1
        try:
            if not await self._change(edit, viewer.address):
                self._show_alone(viewer, NO_NEWS)
        except NotYet as wait:
            return wait.with_traceback(None)  # it points back here: see collector.py
        finally:
            right_of_way.commands -= 1
        return None

    async def history(self, room: Room, chore: Chore) -> History:
        round_log = RoundLog(self._context.store, room.code, room.round, chore)
        return noted(await self._bot_memory.notes_on(room, round_log))

    def _show(self, document: Room, news: bytes, now: int) -> None:
        self._bot_memory.follow(document, news)
        if self._audience and self._audience.show(document, news, now):
            self.nudge()

    def _show_alone(self, viewer: Viewer, news: bytes) -> None:
        if self.copy.document:
            self._audience.show(self.copy.document, news, self._heartbeat.now(), only=viewer)

    def stalled(self, since: int) -> None:
        """After a short stall only a catch window or a round's clock needs a write of its own."""
        super().stalled(since)
        playing = self.copy.document and self.copy.document.playing
        is_at_stake = playing and (playing.game.exposed or playing.game.rules.round_minutes)
        if self._audience and is_at_stake and not self._heartbeat.is_ailing:
            self.nudge()

    def lost(self, why: Refused | None) -> None:
        # On one socket the version never falls, so a fallen room takes a new socket.
        code, reason = (CLOSE_FOR[why.code], why.code) if why else (Close.RECONNECT, "fell_back")
        self._bot_memory = BotMemory()
        self._audience.close_all(code, reason)

    def check(self, now: int) -> None:
        super().check(now)
        if self._has_new_watchers:  # told once a heartbeat, so that a crowd's arrival is one write
            self._has_new_watchers = False
            self.nudge()

    def _may_be_due_before(self, document: Room, at: int) -> bool:
        """Spares most moves a look at the agenda: the next turn ends later than the last one would have."""
        if self._calm is not document.members or document.door.knocks:
            self._calm = document.members if agenda.waits_only_for_people(document) else None
            return True
        times = clocks.running(document)
        return not times or (times.turn_ends or at) < at or (times.round_ends or at) < at

    def _due_at(self, document: Room, now: int) -> int | None:
        """One node acts, and the others only if it does not. A turn is ended by the node of its player."""
        if not (self._audience and (due := agenda.next_due(document, now))):
            return None
        if due.what == "run_out" and due.member and (socket := due.member.socket):
            return due.at + (0 if socket.node == self._heartbeat.node else 2 * NODE_SILENCE_MS)
        first = document.first_socket
        return due.at + (0 if first and first.node == self._heartbeat.node else SECOND_NODE_MS)

    def _is_due(self, room: Room, now: int) -> bool:
        return (at := self._due_at(room, now)) is not None and at <= now

    def _follow_the_sockets(self, draft: Draft) -> None:
        self._drop_dead_sockets(draft)
        self._restore_the_cut_off(draft)
        for member in draft.room.members:
            if member.socket and (line := self._audience.line_of(member.socket)):
                presence.note_line(draft, member, line)
        privacy.count_watchers(draft, self._heartbeat.node, self._audience.watchers)

    async def _do_what_is_due(self) -> None:
        def upkeep(draft: Draft) -> None:
            self._follow_the_sockets(draft)
            if not self._is_due(draft.room, draft.now):
                if self._audience and draft.now - self._changed_at > _RENEW_MS:
                    draft.update(version=draft.room.version + 1)  # any write renews the room's expiry
            elif clocks.is_overdue(draft.room, draft.now, _OVERDUE_MS):
                stalls.restart_clocks(draft, clocks.last_active(draft.room))
            else:
                agenda.tick(draft, thought)

        try:
            thought = await self._think()
            await self._change(upkeep, self._audience.payer)
        except Refused:
            await self._change(self._follow_the_sockets)  # a step that fails must not keep anyone connected
            raise

    def _must_think(self) -> Room | None:
        room, now = self.copy.document, self._heartbeat.now()
        return room if room and autoplay.needs_history(room) and self._is_due(room, now) else None

    async def _think(self) -> agenda.Thought | None:
        if not (room := self._must_think()):
            return None
        if not room.require_round().skipped:
            await self._context.right_of_way.wait_for_a_lull()
        if room is not self.copy.document and not (room := self._must_think()):
            return None
        history = await self.history(room, Chore(self._context.lane))
        return agenda.Thought(room.game, autoplay.think(room, self._heartbeat.now(), history))
