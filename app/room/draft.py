"""One change of a room while it is worked out: the room so far, and what the change will tell and store."""

from collections.abc import Callable
from typing import Any

from msgspec.json import encode
from msgspec.structs import replace

from app.effects import Delete, Effect, Log, Note
from app.room.model.members import Member
from app.room.model.phases import Lobby
from app.room.model.room import Room
from engine import Event


class RoomEvent(Event, total=False):
    player: str
    name: str
    text: str
    to: str


class Draft:
    """Nothing outside sees it, so a refusal half way changes nothing."""

    __slots__ = ("_lines", "effects", "events", "new_seed", "now", "room", "waited_ms")

    def __init__(self, room: Room, now: int, new_seed: Callable[[], str]) -> None:
        self.room, self.now, self.new_seed = room, now, new_seed
        self.waited_ms = 0  # since the command came
        self.events: list[Any] = []  # `RoomEvent`s, which those of the engine are too
        self.effects: list[Effect] = []
        self._lines: list[bytes] | None = None  # of the last `Log`

    def tell(self, event: RoomEvent) -> None:
        self.events.append(event)

    def announce(self, kind: str, member: Member, text: str | None = None) -> None:
        event: RoomEvent = {"type": kind, "player": member.id, "name": member.shown_name}
        self.tell(event if text is None else {**event, "text": text})

    def note(self, name: str, note: object) -> None:
        """Stores it beside the room. None deletes it."""
        self.effects.append(Note(name, None if note is None else encode(note)))

    def delete(self) -> None:
        self.tell({"type": "deleted"})
        self.effects.append(Delete())

    def begin_page(self, first_line: object, oldest: int = 0) -> None:
        """Begins this change's part of the latest round's log. The pages before `oldest` may go."""
        self._lines = [encode(first_line)]
        self.effects.append(Log(self.room.round, self._lines, oldest))

    def log(self, line: object) -> None:
        if self._lines:
            self._lines.append(encode(line))
        else:
            self.begin_page(line)

    def update(self, **fields: object) -> None:
        self.room = replace(self.room, **fields)

    def update_phase(self, **fields: object) -> None:
        self.update(phase=replace(self.room.phase, **fields))

    def update_deal(self, **fields: object) -> None:
        """Does nothing before the first deal."""
        if not isinstance(phase := self.room.phase, Lobby):
            self.update_phase(deal=replace(phase.deal, **fields))

    def update_door(self, **fields: object) -> None:
        self.update(door=replace(self.room.door, **fields))

    def update_match(self, **fields: object) -> None:
        self.update(match=replace(self.room.match, **fields))

    def update_wait(self, **fields: object) -> None:
        """Does nothing during a round."""
        if wait := self.room.wait:
            self.update_phase(wait=replace(wait, **fields))

    def set_ready(self, member: Member, ready: bool) -> None:
        if (wait := self.room.wait) and ready != (member.id in wait.ready):
            self.update_wait(ready=tuple(sorted({*wait.ready} ^ {member.id})))

    def update_member(self, member: Member, **fields: object) -> None:
        def updated(listed: tuple[Member, ...]) -> tuple[Member, ...]:
            return tuple(replace(one, **fields) if one.id == member.id else one for one in listed)

        if self.room.find(member.id):
            self.update(members=updated(self.room.members))
        else:
            self.update(former=updated(self.room.former))

    def update_person(self, member: Member, **fields: object) -> None:
        self.update_member(member, who=replace(self.room.member(member.id).person, **fields))

    def update_options(self, member: Member, **fields: object) -> None:
        self.update_member(member, options=replace(self.room.member(member.id).options, **fields))
