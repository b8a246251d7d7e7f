"""The tables, laid out so that deleting a name takes every copy of it out of the file.

`secure_delete` overwrites a deleted row, but not the copies that were left behind when SQLite moved it from
one b-tree page to another. Only the start of a row is ever moved, and that is less than a page. The rest lies
in overflow pages, which are the row's own, stay where they are, and are zeroed when they are freed
(https://sqlite.org/fileformat.html#cell_payload_overflow_pages).

So whatever may hold a name comes after a page of `padding`: each note, the document, which is kept as a note,
and the first line of each page of a log.
"""

# These count only in a file that is still empty. Small pages make the padding small.
NEW_FILE = "PRAGMA page_size = 1024; PRAGMA auto_vacuum = NONE;"

# On macOS only `fullfsync` reaches the disk. `temp_store` keeps copies of pages out of other files.
SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
"""

# A room with no `code` is deleted or replaced, or `replace` is still writing it. It goes once it has expired.
TABLES = """
CREATE TABLE IF NOT EXISTS rooms (
    id INTEGER PRIMARY KEY, code TEXT UNIQUE,
    stamp BLOB NOT NULL, progress BLOB NOT NULL, expires REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS log (
    id INTEGER PRIMARY KEY, room INTEGER NOT NULL, page INTEGER NOT NULL, padding BLOB, line BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS notes (
    room INTEGER NOT NULL, name TEXT NOT NULL, padding BLOB NOT NULL, text BLOB NOT NULL,
    PRIMARY KEY (room, name)
);
CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, filler BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS rooms_by_expiry ON rooms (expires);
CREATE INDEX IF NOT EXISTS log_by_room ON log (room, page);
CREATE INDEX IF NOT EXISTS first_lines ON log (room) WHERE padding IS NOT NULL;
"""
