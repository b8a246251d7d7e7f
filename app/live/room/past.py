"""Reads a room's stored results back, a page at a time."""

from collections.abc import AsyncIterator, Iterable

import msgspec

from app.live.chores import Chore
from app.room import history, old_results
from app.room.matches import result_note
from app.room.seating import person_note
from app.room.state import Player, Result, Room, everyone
from app.store.contract import Store

_NOTES_AT_ONCE = 200


class Past:
    def __init__(self, store: Store, room: Room, chore: Chore) -> None:
        self._store, self._room, self._chore = store, room, chore

    async def _stored(self, numbers: Iterable[int]) -> list[Result]:
        notes = await self._store.read_notes(self._room.code, [*map(result_note, numbers)])
        results = old_results.read_results(notes)
        await self._chore.rest()
        return results

    async def page(self, page: range) -> list[Result]:
        """Newest first."""
        stored = await self._stored(page)
        if any(map(old_results.lacks_standings, stored)):
            stored += await self._stored(
                old_results.rounds_before(stored[-1].number, stored[-1].match.rounds)[::-1]
            )
        return history.results_on(self._room, page, stored)

    async def pages(self) -> AsyncIterator[list[Result]]:
        before: int | None = self._room.round + 1
        while before:
            page = history.page_of(self._room, before)
            yield await self.page(page)
            before = history.page_after(self._room, page)

    async def long_gone(self, ids: Iterable[str]) -> list[Player]:
        """Those of them whom the room itself no longer lists."""
        names = [*map(person_note, {*ids} - {player.id for player in everyone(self._room)})]
        people = []
        for start in range(0, len(names), _NOTES_AT_ONCE):
            notes = await self._store.read_notes(self._room.code, names[start : start + _NOTES_AT_ONCE])
            people += [msgspec.json.decode(note, type=Player) for note in notes if note]
        return sorted(people, key=lambda player: int(player.id[1:]))

    async def people(self, ids: Iterable[str]) -> list[Player]:
        return [*everyone(self._room), *await self.long_gone(ids)]
