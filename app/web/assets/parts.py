"""Gives each part of the client that loads later its own styles and words, to spare a first visit."""

import re
from collections.abc import Collection, Iterable, Mapping
from fnmatch import translate

import msgspec
from rcssmin import cssmin

from app.web.assets.javascript import Module
from app.web.assets.modules import ENTRY, join

_LOADER = "flow/later.js", "dressed"
_LIKE_A_KEY = re.compile(r"(?=.*\w)[\w.*-]+")


def _keys_named_in(modules: Iterable[Module], keys: Collection[str]) -> set[str]:
    """A module names a key in a string, or in a template such as `book.${rule}`. "a.b" names "a.b.c" too."""
    texts = {text for module in modules for text in module.strings if _LIKE_A_KEY.fullmatch(text)}
    patterns = [translate(text) for text in texts if "*" in text and "." in text]
    stems = tuple(f"{text}." for text in texts if "." in text)
    fits = re.compile("|".join(patterns) or "(?!)").match
    return {key for key in keys if key in texts or key.startswith(stems) or fits(key)}


def client_files(
    modules: Mapping[str, str], sheets: Mapping[str, str], languages: Mapping[str, Mapping[str, object]]
) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """Returns the files to serve, and which parts have "styles" and "words" of their own.

    A style sheet loads with the module of the same path, if there is one. A message loads later if only
    late modules name its key.
    """
    joined, keys = join(modules, _LOADER), languages["en"].keys()
    files = {name: file.text.encode() for name, file in joined.items()}
    named_first = _keys_named_in(joined.pop(ENTRY).modules.values(), keys)
    words, styles = {}, {}
    for name, file in joined.items():
        part, beside = name.removesuffix(".js"), [f"{one.removesuffix('.js')}.css" for one in file.modules]
        if own_words := _keys_named_in(file.modules.values(), keys) - named_first:
            words[part] = own_words
        if own_styles := [sheet for sheet in beside if sheet in sheets]:
            styles[part] = own_styles

    late_sheets = set().union(*styles.values())
    first_sheets = sorted(sheets.keys() - late_sheets, key=lambda name: (not name.startswith("css/"), name))
    for part, names in {"style": first_sheets, **styles}.items():
        files[f"{part}.css"] = cssmin("\n".join(sheets[name] for name in names)).encode()

    groups = {"": keys - set().union(*words.values()), **{f".{part}": own for part, own in words.items()}}
    for code, messages in languages.items():
        for suffix, group in groups.items():
            chosen = {key: message for key, message in messages.items() if key in group}
            files[f"languages/{code}{suffix}.json"] = msgspec.json.encode(chosen)
    return files, {"styles": [*styles], "words": [*words]}
