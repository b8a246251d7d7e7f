"""The viewers of one room on this node: who is shown what, and who has lost their seat."""

from typing import Any

from msgspec.json import decode

from app.live.viewer import Close, Viewer
from app.room.model.members import CutOff, Line, Online
from app.room.model.room import Room
from app.room.people.privacy import may_watch
from app.room.people.tokens import holder_of
from app.room.views.scene import Scene
from engine import Refused

MAX_SPECTATORS = 50
MAX_PARTY_SPECTATORS = 250  # a whole party watches its final


class Audience:
    __slots__ = ("_has_cut_off", "_scene", "_viewers")

    def __init__(self) -> None:
        self._viewers: list[Viewer] = []
        self._scene: Scene | None = None
        self._has_cut_off = False

    def __bool__(self) -> bool:
        return bool(self._viewers)

    def holds(self, socket: Online) -> bool:
        return any(viewer.online == socket for viewer in self._viewers)

    def socket_of(self, key: str) -> Online | None:
        return viewer.online if (viewer := holder_of(self._viewers, key)) else None

    def line_of(self, socket: Online) -> Line | None:
        return next((viewer.line for viewer in self._viewers if viewer.online == socket), None)

    @property
    def payer(self) -> str:
        """The address that is charged for what bots and clocks store."""
        return next((viewer.address for viewer in self._viewers if viewer.key), "")

    @property
    def watchers(self) -> int:
        return sum(not viewer.key for viewer in self._viewers)

    def add(self, viewer: Viewer, most_watchers: int) -> None:
        if not viewer.key and self.watchers >= most_watchers:
            raise Refused("too_many_spectators", f"A room has space for {most_watchers} spectators.")
        self._viewers.append(viewer)

    def discard(self, viewer: Viewer) -> None:
        if viewer in self._viewers:
            self._viewers.remove(viewer)

    def close_all(self, code: Close, reason: str) -> None:
        while self._viewers:
            self._viewers.pop().close(code, reason)

    def show(self, room: Room, news: bytes, now: int, only: Viewer | None = None) -> bool:
        """Returns whether the room wrongly has one of these viewers as cut off."""
        if scene := self._scene:
            before = scene.room
            scene.follow(room, news, now)
        else:
            scene, before = Scene(room, news, now), None
            self._scene = scene
        if only or not (before and room.members is before.members and room.door is before.door):
            self._dismiss_the_unseated(scene, news)
        acks: dict[Any, int] = room.acks  # a spectator's `you` is None
        for viewer in self._viewers if only is None else {only} & {*self._viewers}:
            viewer.show(scene, acks.get(viewer.you, 0))
        return self._has_cut_off

    def _dismiss_the_unseated(self, scene: Scene, news: bytes) -> None:
        room, self._has_cut_off = scene.room, False
        for viewer in self._viewers.copy():
            member = holder_of(room.members, viewer.key)
            if member and isinstance(member.where, CutOff):
                self._has_cut_off = True
                continue
            holds_seat = member and member.socket == viewer.online
            if not (holds_seat if viewer.key else may_watch(room, viewer.screen_pass)):
                if not member and viewer.leaving:
                    viewer.show(scene, viewer.leaving)
                self._viewers.remove(viewer)
                viewer.close(*_why_unseated(viewer, room, news))


def _why_unseated(viewer: Viewer, room: Room, news: bytes) -> tuple[Close, str]:
    if not viewer.online:
        return Close.REMOVED, "private"
    if holder := holder_of(room.members, viewer.key):
        is_overtaken = holder.socket and holder.socket.since > viewer.online.since
        return (Close.TAKEN_OVER, "taken_over") if is_overtaken else (Close.RECONNECT, "presumed_gone")
    if viewer.leaving or {"type": "forgotten", "player": viewer.you} in decode(news):
        return Close.LEFT, "left"
    if any(member.id == viewer.you for member in room.people):
        return Close.TAKEN_OVER, "seat_moved"
    return Close.REMOVED, "removed"
