"""The viewers of one room on this node: who is shown what, and who has lost their seat."""

from msgspec.structs import replace

from app.live.viewer import Close, Viewer
from app.room.privacy import may_watch
from app.room.state import Presence, Room, RoomEvent
from app.room.views import Scene
from engine import Refused

MAX_SPECTATORS = 50
MAX_PARTY_SPECTATORS = 250  # a whole party watches its final


class Audience:
    __slots__ = ("_scene", "_viewers")

    def __init__(self) -> None:
        self._viewers: list[Viewer] = []
        self._scene: Scene | None = None

    def __bool__(self) -> bool:
        return bool(self._viewers)

    def holds(self, socket: Presence) -> bool:
        return any(viewer.presence == socket for viewer in self._viewers)

    def socket_of(self, key: str) -> Presence | None:
        return next((one.presence for one in self._viewers if one.player and one.player.key == key), None)

    @property
    def payer(self) -> str:
        """The address that is charged for what bots and clocks store."""
        return next((viewer.address for viewer in self._viewers if viewer.player), "")

    @property
    def watchers(self) -> int:
        return sum(viewer.player is None for viewer in self._viewers)

    def add(self, viewer: Viewer, most_watchers: int = MAX_SPECTATORS) -> None:
        if viewer.player is None and self.watchers >= most_watchers:
            raise Refused("too_many_spectators", f"A room has space for {most_watchers} spectators.")
        self._viewers.append(viewer)

    def discard(self, viewer: Viewer) -> None:
        if viewer in self._viewers:
            self._viewers.remove(viewer)

    def close_all(self, code: Close, reason: str) -> None:
        while self._viewers:
            self._viewers.pop().close(code, reason)

    def show(self, room: Room, events: tuple[RoomEvent, ...], now: int, only: Viewer | None = None) -> bool:
        """Returns whether the room wrongly has one of these viewers as cut off."""
        scene = self._scene = Scene(room, now, self._scene)
        is_missed = False
        players = {player.key: player for player in room.players}
        for viewer in self._viewers.copy():
            if only and viewer is not only:
                continue
            if viewer.player:
                player = players.get(viewer.player.key)
                if player and player.cut_off:
                    is_missed = True
                elif player is None or player.presence != viewer.presence:
                    if player is None and viewer.leaving:
                        viewer.player = replace(viewer.player, seat=None, ack=viewer.leaving)
                        viewer.show(scene, events, now)
                    self._viewers.remove(viewer)
                    viewer.close(*_why_unseated(viewer, room))
                    continue
                viewer.player = player
            elif not may_watch(room, viewer.screen_pass):
                self._viewers.remove(viewer)
                viewer.close(Close.REMOVED, "private")
                continue
            viewer.show(scene, events, now)
        return is_missed


def _why_unseated(viewer: Viewer, room: Room) -> tuple[Close, str]:
    assert viewer.player
    assert viewer.presence
    for player in room.players:
        if player.key == viewer.player.key:
            overtaken = player.presence and player.presence.since > viewer.presence.since
            return (Close.TAKEN_OVER, "taken_over") if overtaken else (Close.RECONNECT, "presumed_gone")
    if viewer.leaving:
        return Close.LEFT, "left"
    if {"type": "forgotten", "player": viewer.player.id} in room.events:
        return Close.LEFT, "left"
    if any(player.id == viewer.player.id and not player.left for player in room.players):
        return Close.TAKEN_OVER, "seat_moved"
    return Close.REMOVED, "removed"
