"""The client's files. They are served under a hash of them all, so an upgrade never mixes two sets."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

import deflate
import msgspec
from fastapi import Request, Response

from app.web.assets.javascript import stripped
from app.web.assets.kept import kept
from app.web.assets.parts import client_files

STATIC = Path(__file__).resolve().parents[3] / "static"
UNVERSIONED = ("guard.js", "worker.js", "preview.png")

_LIBRARIES = ("deflate", "rcssmin", "rjsmin", "tree-sitter-javascript")  # that shape what is served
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
    languages: Mapping[str, dict[str, str]] = {}
    parts: Mapping[str, list[str]] = {}  # those that load later with styles, and with words


def file_of(content: bytes, media_type: str) -> File:
    """libdeflate's gzip is 4% smaller than zlib's. Browsers take no Brotli over plain http."""
    return File(content, bytes(deflate.gzip_compress(content, 10)), media_type)


@cache
def shared_json(make: Callable[[], object]) -> File:
    return file_of(msgspec.json.encode(make()), _TYPES[".json"])


class _Built(NamedTuple):
    build: str
    files: dict[str, File]
    languages: dict[str, dict[str, Any]]
    parts: dict[str, list[str]]


def _digest(*files: tuple[str, bytes]) -> bytes:
    return sha256(b"".join(name.encode() + content for name, content in files)).digest()


def _build(sources: Mapping[str, bytes]) -> _Built:
    found = {**sources}

    def take(suffix: str) -> dict[str, str]:
        return {name: found.pop(name).decode("utf-8-sig") for name in [*found] if name.endswith(suffix)}

    modules, sheets = take(".js"), take(".css")
    found |= {name: stripped(name, modules.pop(name)).encode() for name in UNVERSIONED if name in modules}
    languages = {Path(name).stem: json.loads(text) for name, text in take(".json").items()}
    made, parts = client_files(modules, sheets, languages)
    files = {name: file_of(content, _TYPES[Path(name).suffix]) for name, content in (found | made).items()}
    return _Built(_digest(*sources.items(), *made.items()).hex()[:12], files, languages, parts)


@cache
def site(folder: Path = STATIC) -> Site:
    sources = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    own_code = [(path.name, path.read_bytes()) for path in sorted(Path(__file__).parent.glob("*.py"))]
    libraries = [(version(name), b"") for name in _LIBRARIES]
    built = kept(_digest(*sources.items(), *own_code, *libraries), lambda: _build(sources), _Built)
    page = Template((folder / "index.html").read_text("utf-8"))
    return Site(built.build, built.files, page, built.languages, built.parts)


def serve(request: Request, file: File, cache_control: str, status: int = 200) -> Response:
    headers = {"cache-control": cache_control, "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", "") and len(file.gzipped) < len(file.plain):
        return Response(file.gzipped, status, {**headers, "content-encoding": "gzip"}, file.media_type)
    return Response(file.plain, status, headers, file.media_type)
