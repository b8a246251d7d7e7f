"""How a room is stored, for the compare-and-set of copy.py."""

from collections.abc import Callable

from app.effects import Change
from app.live import metrics
from app.live.copy import GIVE_WAY_SECONDS, MAX_TRIES, Context, Copy, Owner, log
from app.room import documents, old_results
from app.room.changes import change_to
from app.room.codes import no_such_room
from app.room.state import Room, next_version
from app.store.contract import Write
from engine import Refused

__all__ = ["GIVE_WAY_SECONDS", "MAX_TRIES", "Context", "Edit", "Owner", "RoomCopy", "log"]

Edit = Callable[[Room, int], Room]  # (room, now): returns the very same room if there is nothing to change


class RoomCopy(Copy[Room]):
    __slots__ = ()

    @property
    def room(self) -> Room | None:
        return self.document

    def _decode(self, stored: bytes) -> Room:
        return documents.decode(stored)

    def _next_version(self, document: Room) -> Room:
        return next_version(document)

    def _change_to(self, document: Room) -> Change:
        return change_to(document, self._context.keep_seconds)

    def _missing(self) -> Refused:
        return no_such_room()

    async def _made_whole(self, document: Room) -> Room:
        if not (names := old_results.notes_lacking(document)):
            return document
        return old_results.made_whole(document, await self._context.store.read_notes(self.code, names))

    def _stored(self, document: Room, write: Write, payer: str) -> None:
        super()._stored(document, write, payer)
        for line in document.logged:
            metrics.new_moves.stored += "seat" in line

    async def read_log(self, round_number: int) -> list[bytes]:
        """A whole round at once. The server itself reads a log in pieces."""
        return await self._context.store.read_log(self.code, round_number)
