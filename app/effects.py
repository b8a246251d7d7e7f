"""What a change does besides replacing its document. The store does all of it in one write, or none."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct


class Log(Struct, frozen=True, gc=False):
    """Adds lines to a page of the log. The pages before `oldest_page` may go."""

    page: int
    lines: Sequence[bytes]
    oldest_page: int = 0


class Note(Struct, frozen=True, gc=False):
    """Keeps text by name beside the document. None deletes it."""

    name: str
    text: bytes | None


class Erase(Struct, frozen=True, gc=False):
    """Says that the change takes out something, such as a name, that must leave the disk too."""


class Delete(Struct, frozen=True, gc=False):
    """Removes the document and all that lies beside it. Those who listen are shown its last version."""


Effect = Log | Note | Erase | Delete


_Document = TypeVar("_Document")


class Change(Struct, Generic[_Document], frozen=True, gc=False):
    """The next version of a room or a party, with what it tells the table and what it does beside it."""

    document: _Document
    events: Sequence[Any] = ()
    effects: Sequence[Effect] = ()


class Encoded(Struct, frozen=True, gc=False):
    """A change as the store takes it."""

    document: bytes
    effects: Sequence[Effect] = ()
    seconds: float = 0  # until it all expires; 0 is the store's usual time
    progress: bytes = b""  # see `Stored`
    news: bytes = b""
