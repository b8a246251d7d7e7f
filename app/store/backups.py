"""The backup file: gzipped JSON, one entry a line. It is a stored format, with fixtures in tests/fixtures.

After the `Head`, each room is a `Begin` and then its `Notes` and `Lines`. The `End` shows that nothing is
cut off.
"""

import gzip
import secrets
import zlib
from collections.abc import AsyncIterator, Iterator
from typing import IO

import msgspec
from msgspec import Struct

from app.store.contract import PROGRESS_NOTE, Store, Stored, StoreUnavailable, WholeRoom

BACKUP_FORMAT = 1
PIECE = 500  # lines or notes in one entry
MAX_ENTRY_BYTES = 8 * 2**20
MAX_ROOM_BYTES = 512 * 2**20  # about the 1,000 rounds of 5,000 moves that a room may have
# What an interrupted restore of release 1.1 leaves in place of a room.
LOADING = b'{"format":1000000,"restoring":true}'
_LIMITS = (
    f"unpacked, the limit is {MAX_ROOM_BYTES >> 20} MiB for a room and {MAX_ENTRY_BYTES >> 20} MiB for a line"
)


class BadBackup(Exception):
    pass


class Head(Struct, tag="lastcard-backup"):
    format: int
    version: str


class Begin(Struct, tag="room"):
    code: str
    seconds: float  # that it had left
    document: str


class Notes(Struct, tag="notes"):
    notes: dict[str, str]


class Lines(Struct, tag="lines"):
    page: int
    lines: list[str]


class End(Struct, tag="end"):
    rooms: int


Entry = Head | Begin | Notes | Lines | End
_decode = msgspec.json.Decoder(Entry).decode


class RoomMoved(Exception):
    """A page was trimmed, or the room deleted, while it was being read."""


class BadRoom(Exception):
    """One room cannot be backed up."""


def line_of(entry: Entry) -> bytes:
    return msgspec.json.encode(entry) + b"\n"


def _text(stored: bytes) -> str:
    """All that is stored is JSON. SQLite has no checksums, so this may be the only sign of damage."""
    try:
        msgspec.json.decode(stored)
        return str(stored, "utf-8")
    except (ValueError, TypeError, RecursionError):
        raise BadRoom("it is damaged") from None


async def _entries_of(store: Store, code: str) -> AsyncIterator[Entry]:
    snapshot = await store.snapshot(code)
    if not snapshot or snapshot.stored.document == LOADING:
        return
    yield Begin(code, round(snapshot.seconds, 3), _text(snapshot.stored.document))
    notes = [(name, _text(text)) for name, text in snapshot.notes.items()]
    if snapshot.stored.progress:
        notes.append((PROGRESS_NOTE, _text(snapshot.stored.progress)))
    for start in range(0, len(notes), PIECE):
        yield Notes(dict(notes[start : start + PIECE]))
    for page, length in snapshot.pages.items():
        for start in range(0, length, PIECE):
            count = min(PIECE, length - start)
            if len(lines := await store.read_log(code, page, start, count)) < count:
                raise RoomMoved
            yield Lines(page, [*map(_text, lines)])


async def lines_of(store: Store, code: str) -> AsyncIterator[bytes]:
    """Raises `BadRoom` for whatever `read` would refuse, since that would spoil the whole file."""
    size = 0
    try:
        async for entry in _entries_of(store, code):
            size += len(line := line_of(entry))
            if size > MAX_ROOM_BYTES or len(line) > MAX_ENTRY_BYTES:
                raise BadRoom(f"it is too large: {_LIMITS}")
            _decode(line)
            yield line
    except msgspec.ValidationError:
        raise BadRoom("it is damaged") from None
    except StoreUnavailable as error:
        if error.why != "damaged":
            raise
        raise BadRoom("it is damaged") from error


def _next_entry(text: gzip.GzipFile) -> Entry:
    if len(line := text.readline(MAX_ENTRY_BYTES + 1)) > MAX_ENTRY_BYTES:
        raise BadBackup(f"a room is too large: {_LIMITS}")
    entry: Entry = _decode(line)
    return entry


def read(file: IO[bytes]) -> Iterator[Begin | Notes | Lines]:
    """Raises `BadBackup` at the first fault, which may be at the very end."""
    file.seek(0)
    rooms, has_head, code, room_ends = 0, False, "", 0
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as text:
            head = _decode(text.readline(MAX_ENTRY_BYTES))
            if not isinstance(head, Head):
                raise BadBackup("it is not a Lastcard backup")
            if head.format > BACKUP_FORMAT:
                raise BadBackup(
                    f"it was made by Lastcard {head.version[:20]!r}, and needs a newer one than this"
                )
            has_head = True
            while not isinstance(entry := _next_entry(text), End):
                if isinstance(entry, Begin):
                    rooms, code, room_ends = rooms + 1, entry.code, text.tell() + MAX_ROOM_BYTES
                if isinstance(entry, Head) or not rooms:
                    raise BadBackup("it is damaged: its entries are out of order")
                if text.tell() > room_ends:
                    raise BadBackup(f"room {code[:20]!r} is too large: {_LIMITS}")
                yield entry
            if entry.rooms != rooms or text.read(1):
                raise BadBackup("it is damaged: its end does not match its rooms")
    except EOFError:
        raise BadBackup("it is cut off") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadBackup("it is cut off or damaged" if has_head else "it is not a Lastcard backup") from None


class Loading:
    """One room on its way into a store. It is gathered in memory, and then stored in one step."""

    def __init__(self, store: Store, begin: Begin) -> None:
        stored = Stored(f"restore.{secrets.token_hex(8)}".encode(), begin.document.encode())
        self._store, self._room = store, WholeRoom(begin.code, stored, max(1, begin.seconds), {}, {})
        self._expected: bytes | None = b""

    async def start(self, overwrite: bool) -> bool:
        """False if the room is there already, and is left as it is."""
        if overwrite:
            self._expected = None
        elif there := await self._store.load(self._room.code):
            self._expected = there.stamp
            return there.document == LOADING
        return True

    async def add(self, entry: Notes | Lines) -> None:
        if isinstance(entry, Lines):
            self._room.pages.setdefault(entry.page, []).extend(line.encode() for line in entry.lines)
        else:
            self._room.notes.update((name, text.encode()) for name, text in entry.notes.items())

    async def finish(self) -> None:
        stored = self._room.stored._replace(progress=self._room.notes.pop(PROGRESS_NOTE, b""))
        if not await self._store.replace(self._room._replace(stored=stored), self._expected):
            raise StoreUnavailable(f"{self._store.name}: room {self._room.code} was made while it was loaded")
