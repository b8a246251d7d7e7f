"""The sockets of one party on this node. Each hears at once what concerns it, and the rest now and then."""

from dataclasses import dataclass

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from app.live.viewer import Close, Viewer
from app.party.state import Party
from app.party.views import DoorView, Progress, ProgressFrame, Scene
from app.room.model.door import Door
from engine import Refused

MAX_ONLOOKERS = 250  # big screens, and people who have yet to give a name
MAX_SOCKETS_A_TOKEN = 6
# The more guests, the more news, so each hears it more seldom. That keeps a guest's bytes flat.
NEWS_MS_A_GUEST = 100
SCREEN_NEWS_MS = 900


@dataclass(slots=True)
class _Listener:
    key: str
    is_screen: bool
    is_organiser: bool
    player: str
    situation: object = None
    version: int = 0
    told_at: int = 0
    door: DoorView | None = None


def _situation(scene: Scene, key: str) -> object:
    seats = ((guest, scene.table_of(guest.key)) for guest in scene.on_device_of(key))
    own = [
        (guest.id, guest.name, guest.missing, table and (table.code, table.done)) for guest, table in seats
    ]
    party = scene.party
    return party.status, party.heat, party.erasures, own or party.door.locked


class PartyAudience:
    def __init__(self) -> None:
        self._listeners: dict[Viewer, _Listener] = {}
        self._progress = b""
        self.door: DoorView = {}  # as the organiser is to see it
        self._shown: Scene | None = None
        self._owed_at: int | None = None  # when the first listener who has not had the news is due it

    def __bool__(self) -> bool:
        return bool(self._listeners)

    @property
    def has_screens(self) -> bool:
        return any(listener.is_screen for listener in self._listeners.values())

    @property
    def has_organiser(self) -> bool:
        return any(listener.is_organiser for listener in self._listeners.values())

    def add(self, viewer: Viewer, key: str, is_screen: bool, scene: Scene, now: int) -> None:
        alike = [other for other, listener in self._listeners.items() if listener.key == key]
        if not key and len(alike) >= MAX_ONLOOKERS:
            raise Refused("too_many_spectators", f"A party has space for {MAX_ONLOOKERS} onlookers.")
        if key and len(alike) >= MAX_SOCKETS_A_TOKEN:
            self._close(alike[0], Close.TAKEN_OVER, "taken_over")
        player = row.guest.id if (row := scene.row_of(key)) else ""
        self._listeners[viewer] = _Listener(key, is_screen, key == scene.party.key, player)
        self._tell(viewer, scene, now)
        if is_screen:
            self._progress = b""

    def discard(self, viewer: Viewer) -> None:
        self._listeners.pop(viewer, None)

    def _close(self, viewer: Viewer, code: Close, reason: str) -> None:
        self.discard(viewer)
        viewer.close(code, reason)

    def close_all(self, code: Close, reason: str) -> None:
        for viewer in [*self._listeners]:
            self._close(viewer, code, reason)

    def _tell(self, viewer: Viewer, scene: Scene, now: int) -> None:
        listener = self._listeners[viewer]
        frame = scene.frame(listener.key, listener.is_screen or listener.is_organiser, now)
        listener.door = self.door if listener.is_organiser else None
        viewer.tell({**frame, **(listener.door or {})})
        listener.situation = _situation(scene, listener.key)
        listener.version, listener.told_at = scene.party.version, now

    def show(self, scene: Scene, now: int) -> None:
        """Called for each version, and on each heartbeat."""
        party, before, self._shown = scene.party, self._shown, scene
        if before and before is not scene and _as_shown(before.party) == _as_shown(party):
            for listener in self._listeners.values():
                if listener.version == before.party.version:
                    listener.version = party.version
        if before and _only_more_guests(before, scene) and self._owed_at and 0 < self._owed_at - now < 60_000:
            return
        self._owed_at = None
        for viewer, listener in [*self._listeners.items()]:
            if listener.version == party.version and (
                not listener.is_organiser or listener.door == self.door
            ):
                continue
            if listener.is_organiser and listener.key != party.key:
                self._close(viewer, Close.TAKEN_OVER, "role_moved")
            elif listener.key and not (listener.is_organiser or scene.row_of(listener.key)):
                self._close(viewer, *_why_gone(party, listener.player))
            elif _situation(scene, listener.key) != listener.situation:
                self._tell(viewer, scene, now)
            elif (wait := _news_ms(scene, listener)) is not None:
                if abs(now - listener.told_at) >= wait:
                    self._tell(viewer, scene, now)
                else:
                    self._owed_at = min(self._owed_at or now + SCREEN_NEWS_MS, listener.told_at + wait)

    def show_progress(self, tables: list[Progress]) -> None:
        frame = encode(ProgressFrame(type="progress", tables=tables))
        if frame != self._progress:
            self._progress = frame
            for viewer, listener in self._listeners.items():
                if listener.is_screen:
                    viewer.tell(Raw(frame))


def _why_gone(party: Party, player: str) -> tuple[Close, str]:
    """For a socket whose token is no longer that of its guest."""
    if any(guest.id == player and guest.key for guest in party.guests):
        return Close.TAKEN_OVER, "seat_moved"
    if any(guest.id == player for guest in party.removed):
        return Close.REMOVED, "removed"
    return Close.REMOVED, "left"


def _as_shown(party: Party) -> Party:
    """Without what no guest is told of."""
    door = Door(locked=party.door.locked)
    return replace(party, version=0, door=door, past_keys=(), connected=(), backlog=None)


def _only_more_guests(before: Scene, scene: Scene) -> bool:
    """Then nobody needs to hear at once, and an arrival does not cost a look at every socket."""
    old, new = before.party, scene.party
    is_as_it_was = (old.status, old.key, old.tables, old.erasures) == (
        new.status,
        new.key,
        new.tables,
        new.erasures,
    )
    earlier, newcomers = new.guests[: len(old.guests)], new.guests[len(old.guests) :]
    return is_as_it_was and earlier == old.guests and not any(guest.device for guest in newcomers)


def _news_ms(scene: Scene, listener: _Listener) -> int | None:
    """How often they hear of others. While a heat runs, a guest hears of no other table."""
    if listener.is_screen or listener.is_organiser:
        return SCREEN_NEWS_MS
    return None if scene.party.status == "heat" else NEWS_MS_A_GUEST * len(scene.party.guests)
