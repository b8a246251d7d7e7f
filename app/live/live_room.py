"""A room at work on this node: it takes its viewers' commands, and acts on its deadlines."""

import asyncio
import logging
import secrets
import weakref
from collections.abc import Callable

from app.live.audience import Audience
from app.live.pulse import Pulse
from app.live.replica import Replica
from app.live.viewer import CLOSE_FOR, Close, Viewer
from app.room import agenda, autoplay, presence
from app.room.commands import Command, obey
from app.room.seating import player_with_key
from app.room.state import Presence, Room, RoomEvent
from app.store.contract import Store, StoreUnavailable
from engine import Refused

QUIET_MS = 5000  # publishing can lose a message, so a room this quiet is read again

log = logging.getLogger("lastcard.room")


def _new_seed() -> str:
    return secrets.token_hex(16)


class Table:
    def __init__(self, code: str, store: Store, pulse: Pulse, on_rest: Callable[["Table"], None]) -> None:
        self.replica = Replica(code, store, pulse, weakref.proxy(self))  # no cycle: see collector.py
        self.users = 0  # requests and sockets that hold the table
        self.interrupted = False  # the store has failed since the clocks were last restarted
        self._pulse, self._on_rest = pulse, on_rest
        self._audience = Audience()
        self._timer: tuple[int, asyncio.TimerHandle] | None = None
        self._tending: asyncio.Task[None] | None = None
        self._wanted = self._stale = False
        self._heard_at = pulse.now()

    @property
    def at_rest(self) -> bool:
        return not (self.users or self._tending or self._wanted)

    async def seat(self, viewer: Viewer, key: str) -> None:
        def connect(room: Room, now: int) -> Room:
            room = self.without_the_gone(room, now)
            return presence.connect(room, player_with_key(room, key), self._pulse.node, now)

        try:
            room = await self.replica.change(connect)
        except StoreUnavailable:
            self._stale = True  # the write may have been made, and would show a socket that is not there
            raise
        assert room
        viewer.player = player_with_key(room, key)
        viewer.presence = viewer.player.presence
        self._admit(viewer, room.events)

    async def spectate(self, viewer: Viewer) -> None:
        await self.replica.read()
        self._admit(viewer, ())

    def _admit(self, viewer: Viewer, events: tuple[RoomEvent, ...]) -> None:
        self._audience.add(viewer)
        self._show_alone(viewer, events)
        self._arm()

    def dismiss(self, viewer: Viewer) -> None:
        self._audience.discard(viewer)
        if self.replica.room:
            self.nudge()

    async def command(self, viewer: Viewer, command: Command) -> None:
        assert viewer.player
        key = viewer.player.key

        def edit(room: Room, now: int) -> Room:
            # Once a newer socket has the seat, a command still on its way through this one must not land.
            if player_with_key(room, key).presence != viewer.presence:
                raise Refused("taken_over", "Another socket has this seat now.")
            return obey(room, key, command, now, _new_seed)

        if command["type"] == "leave" and command["id"] > viewer.player.ack:
            viewer.leaving = command["id"]
        try:
            changed = await self.replica.change(edit)
        except StoreUnavailable:
            self.interrupted = True
            raise
        if not changed:
            self._show_alone(viewer, ())

    def advanced(self, room: Room) -> None:
        now = self._heard_at = self._pulse.now()
        if self._audience:
            self._audience.show(room, room.events, now)
            self._arm()

    def lost(self, why: Refused | None) -> None:
        # On one socket the version never falls, so a fallen room takes a new socket.
        code, reason = (CLOSE_FOR[why.code], why.code) if why else (Close.RECONNECT, "fell_back")
        self._audience.close_all(code, reason)

    def _show_alone(self, viewer: Viewer, events: tuple[RoomEvent, ...]) -> None:
        if self.replica.room:
            self._audience.show(self.replica.room, events, self._pulse.now(), only=viewer)

    def without_the_gone(self, room: Room, now: int) -> Room:
        """Marks as away whoever's socket has closed here, or whose node has died."""

        def is_gone(socket: Presence) -> bool:
            if socket.node == self._pulse.node:
                return not self._audience.holds(socket)
            return self._pulse.is_dead(socket)

        return presence.disconnect(room, is_gone, now)

    def check(self, now: int) -> None:
        """Called on each heartbeat."""
        if self._wanted or (self._audience and (self.interrupted or now - self._heard_at > QUIET_MS)):
            self.nudge(reload=True)

    def nudge(self, reload: bool = False) -> None:
        """Does whatever is due, in the background."""
        self._wanted, self._stale = True, self._stale or reload
        if not self._tending:
            self._tending = asyncio.create_task(self._tend())

    def _arm(self) -> None:
        """A timer that is early is left alone: when it finds nothing due it is armed again."""
        now = self._pulse.now()
        due = agenda.next_due(self.replica.room, now) if self.replica.room and self._audience else None
        if due and (self._timer is None or due.at < self._timer[0]):
            self.disarm()
            self._timer = due.at, asyncio.get_running_loop().call_later((due.at - now + 1) / 1000, self._ring)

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
                self._wanted = False
                await self._do_what_is_due()
                self._arm()
        except StoreUnavailable:
            self.interrupted = self._wanted = True  # the next heartbeat tries again
        except Refused as refusal:
            self._wanted = False
            log.debug("Room %s: %s", self.replica.code, refusal)
        except Exception:
            self._wanted = False
            log.exception("Room %s could not act on its deadline.", self.replica.code)
        finally:
            self._tending = None
            self._on_rest(self)

    async def _do_what_is_due(self) -> None:
        if self._stale:
            self._stale, self._heard_at = False, self._pulse.now()
            await self.replica.read()
        thought = await self._think()

        def upkeep(room: Room, now: int) -> Room:
            room = self.without_the_gone(room, now)
            if self.interrupted:
                return presence.restart_clocks(room, now)
            return agenda.tick(room, now, thought) if self._audience else room

        restarts = self.interrupted
        await self.replica.change(upkeep)
        if restarts:
            self.interrupted = False

    async def _think(self) -> agenda.Thought | None:
        """A bot that remembers replays the round first. That happens in a thread, so other tables go on."""
        room, now = self.replica.room, self._pulse.now()
        if not (room and self._audience and autoplay.needs_history(room)):
            return None
        due = agenda.next_due(room, now)
        if due is None or due.at > now:
            return None
        lines = await self.replica.read_log(room.round)
        return agenda.Thought(
            room.game, await asyncio.to_thread(autoplay.think, room, lines[: room.moves + 1])
        )
