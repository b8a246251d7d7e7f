"""Joins the client's modules at start-up: one file for a first round, and one for each part that loads later.

A phone on HTTP/1.1 fetches six files at a time, so fifty would cost it nine round trips. Each module keeps
its own scope. It may use `import { … } from`, `import("…")`, and `export` before a constant, function or
class.
"""

import posixpath
import re
from collections.abc import Mapping

ENTRY = "main.js"

_COMMENT = re.compile(r"/\*\*.*?\*/|^[ \t]*//[^\n]*", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_LATER = re.compile(r'\bimport\("([^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
_INDENT = re.compile(r"\n\s+")


def _resolved(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def imports_of(name: str, source: str) -> list[str]:
    return [_resolved(name, path) for _, path in _IMPORT.findall(source)]


def _variable(name: str) -> str:
    return "$" + re.sub(r"\W", "_", name.removesuffix(".js"))


def _served_as(name: str) -> str:
    return name.replace("/", "-")


def _in_order(
    name: str, sources: Mapping[str, str], done: list[str], path: tuple[str, ...] = ()
) -> list[str]:
    """Adds to `done` what the module needs, and then itself."""
    if name in path:
        raise ValueError(f"these modules import each other: {' → '.join((*path, name))}")
    if name not in done:
        for needed in imports_of(name, sources[name]):
            _in_order(needed, sources, done, (*path, name))
        done.append(name)
    return done


def _scoped(name: str, source: str) -> str:
    exported = ", ".join(found for _, found in _EXPORT.findall(source))
    body = _IMPORT.sub(lambda found: f"const {found[1]} = {_variable(_resolved(name, found[2]))};", source)
    body = _LATER.sub(lambda found: f'import("./{_served_as(_resolved(name, found[1]))}")', body)
    if strange := re.search(r"^(import|export) .*", body := _EXPORT.sub(r"\1", body), re.MULTILINE):
        raise ValueError(f"{name} has a statement that cannot be joined: {strange[0]}")
    return f"const {_variable(name)} = (() => {{{body}\nreturn {{ {exported} }};\n}})();\n"


def link(modules: Mapping[str, str]) -> dict[str, str]:
    sources = {name: _COMMENT.sub("", source) for name, source in modules.items()}
    first = _in_order(ENTRY, sources, [])
    shared = ", ".join(map(_variable, first))
    files = {ENTRY: "".join(_scoped(name, sources[name]) for name in first) + f"export {{ {shared} }};\n"}
    for name in {_resolved(one, path) for one, source in sources.items() for path in _LATER.findall(source)}:
        own = _in_order(name, sources, first.copy())[len(first) :]
        exported = ", ".join(found for _, found in _EXPORT.findall(sources[name]))
        files[_served_as(name)] = (
            f'import {{ {shared} }} from "./{ENTRY}";\n'
            + "".join(_scoped(one, sources[one]) for one in own)
            + f"export const {{ {exported} }} = {_variable(name)};\n"
        )
    return {name: _INDENT.sub("\n", text) for name, text in sorted(files.items())}
