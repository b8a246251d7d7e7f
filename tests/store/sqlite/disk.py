"""Looks at a SQLite store's files from outside."""

import asyncio
import re
import resource
import subprocess
from contextlib import contextmanager


def name(number):
    return b"Name%06d" % number


def names_on_disk(path):
    """Another process reads the files, since closing one here would drop SQLite's locks on it."""
    files = subprocess.run(["cat", *path.parent.iterdir()], capture_output=True, check=False).stdout
    return {*re.findall(rb"Name\d{6}", files)}


async def until_only(names, path):
    async with asyncio.timeout(30):
        while names_on_disk(path) != names:
            await asyncio.sleep(0.02)


@contextmanager
def files_limited_to(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
