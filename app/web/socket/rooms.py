"""A room's socket: hello, then commands."""

import asyncio
import re
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import cast

from app.live import metrics
from app.live.party.live_party import at_a_table, edit_party_of
from app.live.room.live_room import LiveRoom
from app.party import erasure, guests
from app.room.codes import as_code, read_code
from app.room.commands.command import Command, Cost
from app.room.commands.moves import Catch
from app.room.commands.own_seat import AskRelaxed, Forget
from app.room.model.kinds import PartyTable
from app.room.model.room import Room
from app.room.people.tokens import key_of
from app.room.play.races import NotYet
from app.store.contract import StoreUnavailable
from app.web.services import store_unavailable
from app.web.socket import frames
from app.web.socket.connection import Connection
from app.web.socket.lag import LagMeter
from app.web.socket.parties import PartyOnRoomSocket
from app.web.socket.schema import Pong, Probe
from engine import Refused
from engine.core.legality import exposed_seats

Arrival = tuple[Command | frames.Follow, float]  # and when it came, by the steady clock

_NO_COMMANDS = (frames.Ping, frames.Echo, frames.Hello)


class RoomConnection(Connection):
    PATH = re.compile("/ws/(?P<code>[^/]+)")

    _meter: LagMeter | None = None
    _party: PartyOnRoomSocket | None = None
    _queue: list[Arrival] | None = None  # what came while a move waited for its rivals

    async def _sit_and_play(self, typed_code: str) -> None:
        address = self._viewer.address
        await self._limits.space_for_socket(address)
        async with AsyncExitStack() as held:
            held.enter_context(self._limits.socket(address))
            hello = await self._hello()
            if (token := hello.token) and hello.timed:
                self._viewer.line = None
            self._limits.requests.spend(address)
            is_no_guess = bool(token) or self._limits.venues.knows(address, as_code(typed_code))
            with self._limits.guessing(address, is_no_guess, bool(self._viewer.screen_pass)):
                code = read_code(typed_code)
                live = held.enter_context(self._node.room(code))
                held.callback(live.dismiss, self._viewer)
                await (live.seat(self._viewer, key_of(token)) if token else live.spectate(self._viewer))
            self._node.watch(code)
            self._notice_a_party(live, held)
            held.enter_context(metrics.SOCKETS.track_inprogress())
            if hello.timed and (member := live.copy.document and live.copy.document.find(self._viewer.you)):
                self._meter = LagMeter(member.line)
            while True:
                command, arrived = (self._queue and self._queue.pop(0)) or await self._next_command(live)
                if type(command) is frames.Follow:
                    await self._follow(command, held)
                    continue
                try:
                    await self._command(live, cast(Command, command), arrived)
                except Refused as refusal:
                    self._frame_id = cast(Command, command).id
                    self._refuse(refusal)

    def _notice_a_party(self, live: LiveRoom, held: AsyncExitStack) -> None:
        room, viewer = live.copy.document, self._viewer
        if room and isinstance(room.kind, PartyTable) and viewer.key:
            self._limits.welcome(viewer.address, room.code, viewer.key)
            self._limits.welcome(viewer.address, room.kind.party)
            held.enter_context(at_a_table(self._node, room.kind.party, viewer.key))

    async def _follow(self, wish: frames.Follow, held: AsyncExitStack) -> None:
        if not self._party:
            self._party = PartyOnRoomSocket(self._node, self._limits, self._viewer)
            held.push_async_callback(self._stop_following)
        await self._party.follow(wish)

    async def _stop_following(self) -> None:
        party, self._party = self._party, None  # it points back here: see collector.py
        if party:
            await party.stop()

    async def _next_command(self, live: LiveRoom) -> Arrival:
        """Any other frame is answered at once."""
        while True:
            frame, meter = await self._next_frame(), self._meter
            if meter and (at := getattr(frame, "at", None)) and meter.doubts(self._node.heartbeat.now() - at):
                self._probe(meter)
            if type(frame) not in _NO_COMMANDS:
                return cast("Command | frames.Follow", frame), time.monotonic()
            if type(frame) is frames.Ping:
                self._viewer.tell(Pong(type="pong", now=self._node.heartbeat.now()))
                if self._party:
                    await self._party.hear_ping()
            elif type(frame) is frames.Hello:
                self._refuse(Refused("bad_frame", "This socket has already said hello."))
            elif meter:
                if meter.echo(self._node.heartbeat.now()):
                    self._probe(meter)
                live.note_line(self._viewer, meter.line)

    def _probe(self, meter: LagMeter) -> None:
        meter.probe(self._node.heartbeat.now())
        self._viewer.tell(Probe(type="probe"))

    async def _command(self, live: LiveRoom, command: Command, arrived: float) -> None:
        started, viewer, room, cost = arrived, self._viewer, live.copy.document, None
        if viewer.you is None:
            raise Refused("spectator", "Spectators cannot do that. Take a seat first.")
        is_new = room and command.id > room.acks.get(viewer.you, 0)
        if room and is_new and type(command) is Catch:
            self._wait_out_a_miss(room, command.target)
        if room and is_new and (cost := command.cost(room)):
            self._require_allowance(cost)
        try:
            if room and is_new and type(command) is Forget:
                viewer.leaving = command.id
                if await edit_party_of(self._node, room, partial(erasure.forget, key=viewer.key)):
                    return
            if room and is_new and type(command) is AskRelaxed:
                await edit_party_of(self._node, room, partial(guests.ask_relaxed, key=viewer.key))
            while wait := await live.command(viewer, command, arrived):
                command, started = await self._wait_for_rivals(live, command, wait), time.monotonic()
        except StoreUnavailable:
            raise store_unavailable() from None
        except Refused as refusal:
            if refusal.code == "missed_catch":
                self._limits.missed_catches.exhaust(viewer.key)
            raise
        if is_new and command.is_move:
            metrics.new_moves.seconds.append(time.monotonic() - started)
        if cost == "standing_table":
            self._limits.standing_tables.charge(viewer.address, 1)

    async def _wait_for_rivals(self, live: LiveRoom, move: Command, wait: NotYet) -> Command:
        """It goes on reading. Returns the move as one that was in the race, whether or not it said so."""
        queue = self._queue = self._queue or []
        with suppress(TimeoutError):
            async with asyncio.timeout(wait.ms / 1000):
                while True:
                    queue.append(await self._next_command(live))
        return move if getattr(move, "seen", None) else move.model_copy(update={"seen": wait.version})

    def _require_allowance(self, cost: Cost) -> None:
        limits, address = self._limits, self._viewer.address
        match cost:
            case "talk":
                limits.talk.spend(self._viewer.key)
            case "deal":
                limits.stored.check(address)
            case "erasure":
                limits.costly.spend(address)
            case "standing_table":
                if not self._settings.keep_days:
                    raise Refused("no_standing_tables", "This server keeps no rooms.")
                limits.standing_tables.check(address)

    def _wait_out_a_miss(self, room: Room, target: int) -> None:
        try:
            self._limits.missed_catches.check(self._viewer.key)
        except Refused:
            # Another miss starts the pause again. Otherwise hammering would hit now and then by luck.
            if not room.game or target not in exposed_seats(room.game, self._node.heartbeat.now()):
                self._limits.missed_catches.exhaust(self._viewer.key)
            raise Refused("catch_paused", "After a missed catch you must wait two seconds.") from None
