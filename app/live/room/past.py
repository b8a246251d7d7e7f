"""Reads back the notes beside a room: its results, its chat, and the members whom it no longer lists."""

from collections.abc import AsyncIterator, Iterable, Sequence
from typing import TypeVar

import msgspec

from app.live.chores import Chore
from app.room.draft import RoomEvent
from app.room.model.members import Member
from app.room.model.results import Result
from app.room.model.room import Room
from app.room.people import chat
from app.room.stored.notes import leaver_note, member_note, result_note
from app.room.views import history
from app.store.contract import Store

_NOTES_AT_ONCE = 200

_Note = TypeVar("_Note")


async def unlisted_with_key(store: Store, code: str, key: str) -> Member | None:
    """Who left with this key, if the room no longer lists them."""
    [member_id] = await store.read_notes(code, [leaver_note(key)])
    if not member_id:
        return None
    [member] = await store.read_notes(code, [member_note(msgspec.json.decode(member_id))])
    return msgspec.json.decode(member, type=Member) if member else None


class Past:
    def __init__(self, store: Store, room: Room, chore: Chore) -> None:
        self._store, self._room, self._chore = store, room, chore

    async def _notes(self, names: Sequence[str], kind: type[_Note]) -> list[_Note]:
        read = []
        for start in range(0, len(names), _NOTES_AT_ONCE):
            notes = await self._store.read_notes(self._room.code, names[start : start + _NOTES_AT_ONCE])
            read += [msgspec.json.decode(note, type=kind) for note in notes if note]
            await self._chore.rest()
        return read

    async def results(self, numbers: Iterable[int]) -> list[Result]:
        return await self._notes([*map(result_note, numbers)], Result)

    async def pages(self) -> AsyncIterator[list[Result]]:
        """Newest first."""
        before: int | None = self._room.round + 1
        while before:
            page = history.page_of(self._room, before)
            yield await self.results(page)
            before = history.page_after(self._room, page)

    async def chat(self) -> list[RoomEvent]:
        names = [*chat.speakers_by_note(self._room.chat)]
        return chat.lines_in(self._room, await self._store.read_notes(self._room.code, names))

    async def unlisted(self, ids: Iterable[str]) -> list[Member]:
        wanted = {*ids} - {member.id for member in self._room.everyone}
        members = await self._notes([*map(member_note, wanted)], Member)
        return sorted(members, key=lambda member: int(member.id[1:]))

    async def members(self, ids: Iterable[str]) -> list[Member]:
        """All whom the room lists, and those of these whom it does not."""
        return [*self._room.everyone, *await self.unlisted(ids)]

    async def seated(self, number: int, dealt_in: Sequence[str]) -> dict[str, Member | None]:
        """By id, who had each seat at the end of a round. None for someone of whom nothing is kept."""
        results = await self.results([number])
        ids = [*results[0].gains] if results and results[0].gains else dealt_in
        members = {member.id: member for member in await self.members(ids)}
        return {member_id: members.get(member_id) for member_id in ids}
