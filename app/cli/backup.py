"""`lastcard backup`."""

import argparse
import asyncio
import errno
import gzip
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, SpooledTemporaryFile
from typing import IO, NamedTuple

from tqdm import tqdm

from app import __version__
from app.cli.environment import read_settings
from app.cli.failure import Failure
from app.cli.stores import SAME_STORE, opened
from app.live.bundles import is_bundle
from app.store.backups import (
    BACKUP_FORMAT,
    BadBackup,
    BadRoom,
    Begin,
    End,
    Head,
    RoomMoved,
    line_of,
    lines_of,
    read,
)
from app.store.contract import Store, StoreUnfit

TRIES = 5


class _Result(NamedTuple):
    rooms: int
    faults: list[str]  # none if the backup is whole


async def _copy_room(store: Store, code: str, out: gzip.GzipFile) -> bool:
    for _ in range(TRIES):
        with SpooledTemporaryFile(2**20) as room, suppress(RoomMoved):
            async for line in lines_of(store, code):
                room.write(line)
            size = room.tell()
            room.seek(0)
            shutil.copyfileobj(room, out)
            return size > 0
    raise BadRoom("it changed too fast to be copied. Try again")


async def _write(store: Store, file: IO[bytes]) -> _Result:
    rooms, faults = 0, []
    with gzip.GzipFile("", "wb", 6, file) as out:
        out.write(line_of(Head(BACKUP_FORMAT, __version__)))
        with tqdm(desc="Backing up", unit=" rooms", leave=False, disable=None) as progress:
            async for code in store.codes():
                if is_bundle(code):  # a restore would make a used link work again
                    continue
                try:
                    rooms += await _copy_room(store, code, out)
                except BadRoom as error:
                    faults.append(f"Room {code!r} is left out: {error}.")
                progress.update()
        out.write(line_of(End(rooms)))
    try:
        await store.verify()
    except StoreUnfit as error:
        faults.append(f"{error}.")
    return _Result(rooms, faults)


def _holds_living_rooms(backup: Path) -> bool:
    with suppress(FileNotFoundError, BadBackup), backup.open("rb") as file:
        age = time.time() - backup.stat().st_mtime
        return any(isinstance(entry, Begin) and entry.seconds > age for entry in read(file))
    return False


async def _save(store: Store, whole: Path) -> tuple[_Result, Path]:
    """Only a whole backup takes an earlier one's place. Only its owner can read it."""
    with NamedTemporaryFile(dir=whole.parent, prefix=".lastcard-", delete=False) as file:
        try:
            result = await _write(store, file)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            if not (result.rooms or result.faults) and _holds_living_rooms(whole):
                raise Failure(
                    f"{store.name} has no rooms, and {whole} has some, so it stays as it is. "
                    f"{SAME_STORE} If the store is the right one, delete the file first."
                )
            return result, Path(file.name).replace(f"{whole}.partial" if result.faults else whole)
        finally:
            Path(file.name).unlink(missing_ok=True)


async def _back_up(name: str) -> None:
    if Path(name).name.startswith("rooms.sqlite3"):
        raise Failure(f"{name} is the name of a store. Give the backup another, such as rooms.gz.")
    try:
        async with opened(read_settings()) as store:
            if name == "-":
                result, place = await _write(store, sys.stdout.buffer), "standard output"
            else:
                result, path = await _save(store, Path(name))
                place = str(path)
    except Failure as failure:
        raise Failure(f"nothing could be saved: {failure}") from None
    summary = f"{result.rooms} {'room' if result.rooms == 1 else 'rooms'} from {store.name} to {place}."
    if result.faults:
        print(*result.faults, sep="\n", file=sys.stderr)
        raise Failure(f"this backup is not whole, so keep the last one too. It saved {summary}")
    print(f"Backed up {summary}", file=sys.stderr)


def run(arguments: argparse.Namespace) -> int:
    try:
        asyncio.run(_back_up(arguments.file))
    except BrokenPipeError:
        raise
    except OSError as error:
        advice = " In a container, use: backup - > rooms.gz" if error.errno == errno.EROFS else ""
        raise Failure(f"cannot write {arguments.file}: {error.strerror}.{advice}") from None
    return 0
