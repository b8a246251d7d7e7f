"""Keeps what is slow to make beside Python's own bytecode, so that the next start finds it made."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_FILE = Path(cache_from_source(__file__)).with_name("client.msgpack")


def kept(fingerprint: bytes, make: Callable[[], T], kind: type[T]) -> T:
    """`fingerprint` stands for all that `make` reads. Where nothing can be written, it is made each time."""
    with suppress(OSError, msgspec.DecodeError):
        if (stored := _FILE.read_bytes()).startswith(fingerprint):
            return msgspec.msgpack.decode(stored.removeprefix(fingerprint), type=kind)
    made = make()
    if not sys.dont_write_bytecode:
        with suppress(OSError):
            (own := _FILE.with_suffix(f".{os.getpid()}")).write_bytes(
                fingerprint + msgspec.msgpack.encode(made)
            )
            own.replace(_FILE)
    return made
