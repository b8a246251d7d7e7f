"""A write as the script SWAP takes it, and as other nodes hear of it."""

import msgspec

from app.store.contract import Stored, Write

READ_AGAIN = Stored(b"", b""), b""


def label_of(database: int) -> bytes:
    """All databases of a Redis share its channels, so a message begins with its database's label.

    Release 1.2 begins its labels with @, and reads a room again at any message that begins otherwise.
    """
    return b"#%d " % database


def swap_arguments(
    write: Write, usual_seconds: float, label: bytes, sharded: bool = False, listening: bool = False
) -> tuple[bytes, ...]:
    """`listening` says whether the writer is among those who have subscribed to the room.

    Each argument costs six bytes, so the small ones are joined, and those that a move lacks come last.
    """
    stamp, document, progress, news = write.new
    lifetime = (write.seconds or usual_seconds) * 1000
    settings = b"%d %d %d %d%d%b" % (lifetime, write.page, len(write.lines), sharded, listening, label)
    usual = (write.expected, stamp, progress, news, settings, *write.lines)
    if write.notes or write.insists or write.closing or write.oldest_page or write.deletes:
        return (*usual, b"" if write.same_document else document, _rare_parts(write))
    return usual if write.same_document else (*usual, document)


def _rare_parts(write: Write) -> bytes:
    parts = {
        "notes": [(name, text and text.decode()) for name, text in write.notes],
        "oldest_page": write.oldest_page,
        "insists": write.insists,
        "closing": [line.decode() for line in write.closing],
        "deletes": write.deletes,
    }
    return msgspec.json.encode({name: part for name, part in parts.items() if part})


def read_message(message: bytes, label: bytes) -> tuple[Stored, bytes] | None:
    """What was stored and the stamp that it replaced, or None if it happened in another database."""
    if not message.startswith(label):
        return None if message.startswith(b"#") else READ_AGAIN
    _, stamp, after, progress_size, news_size, parts = message.split(b" ", 5)
    news_at = int(progress_size)
    document_at = news_at + int(news_size)
    return Stored(stamp, parts[document_at:], parts[:news_at], parts[news_at:document_at]), after
