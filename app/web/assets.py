"""The client's files. They are served under a hash of them all, so an upgrade never mixes two sets."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

import deflate
import msgspec
from fastapi import Request, Response

STATIC = Path(__file__).resolve().parents[2] / "static"
UNVERSIONED = ("guard.js", "worker.js", "preview.png")

_TYPES = {
    ".json": "application/json",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


class File(NamedTuple):
    plain: bytes
    gzipped: bytes
    media_type: str


class Site(NamedTuple):
    build: str
    files: dict[str, File]
    page: Template
    languages: dict[str, dict[str, Any]]


def file_of(content: bytes, media_type: str) -> File:
    """libdeflate's gzip is 4% smaller than zlib's. Browsers take no Brotli over plain http."""
    return File(content, bytes(deflate.gzip_compress(content, 10)), media_type)


@cache
def shared_json(make: Callable[[], object]) -> File:
    return file_of(msgspec.json.encode(make()), _TYPES[".json"])


def _split(code: str, words: dict[str, Any], late: dict[str, list[str]]) -> Iterator[tuple[str, bytes]]:
    """A language as a file for a first round, and one for each part that loads later.

    Each holds a list of keys and a list of messages, which gzip makes 5% smaller than pairs.
    """
    late_keys = {key for keys in late.values() for key in keys}
    first = [key for key in words if key not in late_keys]
    for suffix, keys in {"": first, **{f".{part}": keys for part, keys in late.items()}}.items():
        known = [key for key in keys if key in words]
        yield f"languages/{code}{suffix}.json", msgspec.json.encode([known, [words[key] for key in known]])


@cache
def site(folder: Path = STATIC) -> Site:
    def read(pattern: str) -> dict[str, bytes]:
        return {
            path.name: path.read_bytes() for path in sorted(folder.glob(pattern)) if path.suffix in _TYPES
        }

    contents, translations = read("built/*") | read("page/images/*"), read("languages/*")
    digest = sha256(b"".join(name.encode() + content for name, content in (contents | translations).items()))
    languages = {Path(name).stem: json.loads(content) for name, content in translations.items()}
    late = json.loads(contents.pop("words.json"))
    for code, words in languages.items():
        contents.update(_split(code, words, late))
    files = {name: file_of(content, _TYPES[Path(name).suffix]) for name, content in contents.items()}
    page = Template((folder / "page/index.html").read_text("utf-8"))
    return Site(digest.hexdigest()[:12], files, page, languages)


def serve(request: Request, file: File, cache_control: str, status: int = 200) -> Response:
    headers = {"cache-control": cache_control, "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", "") and len(file.gzipped) < len(file.plain):
        return Response(file.gzipped, status, {**headers, "content-encoding": "gzip"}, file.media_type)
    return Response(file.plain, status, headers, file.media_type)
