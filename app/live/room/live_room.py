"""A room at work on this node: it seats its viewers, takes their commands, and follows the room's agenda."""

import asyncio
import secrets
from collections.abc import Callable

from msgspec.structs import replace

from app.live.chores import Chore
from app.live.live_document import LONG_STALL_MS, QUIET_MS, LiveDocument, log
from app.live.room.audience import MAX_PARTY_SPECTATORS, MAX_SPECTATORS, Audience
from app.live.room.logs import BotMemory, RoundLog
from app.live.room.room_copy import Context, Edit, RoomCopy
from app.live.viewer import CLOSE_FOR, Close, Viewer
from app.room import agenda, autoplay, chat, clocks, evenings, presence, privacy
from app.room.commands import Command, obey_player
from app.room.lineup import with_countdown
from app.room.seating import player_with_key
from app.room.state import Presence, Room, RoomEvent
from app.store.contract import NODE_SILENCE_MS, StoreUnavailable
from engine import Refused
from engine.bots.memory import History, noted

__all__ = ["LONG_STALL_MS", "QUIET_MS", "SECOND_NODE_MS", "LiveRoom", "log"]

SECOND_NODE_MS = 1000
_OVERDUE_MS = 20_000  # no node lets a deadline wait so long, unless the clock has jumped
_RENEW_MS = 3600_000


def _new_seed() -> str:
    return secrets.token_hex(16)


class LiveRoom(LiveDocument[Room]):
    _COPY = RoomCopy
    copy: RoomCopy

    def __init__(self, code: str, context: Context, on_rest: Callable[["LiveRoom"], None]) -> None:
        super().__init__(code, context, on_rest)
        self._audience = Audience()
        self._bot_memory = BotMemory()
        self._has_new_watchers = False

    @property
    def _has_sockets(self) -> bool:
        return bool(self._audience)

    async def _change(self, edit: Edit, payer: str = "") -> Room | None:
        """Whatever else a change does, it first makes up for a stall."""
        stalled_since: int | None = None

        def after_the_stall(room: Room, now: int) -> Room:
            nonlocal stalled_since
            if self.stalled_since is not None:
                stalled_since = min(self.stalled_since, stalled_since or self.stalled_since)
                self.stalled_since = None
            return edit(presence.after_a_stall(room, now, stalled_since), now)

        try:
            return await self.copy.change(after_the_stall, payer)
        except BaseException:
            if stalled_since is not None:
                super().stalled(stalled_since)
            raise

    async def seat(self, viewer: Viewer, key: str) -> None:
        def connect(room: Room, now: int) -> Room:
            room = self.without_the_gone(room, now)
            return with_countdown(
                presence.connect(room, player_with_key(room, key), self._heartbeat.node, now), now
            )

        try:
            room = await self._change(connect)
        except (StoreUnavailable, asyncio.CancelledError):
            self._stale = True  # the write may have been made, and would show a socket that is not there
            raise
        assert room
        viewer.player = player_with_key(room, key)
        viewer.presence = viewer.player.presence
        self._admit(viewer, room.events)

    async def spectate(self, viewer: Viewer) -> None:
        room = await self.copy.read()
        if not privacy.may_watch(room, viewer.screen_pass):
            raise privacy.keep_out()
        if room.keep:
            await self._change(self.as_found)
        self._admit(viewer, ())
        self._has_new_watchers = True

    def _admit(self, viewer: Viewer, events: tuple[RoomEvent, ...]) -> None:
        room = self.copy.room
        self._audience.add(viewer, MAX_PARTY_SPECTATORS if room and room.reservation else MAX_SPECTATORS)
        self._show_alone(viewer, events)
        self._arm(self._heartbeat.now())

    def dismiss(self, viewer: Viewer) -> None:
        self._audience.discard(viewer)
        if self.copy.document:
            self.nudge()

    async def command(self, viewer: Viewer, command: Command) -> None:
        assert viewer.player
        key = viewer.player.key

        def edit(room: Room, now: int) -> Room:
            if (player := player_with_key(room, key)).presence != viewer.presence:
                room = self._with_the_cut_off(room, now)
                # Once a newer socket has the seat, a command still on its way through this one must not land.
                if (player := player_with_key(room, key)).presence != viewer.presence:
                    raise Refused("taken_over", "Another socket has this seat now.")
            return obey_player(room, player, command, now, _new_seed)

        if command["type"] in ("leave", "forget") and command["id"] > viewer.player.ack:
            viewer.leaving = command["id"]
        right_of_way = self._context.right_of_way
        right_of_way.commands += 1
        try:
            if not await self._change(edit, viewer.address):
                self._show_alone(viewer, ())
        finally:
            right_of_way.commands -= 1

    async def chat(self, room: Room) -> list[RoomEvent]:
        return chat.chat_of(await self._context.store.read_notes(room.code, chat.chat_notes(room)))

    async def history(self, room: Room, chore: Chore) -> History:
        round_log = RoundLog(self._context.store, room.code, room.round, chore)
        return noted(await self._bot_memory.notes_on(room, round_log))

    def _show(self, document: Room, now: int) -> None:
        self._bot_memory.follow(document)
        if self._audience and self._audience.show(document, document.events, now):
            self.nudge()

    def stalled(self, since: int) -> None:
        """After a short stall only a catch window or a round's clock needs a write of its own."""
        super().stalled(since)
        room = self.copy.document
        at_stake = room and ((room.game and room.game.exposed) or room.ends_at)
        if self._audience and at_stake and not self._heartbeat.is_ailing:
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

    def _show_alone(self, viewer: Viewer, events: tuple[RoomEvent, ...]) -> None:
        if self.copy.document:
            self._audience.show(self.copy.document, events, self._heartbeat.now(), only=viewer)

    def as_found(self, room: Room, now: int) -> Room:
        """By someone who comes now."""
        return evenings.as_of(self.without_the_gone(room, now), now)

    def without_the_gone(self, room: Room, now: int) -> Room:
        """Marks as away whoever's socket has closed here, or whose node has fallen silent."""
        here, is_dead = self._heartbeat.node, self._heartbeat.is_dead

        def has_closed(socket: Presence) -> bool:
            return socket.node == here and not self._audience.holds(socket)

        room = presence.disconnect(room, lambda one: one.node != here and is_dead(one), now, cut_off=True)
        room = privacy.without_watchers(room, lambda one: one.node != here and is_dead(one))
        return presence.disconnect(room, has_closed, now)

    def _with_the_cut_off(self, room: Room, now: int) -> Room:
        """Another node took this one for dead, but these sockets are still here."""
        for player in room.players:
            if player.cut_off and (socket := self._audience.socket_of(player.key)):
                room = presence.restore(room, player, socket, now)
        return room

    def _due_at(self, document: Room, now: int) -> int | None:
        """One node acts, and the others only if it does not. A turn is ended by the node of its player."""
        if not (self._audience and (due := agenda.next_due(document, now))):
            return None
        if due.what == "run_out" and due.player and due.player.presence:
            return due.at + (0 if due.player.presence.node == self._heartbeat.node else 2 * NODE_SILENCE_MS)
        first = next(player.presence for player in document.players if player.presence)
        return due.at + (0 if first.node == self._heartbeat.node else SECOND_NODE_MS)

    def _is_due(self, room: Room, now: int) -> bool:
        return (at := self._due_at(room, now)) is not None and at <= now

    def _with_these_sockets(self, room: Room, now: int) -> Room:
        room = self._with_the_cut_off(self.without_the_gone(room, now), now)
        return with_countdown(
            privacy.count_watchers(room, self._heartbeat.node, self._audience.watchers, now), now
        )

    async def _do_what_is_due(self) -> None:
        def upkeep(room: Room, now: int) -> Room:
            room = self._with_these_sockets(room, now)
            if not self._is_due(room, now):
                is_unrenewed = self._audience and now - self._changed_at > _RENEW_MS
                return replace(room) if is_unrenewed else room
            if room.deadline and now - room.deadline > _OVERDUE_MS and not clocks.standstill(room):
                return clocks.restart_clocks(room, now, clocks.last_active(room))
            return agenda.tick(room, now, thought, _new_seed)

        try:
            thought = await self._think()
            await self._change(upkeep, self._audience.payer)
        except Refused:
            await self._change(self._with_these_sockets)  # a step that fails must not keep anyone connected
            raise

    def _must_think(self) -> Room | None:
        room = self.copy.document
        return (
            room
            if room and autoplay.needs_history(room) and self._is_due(room, self._heartbeat.now())
            else None
        )

    async def _think(self) -> agenda.Thought | None:
        if not (room := self._must_think()):
            return None
        if not room.hurried:
            await self._context.right_of_way.wait_for_a_lull()
        if room is not self.copy.document and not (room := self._must_think()):
            return None
        history = await self.history(room, Chore(self._context.lane))
        return agenda.Thought(room.game, autoplay.think(room, history=history, now=self._heartbeat.now()))
