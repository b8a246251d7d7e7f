"""The client's files. They are served under a hash of them all, so an upgrade never mixes two sets."""

import gzip
import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import NamedTuple

import msgspec
from fastapi import Request, Response

from app.edge.modules import link

STATIC = Path(__file__).resolve().parents[2] / "static"
UNVERSIONED = ("guard.js", "worker.js", "preview.png")

_TYPES = {
    ".json": "application/json",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_CSS_FILLER = re.compile(rb"/\*.*?\*/|^\s+", re.DOTALL | re.MULTILINE)


class File(NamedTuple):
    plain: bytes
    gzipped: bytes
    media_type: str


class Site(NamedTuple):
    build: str
    files: dict[str, File]
    page: Template
    languages: Mapping[str, dict[str, str]] = {}


def file_of(content: bytes, media_type: str) -> File:
    return File(content, gzip.compress(content, mtime=0), media_type)


@cache
def shared_json(make: Callable[[], object]) -> File:
    return file_of(msgspec.json.encode(make()), _TYPES[".json"])


@cache
def site(folder: Path = STATIC) -> Site:
    found = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }
    build = sha256(b"".join(name.encode() + content for name, content in found.items())).hexdigest()[:12]
    modules = {
        name: found.pop(name).decode()
        for name in [*found]
        if name.endswith(".js") and name not in UNVERSIONED
    }
    sheets = [found.pop(name) for name in [*found] if name.endswith(".css")]
    found |= {name: text.encode() for name, text in link(modules).items()}
    found["style.css"] = _CSS_FILLER.sub(b"", b"\n".join(sheets))
    languages = {
        Path(name).stem: json.loads(text) for name, text in found.items() if name.startswith("languages/")
    }
    files = {name: file_of(content, _TYPES[Path(name).suffix]) for name, content in found.items()}
    return Site(build, files, Template((folder / "index.html").read_text("utf-8")), languages)


def serve(request: Request, file: File, cache_control: str, status: int = 200) -> Response:
    headers = {"cache-control": cache_control, "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", "") and len(file.gzipped) < len(file.plain):
        return Response(file.gzipped, status, {**headers, "content-encoding": "gzip"}, file.media_type)
    return Response(file.plain, status, headers, file.media_type)
