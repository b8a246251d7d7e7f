"""What every store does. tests/store/test_contract.py holds each of them to it."""

from collections.abc import AsyncIterator, Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from app.effects import Delete, Encoded, Erase, Log, Note

ROOM_SECONDS = 24 * 3600
NODE_SILENCE_MS = 4000  # a node that has not beaten for this long counts as dead
# No other note may have these names.
PROGRESS_NOTE = "progress"  # Redis and backups keep `Stored.progress` under it
DOCUMENT_NOTE = "document"  # SQLite keeps the document under it

_NO_LOG = Log(0, ())


Cause = Literal["damaged", "full", "forbidden"]


class StoreUnavailable(Exception):
    """The store did not answer. A write may or may not have been made."""

    def __init__(self, message: str, why: Cause | None = None) -> None:
        super().__init__(message)
        self.why = why


class StoreUnfit(StoreUnavailable):
    """It answers, but cannot be used as it is. The message says why, and what mends it."""


class Stored(NamedTuple):
    """A `stamp` is never used twice. A version would not do: after a failover, two rooms can share one."""

    stamp: bytes  # the writer's name, a dot, and more
    document: bytes  # what changes seldom; it may hold names
    progress: bytes = b""  # what changes with each move: JSON or empty, and never a name or a user's text
    news: bytes = b""  # what the latest change told the table; only Redis keeps it, for the other nodes


class Write(Struct, frozen=True, gc=False):
    code: str
    expected: bytes  # the stamp that must be there; empty for a new room
    new: Stored
    page: int = 0  # the page of the log that `lines` are added to; it never falls
    lines: Sequence[bytes] = ()
    notes: Sequence[tuple[str, bytes | None]] = ()  # text kept by name beside the document; None deletes
    oldest_page: int = 0  # those before it may go
    seconds: float = 0  # until it all expires; 0 is the store's usual time
    insists: bool = False  # if it loses, other writers must wait a moment for its next try
    closing: Sequence[bytes] = ()  # the last lines of the page before `page`
    deletes: bool = False
    erases: bool = False  # it takes out something that must leave the disk too
    same_document: bool = False  # `new.document` is there already, so it is not written again


def write_of(
    code: str,
    expected: bytes,
    stamp: bytes,
    change: Encoded,
    insists: bool = False,
    same_document: bool = False,
) -> Write:
    """A change may add to two pages of the log, if the second follows the first."""
    log, closing, notes, deletes, erases = _NO_LOG, _NO_LOG, [], False, False
    for effect in change.effects:
        match effect:
            case Log():
                closing, log = log, effect
            case Note(name, text):
                notes.append((name, text))
            case Erase():
                erases = True
            case Delete():
                deletes = erases = True
    return Write(
        code,
        expected,
        Stored(stamp, change.document, change.progress, change.news),
        log.page,
        log.lines,
        notes,
        oldest_page=log.oldest_page,
        seconds=change.seconds,
        insists=insists,
        closing=closing.lines,
        deletes=deletes,
        erases=erases,
        same_document=same_document,
    )


class Snapshot(NamedTuple):
    """A room at one moment. Its log only grows, so these many lines of each page belong to that moment."""

    stored: Stored  # with no `news`
    seconds: float
    notes: dict[str, bytes]
    pages: dict[int, int]


class WholeRoom(NamedTuple):
    code: str
    stored: Stored
    seconds: float
    notes: dict[str, bytes]
    pages: dict[int, list[bytes]]  # in rising order


class Beat(NamedTuple):
    now: int  # the store's clock, in milliseconds
    nodes: frozenset[str]
    listed: frozenset[str]  # the codes that they have named


Risk = Literal["no_append_only_file", "evicts_keys", "may_forget", "replica_gone"]


class Safety(NamedTuple):
    """What could lose a stored move, or keep a deleted name, though the store works."""

    risks: Sequence[Risk] = ()
    missing_rights: Sequence[str] = ()  # in the words of ACL SETUSER


class Listener(Protocol):
    def published(self, code: str, stored: Stored, after: bytes) -> None:
        """A watched room was written. Best effort, and a node's own writes may be left out.

        `after` is the stamp that the write replaced. With it, an empty document means that the document is
        as it was at that stamp. Without it, an empty document means that the room must be read again.
        """

    def subscribed(self, code: str) -> None:
        """Publishing works from now on, and anything before may have been missed."""


class Store(Protocol):
    name: str  # for logs: never holds a password

    async def exists(self) -> bool:
        """Whether a server or a restore has left anything here. It needs no `open`, and writes nothing."""

    async def open(self, listener: Listener) -> None: ...

    async def enlist(self) -> None:
        """Makes sure that a server can work here. Tools that run beside one leave this out."""

    async def close(self) -> None: ...

    async def load(self, code: str) -> Stored | None: ...

    async def swap(self, write: Write) -> Stored | None:
        """Compares, writes with all effects, renews the expiry and publishes, all or nothing.

        Returns `write.new` if it did, and otherwise what is stored.
        """

    async def replace(self, room: WholeRoom, expected: bytes | None) -> bool:
        """Puts a room in place of whatever has its code, all or nothing.

        False if the stamp there is not the `expected` one. None accepts any.
        """

    async def delete(self, code: str) -> None: ...

    async def read_log(self, code: str, page: int, start: int = 0, count: int = 0) -> list[bytes]:
        """A `count` of 0 reads to the page's end."""

    async def read_notes(self, code: str, names: Sequence[str]) -> list[bytes | None]: ...

    def codes(self) -> AsyncIterator[str]:
        """A room may be gone by the time that it is read."""

    async def verify(self) -> None:
        """Raises if the store is damaged anywhere. It may read all of it."""

    async def snapshot(self, code: str) -> Snapshot | None: ...

    async def beat(self, node: str, listed: Sequence[str] = ()) -> Beat:
        """Says that this node lives, and learns which others do.

        `listed` names its rooms for the public list. A code that no node names for as long as a node may be
        silent is dropped.
        """

    async def ping(self) -> None:
        """Stores something, so that a full store fails too."""

    async def safety(self) -> Safety: ...

    def watch(self, code: str) -> None: ...

    def unwatch(self, code: str) -> None: ...
