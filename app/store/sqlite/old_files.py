"""Files of releases up to 1.2, in which a deleted name may lie anywhere.

Such a file is read as it is, and rebuilt once before anything is written to it.
"""

import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from app.store.contract import DOCUMENT_NOTE
from app.store.sqlite.schema import NEW_FILE, SETTINGS, TABLES

# Release 1.0 had no notes.
OLD_NOTES = """
CREATE TABLE IF NOT EXISTS notes (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, name TEXT NOT NULL, text BLOB NOT NULL,
    PRIMARY KEY (code, name)
);
"""
_AS_TODAY = {
    "rooms": "SELECT code AS id, code, stamp, x'' AS progress, expires FROM rooms",
    "log": "SELECT id, code AS room, page, line FROM log",
    "notes": "SELECT code AS room, name, text FROM notes UNION ALL "
    f"SELECT code, '{DOCUMENT_NOTE}', CAST(document AS BLOB) FROM rooms",
}
# CROSS JOIN fixes the order of the loops, so that the log is read and written from start to end.
_COPY = (
    "INSERT INTO new.rooms SELECT rowid, code, stamp, x'', expires FROM rooms WHERE expires > :now",
    "INSERT INTO new.notes SELECT id, name, :padding, text FROM notes JOIN new.rooms USING (code)",
    f"""INSERT INTO new.notes SELECT id, '{DOCUMENT_NOTE}', :padding, CAST(document AS BLOB)
    FROM rooms JOIN new.rooms USING (code)""",
    """INSERT INTO new.log SELECT log.id, room.id, page,
        CASE WHEN log.id IN (SELECT min(id) FROM log GROUP BY code, page) THEN :padding END, line
    FROM log CROSS JOIN new.rooms AS room USING (code) ORDER BY log.id""",
)
# Only outside WAL mode can the size of pages change. Leaving it fails if another program has the file open.
_LOCK = "PRAGMA journal_mode = DELETE; PRAGMA main.locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;"
_UNLOCK = "PRAGMA main.locking_mode = NORMAL; SELECT count(*) FROM sqlite_master;"


def is_old(database: sqlite3.Connection) -> bool:
    return any(column[1] == "document" for column in database.execute("PRAGMA table_info(rooms)").fetchall())


def for_old_tables(query: str) -> str:
    return re.sub(r"FROM (rooms|log|notes)\b", lambda found: f"FROM ({_AS_TODAY[found[1]]})", query)


def copy_path(path: Path) -> Path:
    """Where the new file is built. A rebuild that is killed leaves it behind."""
    return Path(f"{path}.rebuilt")


def rebuild(database: sqlite3.Connection, path: Path) -> None:
    """Builds a new file, and writes that over the old one in one transaction, so a failure loses nothing."""
    database.executescript(_LOCK)
    if is_old(database):  # another process may just have done it
        copy = copy_path(path)
        copy.unlink(missing_ok=True)
        copy.touch(mode=0o600)
        try:
            _build(database, copy)
            with closing(sqlite3.connect(copy)) as new:
                new.backup(database)
        finally:
            copy.unlink()
    database.executescript(_UNLOCK + SETTINGS)


def _build(database: sqlite3.Connection, copy: Path) -> None:
    with closing(sqlite3.connect(copy)) as new:
        new.executescript(f"{NEW_FILE} PRAGMA journal_mode = OFF; {TABLES}")
        [(page_size,)] = new.execute("PRAGMA page_size")
    database.execute("ATTACH ? AS new", (str(copy),))
    try:
        database.execute("PRAGMA new.journal_mode = OFF")
        for statement in _COPY:
            database.execute(statement, {"now": time.time(), "padding": bytes(page_size)})
    finally:
        database.execute("DETACH new")
