"""The sockets of one party on this node. Each hears at once what concerns it, and the rest now and then."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from app.live.viewer import Close
from app.party.state import Party
from app.party.views import DoorView, Progress, ProgressFrame, Scene
from app.room.model.door import Door
from engine import Refused

MAX_ONLOOKERS = 250  # big screens, and people who have yet to give a name
MAX_SOCKETS_A_TOKEN = 6
# The more guests, the more news, so each hears it more seldom. That keeps a guest's bytes flat.
NEWS_MS_A_GUEST = 100
SCREEN_NEWS_MS = 900


class Outbox(Protocol):
    address: str

    @property
    def tell(self) -> Callable[[object], None]: ...

    def close(self, code: Close, reason: str) -> None: ...


class Follower(NamedTuple):
    """As a hello says. One socket serves a guest who organises too."""

    key: str
    organiser_key: str = ""
    is_screen: bool = False

    def organises(self, party: Party) -> bool:
        return party.key in (self.key, self.organiser_key)

    def counted_as(self, party: Party) -> str:
        """The key against whose sockets it counts. Onlookers have none."""
        return self.key or (party.key if self.organises(party) else "")


@dataclass(slots=True)
class _Listener:
    follower: Follower
    is_organiser: bool
    player: str
    situation: object = None
    version: int = 0
    told_at: int = 0
    door: DoorView | None = None

    @property
    def hears_all(self) -> bool:
        return self.is_organiser or self.follower.is_screen


def _situation(scene: Scene, follower: Follower) -> object:
    """What they are told of at once."""
    seats = ((guest, scene.table_of(guest.key)) for guest in scene.on_device_of(follower.key))
    own = [
        (
            guest.id,
            guest.name,
            guest.missing,
            guest.relaxed,
            guest.asks_relaxed,
            table and (table.code, table.done),
        )
        for guest, table in seats
    ]
    party = scene.party
    course = party.status, party.heat, party.plan, party.minutes, party.paused_at
    return course, party.erasures, follower.organises(party), own or party.door.locked


class PartyAudience:
    def __init__(self) -> None:
        self._listeners: dict[Outbox, _Listener] = {}
        self._progress = b""
        self.door: DoorView = {}  # as the organiser is to see it
        self._shown: Scene | None = None
        self._owed_at: int | None = None  # when the first listener who has not had the news is due it

    def __bool__(self) -> bool:
        return bool(self._listeners)

    @property
    def has_screens(self) -> bool:
        return any(listener.follower.is_screen for listener in self._listeners.values())

    @property
    def has_organiser(self) -> bool:
        return any(listener.is_organiser for listener in self._listeners.values())

    def add(self, outbox: Outbox, follower: Follower, scene: Scene, now: int) -> None:
        key = follower.counted_as(scene.party)
        alike = [
            one for one, other in self._listeners.items() if other.follower.counted_as(scene.party) == key
        ]
        if not key and len(alike) >= MAX_ONLOOKERS:
            raise Refused("too_many_spectators", f"A party has space for {MAX_ONLOOKERS} onlookers.")
        if key and len(alike) >= MAX_SOCKETS_A_TOKEN:
            self._close(alike[0], Close.TAKEN_OVER, "taken_over")
        player = row.guest.id if (row := scene.row_of(follower.key)) else ""
        self._listeners[outbox] = _Listener(follower, follower.organises(scene.party), player)
        self._tell(outbox, scene, now)
        if follower.is_screen:
            self._progress = b""

    def discard(self, outbox: Outbox) -> None:
        self._listeners.pop(outbox, None)

    def _close(self, outbox: Outbox, code: Close, reason: str) -> None:
        self.discard(outbox)
        outbox.close(code, reason)

    def close_all(self, code: Close, reason: str) -> None:
        for outbox in [*self._listeners]:
            self._close(outbox, code, reason)

    def _tell(self, outbox: Outbox, scene: Scene, now: int) -> None:
        listener = self._listeners[outbox]
        listener.is_organiser = listener.follower.organises(scene.party)
        frame = scene.frame(listener.follower.key, listener.is_organiser, listener.hears_all, now)
        listener.door = self.door if listener.is_organiser else None
        outbox.tell({**frame, **(listener.door or {})})
        listener.situation = _situation(scene, listener.follower)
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
        for outbox, listener in [*self._listeners.items()]:
            if listener.version == party.version and (
                not listener.is_organiser or listener.door == self.door
            ):
                continue
            if listener.player and not scene.row_of(listener.follower.key):
                self._close(outbox, *_why_gone(party, listener.player))
            elif listener.is_organiser and not (listener.player or listener.follower.organises(party)):
                self._close(outbox, Close.TAKEN_OVER, "role_moved")
            elif _situation(scene, listener.follower) != listener.situation:
                self._tell(outbox, scene, now)
            elif (wait := _news_ms(scene, listener)) is not None:
                if abs(now - listener.told_at) >= wait:
                    self._tell(outbox, scene, now)
                else:
                    self._owed_at = min(self._owed_at or now + SCREEN_NEWS_MS, listener.told_at + wait)

    def show_progress(self, tables: list[Progress]) -> None:
        frame = encode(ProgressFrame(type="progress", tables=tables))
        if frame != self._progress:
            self._progress = frame
            for outbox, listener in self._listeners.items():
                if listener.follower.is_screen:
                    outbox.tell(Raw(frame))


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
    earlier, newcomers = new.guests[: len(old.guests)], new.guests[len(old.guests) :]
    is_as_it_was = _as_shown(replace(new, guests=earlier, joins=old.joins)) == _as_shown(old)
    return is_as_it_was and not any(guest.device for guest in newcomers)


def _news_ms(scene: Scene, listener: _Listener) -> int | None:
    """How often they hear of others. While a heat runs, a guest hears of no other table."""
    if listener.hears_all:
        return SCREEN_NEWS_MS
    return None if scene.party.status == "heat" else NEWS_MS_A_GUEST * len(scene.party.guests)
