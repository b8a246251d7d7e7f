"""What a change does besides replacing its document. The store does all of it in one write, or none."""

from collections.abc import Sequence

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


class Redact(Struct, frozen=True, gc=False):
    """Puts another name where a person's stands in the log, and deletes what they said.

    The first line of a page is JSON, with lists of `ids` and `players`. One with no `ids` is matched by name.
    """

    player: str
    name: str
    new_player: str
    new_name: str
    page: int = 0  # 0: every page
    said_in: Sequence[str] = ()  # each of these notes is deleted if its `player` is this one


class Erase(Struct, frozen=True, gc=False):
    """Says that the change takes out something, such as a name, that must leave the disk too."""


class Delete(Struct, frozen=True, gc=False):
    """Removes the document and all that lies beside it. Those who listen are shown its last version."""


Effect = Log | Note | Redact | Erase | Delete


class Change(Struct, frozen=True, gc=False):
    document: bytes
    effects: Sequence[Effect] = ()
    seconds: float = 0  # until it all expires; 0 is the store's usual time
    progress: bytes = b""  # see `Stored`
    news: bytes = b""
