"""The SQL that reads and writes rooms. The caller opens and ends the transactions."""

import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from typing import Any

from app.store.contract import DOCUMENT_NOTE, Snapshot, Stored, WholeRoom, Write
from app.store.sqlite.faults import is_damage
from app.store.sqlite.old_files import for_old_tables, is_old

# These are numbers of rows. Moves at other tables wait for one step, which takes a few milliseconds.
ADDED_AT_ONCE = 500
SWEPT_AT_ONCE = 250
ERASED_AT_ONCE = 50
TRIMMED_AT_ONCE = 6000  # more than a round adds, so that trimming keeps up

DRAFT_SECONDS = 30  # what an interrupted `replace` has written expires after this

_ADD_LINE = """INSERT INTO log (room, page, padding, line) VALUES (
    ?1, ?2, CASE WHEN NOT EXISTS (SELECT 1 FROM log WHERE room = ?1 AND page = ?2) THEN zeroblob(?4) END, ?3
)"""


class Tables:
    def __init__(self, database: sqlite3.Connection, room_seconds: float) -> None:
        self.salvages = True  # a tool has the time to read around a damaged index, and a server has not
        self._database, self._run, self._room_seconds = database, database.execute, room_seconds
        self.read_layout()

    def read_layout(self) -> None:
        self.are_old = is_old(self._database)
        [(self._padding,)] = self._run("PRAGMA page_size")

    def _rows(self, query: str, *values: object) -> list[Any]:
        query = for_old_tables(query) if self.are_old else query
        try:
            return self._run(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            if not (self.salvages and is_damage(error)):
                raise
        return self._run(re.sub(r"FROM \w+", r"\g<0> NOT INDEXED", query), values).fetchall()

    def _find(self, code: str) -> tuple[int | None, bytes, bytes]:
        """The room's id, stamp and progress. One that is missing or has expired has no id and no stamp."""
        query = "SELECT id, stamp, progress FROM rooms WHERE code = ? AND expires > ?"
        return next(iter(self._rows(query, code, time.time())), (None, b"", b""))

    def _notes(self, room: int | None, names: Sequence[str]) -> list[bytes | None]:
        query = f"SELECT name, text FROM notes WHERE room = ? AND name IN ({', '.join('?' * len(names))})"
        return [*map(dict(self._rows(query, room, *names)).get, names)]

    def load(self, code: str) -> Stored | None:
        room, stamp, progress = self._find(code)
        if room is None:
            return None
        [document] = self._notes(room, [DOCUMENT_NOTE])
        return Stored(stamp, document or b"", progress)

    def read_notes(self, code: str, names: Sequence[str]) -> list[bytes | None]:
        return self._notes(self._find(code)[0], names)

    def read_log(self, code: str, page: int, start: int, count: int) -> list[bytes]:
        query = "SELECT line FROM log WHERE room = ? AND page = ? ORDER BY id LIMIT ? OFFSET ?"
        return [line for (line,) in self._rows(query, self._find(code)[0], page, count or -1, start)]

    def codes(self) -> list[str]:
        """From the index alone, so that a damaged room can still be named."""
        return [code for (code,) in self._rows("SELECT code FROM rooms WHERE code NOT NULL ORDER BY code")]

    def snapshot(self, code: str) -> Snapshot | None:
        if not (found := self._rows("SELECT id, expires FROM rooms WHERE code = ?", code)):
            return None
        [(room, expires)] = found
        # A damaged row may read as expired. The + makes the index of expiries answer, which knows better.
        if not self._rows("SELECT 1 FROM rooms WHERE expires = ? AND +id = ?", expires, room):
            raise sqlite3.DataError(f"room {code} has lost its time of expiry")
        if not (stored := self.load(code)):
            return None
        notes = self._rows("SELECT name, text FROM notes WHERE room = ? AND name != ?", room, DOCUMENT_NOTE)
        pages = self._rows("SELECT page, count(*) FROM log WHERE room = ? GROUP BY page ORDER BY page", room)
        return Snapshot(stored, expires - time.time(), dict(notes), dict(pages))

    def swap(self, write: Write) -> Stored | None:
        room, stamp, _ = self._find(write.code)
        if stamp != write.expected:
            return self.load(write.code)
        new, expires = write.new, time.time() + (write.seconds or self._room_seconds)
        if room is None:
            self.discard(write.code)
            room = self._add_room(write.code, new, expires)
        else:
            change = "UPDATE rooms SET stamp = ?, progress = ?, expires = ? WHERE id = ?"
            self._run(change, (new.stamp, new.progress, expires, room))
        if not write.same_document:
            self._set_note(room, DOCUMENT_NOTE, new.document)
        for page, lines in ((write.page - 1, write.closing), (write.page, write.lines)):
            for line in lines:
                self._add_line(room, page, line)
        for name, text in write.notes:
            self._set_note(room, name, text)
        if write.oldest_page:
            self._delete("log", "room = ? AND page < ?", (room, write.oldest_page), TRIMMED_AT_ONCE)
        if write.deletes:
            self.discard(write.code)
        return new

    def replace(self, whole: WholeRoom, expected: bytes | None) -> Iterator[bool | None]:
        """Yields None after each step, and at last whether it did. Only the last step gives it the code."""
        room = self._add_room(None, whole.stored, time.time() + DRAFT_SECONDS)
        for count, _ in enumerate(self._fill(room, whole), 1):
            if count % ADDED_AT_ONCE == 0:
                yield None
                now, draft = time.time(), "id = ? AND code IS NULL AND stamp = ? AND expires > ?"
                values = (now + DRAFT_SECONDS, room, whole.stored.stamp, now)
                if not self._run(f"UPDATE rooms SET expires = ? WHERE {draft}", values).rowcount:
                    raise sqlite3.OperationalError(f"writing room {whole.code} stood still for too long")
        if expected not in (None, self._find(whole.code)[1]):
            self._run("UPDATE rooms SET expires = 0 WHERE id = ?", (room,))
            yield False
            return
        self.discard(whole.code)
        expires = time.time() + (whole.seconds or self._room_seconds)
        self._run("UPDATE rooms SET code = ?, expires = ? WHERE id = ?", (whole.code, expires, room))
        yield True

    def _fill(self, room: int, whole: WholeRoom) -> Iterator[None]:
        """Yields after each row."""
        for name, text in {**whole.notes, DOCUMENT_NOTE: whole.stored.document}.items():
            self._set_note(room, name, text)
            yield
        for page, lines in whole.pages.items():
            for line in lines:
                self._add_line(room, page, line)
                yield

    def _add_room(self, code: str | None, stored: Stored, expires: float) -> int:
        values = (code, stored.stamp, stored.progress, expires)
        return self._run("INSERT INTO rooms VALUES (NULL, ?, ?, ?, ?)", values).lastrowid or 0

    def _add_line(self, room: int, page: int, line: bytes) -> None:
        self._run(_ADD_LINE, (room, page, line, self._padding))

    def _set_note(self, room: int, name: str, text: bytes | None) -> None:
        if text is None:
            self._run("DELETE FROM notes WHERE room = ? AND name = ?", (room, name))
        else:
            self._run("REPLACE INTO notes VALUES (?, ?, zeroblob(?), ?)", (room, name, self._padding, text))

    def discard(self, code: str) -> None:
        """The room is gone at once. `erase_some` and `sweep_some` take its rows out."""
        self._run("UPDATE rooms SET code = NULL, expires = 0 WHERE code = ?", (code,))

    def _delete(self, table: str, condition: str, values: Sequence[object], most: int) -> int:
        some = f"SELECT rowid FROM {table} WHERE {condition} LIMIT ?"
        return self._run(f"DELETE FROM {table} WHERE rowid IN ({some})", (*values, most)).rowcount

    def erase_some(self) -> bool:
        """Deletes rows of discarded rooms that may hold a name. False if there were none."""
        discarded = "room IN (SELECT id FROM rooms WHERE code IS NULL AND +expires <= ?)"
        now = (time.time(),)
        rows = self._delete("notes", discarded, now, ERASED_AT_ONCE)
        rows += self._delete("log", f"{discarded} AND padding IS NOT NULL", now, ERASED_AT_ONCE - rows)
        return rows > 0

    def sweep_some(self) -> bool:
        """Deletes rows of rooms that have expired. False if there were none."""
        expired, rows = self._rows("SELECT id FROM rooms WHERE expires <= ? LIMIT 20", time.time()), 0
        for room in expired:
            self._run("UPDATE rooms SET code = NULL, expires = 0 WHERE id = ?", room)
            for table in ("notes", "log"):
                rows += self._delete(table, "room = ?", room, SWEPT_AT_ONCE - rows)
            if rows == SWEPT_AT_ONCE:
                break
            self._run("DELETE FROM rooms WHERE id = ?", room)
        return bool(expired)
