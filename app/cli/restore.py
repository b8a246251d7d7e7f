"""`lastcard restore`."""

import argparse
import asyncio
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from tqdm import tqdm

from app.cli.environment import read_settings
from app.cli.failure import Failure
from app.cli.stores import opened
from app.store.backups import BadBackup, Begin, Loading, read


@contextmanager
def _twice_readable(name: str) -> Iterator[IO[bytes]]:
    with TemporaryFile() if name == "-" else Path(name).open("rb") as file:
        if name == "-":
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield file


async def _load(file: IO[bytes], rooms: int, overwrite: bool) -> None:
    skipped, loading = 0, None
    async with opened(read_settings(), may_create=True) as store:
        with tqdm(desc="Restoring", total=rooms, unit=" rooms", leave=False, disable=None) as progress:
            for entry in read(file):
                if not isinstance(entry, Begin):
                    if loading:
                        await loading.add(entry)
                    continue
                if loading:
                    await loading.finish()
                loading = Loading(store, entry)
                if not await loading.start(overwrite):
                    skipped, loading = skipped + 1, None
                    progress.write(f"Room {entry.code!r} is there already, and is left as it is.", sys.stderr)
                progress.update()
            if loading:
                await loading.finish()
    advice = " --overwrite replaces those that were left." if skipped else ""
    print(f"Restored {rooms - skipped} of {rooms} rooms into {store.name}.{advice}", file=sys.stderr)


def run(arguments: argparse.Namespace) -> int:
    try:
        with _twice_readable(arguments.file) as file:
            # The whole file is checked first, so that a bad one loads nothing.
            entries = tqdm(read(file), "Checking", unit=" entries", leave=False, disable=None)
            asyncio.run(_load(file, sum(isinstance(entry, Begin) for entry in entries), arguments.overwrite))
    except BadBackup as error:
        raise Failure(f"{arguments.file} cannot be restored: {error}.") from None
    except OSError as error:
        raise Failure(f"cannot read {arguments.file}: {error.strerror}.") from None
    return 0
