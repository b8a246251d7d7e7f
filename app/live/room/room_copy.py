"""How a room is stored, for the compare-and-set of copy.py."""

import msgspec

from app.effects import Change, Encoded
from app.live import metrics
from app.live.copy import Copy
from app.live.room.upgrading import upgrade_in_store
from app.room.codes import no_such_room
from app.room.kinds.party_table import KEPT_SECONDS
from app.room.model.kinds import PartyTable
from app.room.model.room import Room
from app.room.stored import documents
from app.store.contract import Stored, Write
from engine import Refused

# While a room has a socket, its node renews this each hour. So a clock that jumps ahead deletes no game.
IN_USE_SECONDS = 30 * 24 * 3600

_to_json = msgspec.json.Encoder().encode


def encoded(change: Change[Room], keep_seconds: float = 0, document: bytes = b"") -> Encoded:
    """Give the `document` if it is known to be unchanged."""
    room = change.document
    seconds = keep_seconds if room.is_standing else KEPT_SECONDS if isinstance(room.kind, PartyTable) else 0
    if room.watchers or room.first_socket:
        seconds = max(seconds, IN_USE_SECONDS)
    progress, news = documents.progress_of(room), _to_json(change.events)
    return Encoded(document or documents.document_of(room), change.effects, seconds, progress, news)


class RoomCopy(Copy[Room]):
    __slots__ = ()

    def _decode(self, stored: Stored) -> Room:
        if self.document and stored.document == self._stored.document:
            return documents.with_progress(self.document, stored.progress)
        return documents.decode(stored.document, stored.progress)

    def _encode(self, change: Change[Room]) -> Encoded:
        is_same = self.document and documents.have_same_document(change.document, self.document)
        return encoded(change, self._context.keep_seconds, self._stored.document if is_same else b"")

    def _missing(self) -> Refused:
        return no_such_room()

    async def _upgraded(self, stored: Stored) -> Stored | None:
        if not documents.is_older(stored.document):
            return stored
        return await upgrade_in_store(self._context.store, self.code, self._context.heartbeat.new_stamp)

    def _count(self, write: Write, payer: str) -> None:
        size = 0
        for line in write.lines:
            size += len(line)
            metrics.new_moves.stored += line.startswith(b'{"seat"')
        for name, text in write.notes:
            size += 0 if name.startswith("chat:") else len(text or b"")  # a chat line replaces an older one
        self._context.charge(payer, size)
