"""Older formats kept names in the log and the chat too. Here they are gathered with their members."""

from typing import Any

from msgspec.structs import replace

from app.room.model.members import NO_NAME, Left, Member
from app.room.model.room import Chat, Room
from app.room.people.leaving import MAX_FORMER
from app.room.people.seating import usual_avatar
from app.room.stored.notes import CHAT_LINES, chat_note, leaver_note, member_note


class Names:
    """Give it each heading, then the chat, then the leavers' keys. Then ask for `room` and `notes`."""

    def __init__(self, room: Room, unlisted: list[Member]) -> None:
        self._room, self._joins = room, room.door.joins
        self._members = {member.id: member for member in (*unlisted, *room.everyone)}
        self._former = [member.id for member in room.former]
        self._speakers: list[str] = []
        self._keys: dict[str, str] = {}

    def _know(self, member_id: str, name: str) -> Member:
        stranger = Member(member_id, None if name == NO_NAME else name, usual_avatar(member_id), Left())
        return self._members.setdefault(member_id, stranger)

    def _list(self, member_id: str) -> None:
        if member_id not in self._former and not self._room.find(member_id):
            self._former.append(member_id)

    def _id_of(self, name: str) -> str:
        """Format 1 wrote only names. One that no member has is of someone who left."""
        if member := next((one for one in self._members.values() if one.name == name), None):
            return member.id
        self._joins += 1
        return self._know(f"p{self._joins}", name).id

    def heading(self, number: int, old: dict[str, Any]) -> dict[str, Any]:
        ids = old.get("ids") or (self._room.seats if number == self._room.round else ())
        ids = ids or [*map(self._id_of, old["players"])]
        for member_id, name in zip(ids, old["players"], strict=True):
            self._members[member_id] = replace(self._know(member_id, name), was_dealt_in=True)
        return {field: old[field] for field in old if field not in ("players", "format")} | {"ids": ids}

    def chat(self, old: dict[str, Any]) -> dict[str, object]:
        """The notes of its lines, from all the old notes."""
        lines, count = {}, self._room.chat.count
        for name in map(chat_note, range(max(0, count - CHAT_LINES) + 1, count + 1)):
            line = old.get(name)
            self._speakers.append(line["player"] if line else "")
            if line:
                self._list(self._know(line["player"], line.pop("name")).id)
                lines[name] = line
        return {**lines}

    def leaver(self, key: str, member_id: str) -> None:
        if member_id not in self._members and len(self._former) < MAX_FORMER:
            self._list(self._know(member_id, NO_NAME).id)
        member = self._members.get(member_id)
        if member and isinstance(member.who, Left):
            self._keys[key] = member_id
            self._members[member_id] = replace(member, who=replace(member.who, key=member.who.key or key))

    def room(self) -> Room:
        room = self._room
        return replace(
            room,
            members=tuple(self._members[member.id] for member in room.members),
            former=tuple(self._members[member_id] for member_id in self._former),
            door=replace(room.door, joins=self._joins),
            chat=Chat(room.chat.count, tuple(self._speakers)),
        )

    def notes(self) -> dict[str, object]:
        """Those of the members whom the room does not list."""
        listed = {member.id for member in self.room().everyone}
        unlisted = {one.id: one for one in self._members.values() if one.name and one.id not in listed}
        notes: dict[str, object] = {member_note(one): member for one, member in unlisted.items()}
        return notes | {leaver_note(key): one for key, one in self._keys.items() if one in unlisted}
