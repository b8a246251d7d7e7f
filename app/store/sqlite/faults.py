"""Names the cause of a SQLite store's error, and its remedy."""

import errno
import os
import shlex
import shutil
import sqlite3
import sys
from pathlib import Path

from app.store.contract import StoreUnavailable, StoreUnfit

_NEARLY_FULL_BYTES = 2**20


def is_damage(error: Exception) -> bool:
    is_garbled_text = str(error).startswith("Could not decode")  # Python's own error, which has no name
    is_corrupt = _name_of(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
    return is_garbled_text or is_corrupt or isinstance(error, sqlite3.DataError)


def _name_of(error: Exception) -> str:
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    return str(getattr(error, "sqlite_errorname", ""))


def _nearest(path: Path) -> Path:
    """The path itself or else the deepest folder above it that this user can see."""
    return next(one for one in (path, *path.parents) if os.path.exists(one))


def _how_to_get_in(file: Path) -> str:
    folder = _nearest(file.parent)
    paths = [folder, *(Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", ".lock"))]
    closed = [path for path in paths if os.path.exists(path) and not os.access(path, os.R_OK | os.W_OK)]
    if sys.platform == "win32" or not closed:
        return f"this user may not write in {folder}. Allow it, or set LASTCARD_DATA_DIR to another folder"
    owner, user = closed[0].stat().st_uid, os.getuid()
    if owner == user:
        return f"{closed[0]} is write-protected. Run: chmod u+rwX {shlex.join(map(str, closed))}"
    remedy = (
        f"sudo chown {user} {shlex.join(map(str, closed))}"
        if folder == file.parent
        else f"sudo install -d -o {user} {shlex.quote(str(file.parent))}"
    )
    return (
        f"{closed[0]} belongs to {f'user {owner}' if owner else 'root'}, and user {user} has no permission "
        f"to write there. Use the user that the server runs as. If that is this one, run: {remedy}"
    )


def damaged(file: Path, finding: object) -> StoreUnfit:
    return StoreUnfit(
        f"SQLite at {file}: the file is damaged ({finding}). Save what `lastcard backup` can still read. "
        f"Then stop the server, move {file.name}* away, start it, and restore your backups, newest first",
        "damaged",
    )


def not_rebuilt(file: Path, error: sqlite3.Error | OSError) -> StoreUnavailable:
    failure = explained(file, error)
    needs = f"SQLite at {file}: it is from an earlier release, and must be rebuilt once"
    if _name_of(error).startswith("SQLITE_BUSY"):
        return StoreUnfit(f"{needs}. Stop the other program that has it open, such as an older server")
    if failure.why == "full":
        megabytes = 3 * file.stat().st_size // 10**6 + 1
        return StoreUnfit(f"{needs}, but its disk is full. Free some space: about {megabytes} MB", "full")
    return failure


def explained(file: Path, error: sqlite3.Error | OSError) -> StoreUnavailable:
    store, name, folder = f"SQLite at {file}", _name_of(error), _nearest(file.parent)
    if is_damage(error):
        return damaged(file, error)
    if not folder.is_dir() or os.path.isdir(file):
        return StoreUnfit(f"{store}: LASTCARD_DATA_DIR must name the folder that this file is in")
    if name == "EROFS":
        return StoreUnfit(f"{store}: its disk is read-only. Set LASTCARD_DATA_DIR to another", "forbidden")
    if name.startswith(("EACCES", "EPERM", "SQLITE_READONLY", "SQLITE_PERM")):
        return StoreUnfit(f"{store}: {_how_to_get_in(file)}", "forbidden")
    is_disks = name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN"))
    if name in ("ENOSPC", "EDQUOT", "SQLITE_FULL") or (
        is_disks and shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES
    ):
        return StoreUnfit(f"{store}: its disk is full. Free some space on the disk of {folder}", "full")
    if name.startswith("SQLITE_CANTOPEN") and not os.access(folder, os.W_OK):
        return StoreUnfit(f"{store}: {_how_to_get_in(file)}", "forbidden")
    if name.startswith("SQLITE_IOERR"):
        cause = "a quota is full, or the disk is failing. Free some space, or see the system's log"
        return StoreUnfit(f"{store}: {error}: {cause}", "full")
    return StoreUnavailable(f"{store}: {error}")
