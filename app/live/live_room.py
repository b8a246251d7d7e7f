"""A room at work on this node: it takes its viewers' commands, and acts on its deadlines."""

import asyncio
import logging
import secrets
import weakref
from collections.abc import Callable
from contextlib import suppress

import msgspec

from app.live.audience import Audience
from app.live.chores import Chore
from app.live.logs import Recollection, RoundLog
from app.live.room_copy import Edit, Ground, RoomCopy
from app.live.viewer import CLOSE_FOR, Close, Viewer
from app.room import agenda, archive, autoplay, presence
from app.room.commands import Command, obey
from app.room.lineup import with_countdown
from app.room.seating import player_with_key
from app.room.state import Presence, Room, RoomEvent
from app.store.contract import NODE_SILENCE_MS, StoreUnavailable
from engine import Refused
from engine.bots.memory import History, noted

QUIET_MS = 5000  # publishing can lose a message, so a room this quiet is read again
LONG_STALL_MS = 2000
SECOND_NODE_MS = 1000

log = logging.getLogger("lastcard.room")


def _new_seed() -> str:
    return secrets.token_hex(16)


class LiveRoom:
    def __init__(self, code: str, ground: Ground, on_rest: Callable[["LiveRoom"], None]) -> None:
        self.copy = RoomCopy(code, ground, weakref.proxy(self))  # no cycle: see collector.py
        self.users = 0  # requests and sockets that hold it
        self.stalled_since: int | None = None  # until the room's clocks have been restarted
        self._ground, self._pulse, self._on_rest = ground, ground.pulse, on_rest
        self._audience = Audience()
        self._recollection = Recollection()
        self._timer: tuple[int, asyncio.TimerHandle] | None = None
        self._tending: asyncio.Task[None] | None = None
        self._wanted = self._stale = False
        self._heard_at = self._pulse.now()

    @property
    def replica(self) -> RoomCopy:
        """The name of `copy` in 1.0."""
        return self.copy

    @property
    def at_rest(self) -> bool:
        return not (self.users or self._tending or self._wanted)

    async def _change(self, edit: Edit, payer: str = "") -> Room | None:
        """Whatever else a change does, it first makes up for a stall."""

        def after_the_stall(room: Room, now: int) -> Room:
            since, self.stalled_since = self.stalled_since, None
            if since is not None:
                made_up.append(since)
            return edit(presence.restart_clocks(room, now, min(made_up)) if made_up else room, now)

        made_up: list[int] = []
        try:
            return await self.copy.change(after_the_stall, payer)
        except BaseException:
            if made_up:
                self.stalled_since = min(*made_up, self.stalled_since or made_up[0])
            raise

    async def seat(self, viewer: Viewer, key: str) -> None:
        def connect(room: Room, now: int) -> Room:
            room = self.without_the_gone(room, now)
            return with_countdown(
                presence.connect(room, player_with_key(room, key), self._pulse.node, now), now
            )

        try:
            room = await self._change(connect)
        except StoreUnavailable:
            self._stale = True  # the write may have been made, and would show a socket that is not there
            raise
        assert room
        viewer.player = player_with_key(room, key)
        viewer.presence = viewer.player.presence
        self._admit(viewer, room.events)

    async def spectate(self, viewer: Viewer) -> None:
        await self.copy.read()
        self._admit(viewer, ())

    def _admit(self, viewer: Viewer, events: tuple[RoomEvent, ...]) -> None:
        self._audience.add(viewer)
        self._show_alone(viewer, events)
        self._arm()

    def dismiss(self, viewer: Viewer) -> None:
        self._audience.discard(viewer)
        if self.copy.room:
            self.nudge()

    async def command(self, viewer: Viewer, command: Command) -> None:
        assert viewer.player
        key, kind, is_new = viewer.player.key, command["type"], command["id"] > viewer.player.ack

        def edit(room: Room, now: int) -> Room:
            if player_with_key(room, key).presence != viewer.presence:
                room = self._with_the_cut_off(room, now)
                # Once a newer socket has the seat, a command still on its way through this one must not land.
                if player_with_key(room, key).presence != viewer.presence:
                    raise Refused("taken_over", "Another socket has this seat now.")
            return obey(room, key, command, now, _new_seed)

        if is_new and kind in ("leave", "forget"):
            viewer.leaving = command["id"]
        if is_new and kind == "forget":
            command = {**command, **await self._where_names_are()}
        changed = await self._change(edit, viewer.address)
        if not changed:
            self._show_alone(viewer, ())
        elif is_new and kind == "delete_room":
            await self._ground.store.delete(self.copy.code)
            log.info("Room %s was deleted by its host.", self.copy.code)
            with suppress(Refused):
                await self.copy.read()

    async def _where_names_are(self) -> dict[str, object]:
        room, store, headings = await self.copy.read(), self._ground.store, {}
        for number in range(room.oldest_replay, room.round + 1):
            for line in await store.read_log(room.code, number, 0, 1):
                headings[number] = msgspec.json.decode(line)
        return {"headings": headings, "chat": await self.chat(room)}

    async def chat(self, room: Room) -> list[RoomEvent]:
        return archive.chat_of(await self._ground.store.read_notes(room.code, archive.chat_notes(room)))

    async def history(self, room: Room, chore: Chore) -> History:
        round_log = RoundLog(self._ground.store, room.code, room.round, chore)
        return noted(await self._recollection.notes_on(room, round_log))

    def advanced(self, room: Room) -> None:
        now = self._heard_at = self._pulse.now()
        self._recollection.follow(room)
        if self._audience:
            if self._audience.show(room, room.events, now):
                self.nudge()
            self._arm()

    def stalled(self, since: int) -> None:
        """After a short stall only a catch window or a round's clock needs a write of its own."""
        self.stalled_since = min(since, self.stalled_since or since)
        room = self.copy.room
        at_stake = room and ((room.game and room.game.exposed) or room.ends_at)
        if self._audience and at_stake and not self._pulse.is_ailing:
            self.nudge()

    def lost(self, why: Refused | None) -> None:
        # On one socket the version never falls, so a fallen room takes a new socket.
        code, reason = (CLOSE_FOR[why.code], why.code) if why else (Close.RECONNECT, "fell_back")
        self._recollection = Recollection()
        self._audience.close_all(code, reason)

    def _show_alone(self, viewer: Viewer, events: tuple[RoomEvent, ...]) -> None:
        if self.copy.room:
            self._audience.show(self.copy.room, events, self._pulse.now(), only=viewer)

    def without_the_gone(self, room: Room, now: int) -> Room:
        """Marks as away whoever's socket has closed here, or whose node has fallen silent."""

        def has_closed(socket: Presence) -> bool:
            return socket.node == self._pulse.node and not self._audience.holds(socket)

        def is_silent(socket: Presence) -> bool:
            return socket.node != self._pulse.node and self._pulse.is_dead(socket)

        return presence.disconnect(presence.disconnect(room, is_silent, now, cut_off=True), has_closed, now)

    def _with_the_cut_off(self, room: Room, now: int) -> Room:
        """Another node took this one for dead, but these sockets are still here."""
        for player in room.players:
            if player.cut_off and (socket := self._audience.socket_of(player.key)):
                room = presence.restore(room, player, socket, now)
        return room

    def check(self, now: int) -> None:
        """Called on each heartbeat."""
        long_stall = self.stalled_since is not None and now - self.stalled_since > LONG_STALL_MS
        if self._wanted or (self._audience and (long_stall or now - self._heard_at > QUIET_MS)):
            self.nudge(reload=True)

    def nudge(self, reload: bool = False) -> None:
        """Does whatever is due, in the background."""
        self._wanted, self._stale = True, self._stale or reload
        if not self._tending:
            self._tending = asyncio.create_task(self._tend())

    def _due_at(self, room: Room, now: int) -> int | None:
        """One node acts, and the others only if it does not. A turn is ended by the node of its player."""
        if not (self._audience and (due := agenda.next_due(room, now))):
            return None
        if due.what == "run_out" and due.player and due.player.presence:
            return due.at + (0 if due.player.presence.node == self._pulse.node else 2 * NODE_SILENCE_MS)
        first = next(player.presence for player in room.players if player.presence)
        return due.at + (0 if first.node == self._pulse.node else SECOND_NODE_MS)

    def _is_due(self, room: Room, now: int) -> bool:
        return (at := self._due_at(room, now)) is not None and at <= now

    def _arm(self) -> None:
        """A timer that is early is left alone: when it finds nothing due it is armed again."""
        now = self._pulse.now()
        at = self._due_at(self.copy.room, now) if self.copy.room else None
        if at is not None and (self._timer is None or at < self._timer[0]):
            self.disarm()
            self._timer = at, asyncio.get_running_loop().call_later(max(0, at - now + 1) / 1000, self._ring)

    def disarm(self) -> None:
        if self._timer:
            self._timer[1].cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self.nudge()

    async def _tend(self) -> None:
        try:
            while self._wanted:
                self._wanted, began = False, self._pulse.now()
                await self._do_what_is_due()
                self._arm()
        except StoreUnavailable:
            self.stalled_since = min(began, self.stalled_since or began)
            self._wanted = True  # the next heartbeat tries again
        except Refused as refusal:
            self._wanted = False
            log.debug("Room %s: %s", self.copy.code, refusal)
        except Exception:
            self._wanted = False
            log.exception("Room %s could not act on its deadline.", self.copy.code)
        finally:
            self._tending = None
            self._on_rest(self)

    async def _do_what_is_due(self) -> None:
        if self._stale:
            self._stale, self._heard_at = False, self._pulse.now()
            await self.copy.read()
        thought = await self._think()

        def upkeep(room: Room, now: int) -> Room:
            room = with_countdown(self._with_the_cut_off(self.without_the_gone(room, now), now), now)
            return agenda.tick(room, now, thought, _new_seed) if self._is_due(room, now) else room

        await self._change(upkeep, self._audience.payer)

    async def _think(self) -> agenda.Thought | None:
        room, now = self.copy.room, self._pulse.now()
        if not (room and autoplay.needs_history(room) and self._is_due(room, now)):
            return None
        history = await self.history(room, Chore(self._ground.lane))
        return agenda.Thought(room.game, autoplay.think(room, history=history, now=now))
