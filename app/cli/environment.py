"""Reads the settings for a command: the environment's, and then those of a .env in the working folder."""

import os
import re
import sys
from collections.abc import Mapping
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream
from pydantic import ValidationError

from app.cli.failure import Failure
from app.web.settings import Settings

_PREFIXED = [f"LASTCARD_{name.upper()}" for name in Settings.model_fields if name != "redis_url"]
NAMES = [*_PREFIXED, "REDIS_URL", "PORT"]
SECRETS = ("LASTCARD_PASSWORD", "REDIS_URL")
FOR_COMPOSE = (
    "LASTCARD_DOMAIN",
    "LASTCARD_PUBLISH",
    "LASTCARD_REPLICAS",
    "LASTCARD_SUBNET",
    "LASTCARD_SUBNET6",
)

_PASSWORD = "LASTCARD_PASSWORD"
_FROM_KUBERNETES = ("LASTCARD_SERVICE_", "LASTCARD_PORT_")
_OUR_LINE = re.compile(r"^\s*(?:export\s+|set\s+)?(LASTCARD_\w+|REDIS_URL)\b", re.IGNORECASE | re.MULTILINE)
_ON_THIS_MACHINE = re.compile(r"^unix:|[/@,](localhost|127(\.\d+){3}|\[::1\])([:/,]|$)", re.IGNORECASE)


def _say(sentence: str) -> None:
    print(sentence, file=sys.stderr)


def _field_of(name: str) -> str:
    return name.removeprefix("LASTCARD_").lower()


def _read_file(path: Path) -> dict[str, str]:
    """Not by pydantic-settings' `env_file`, which skips a broken line, and expands a ${…} in a password."""
    from app.cli.text_files import decode  # only a start with such a file pays for the import

    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise Failure(f"{path} cannot be read: {error.strerror}.") from None
    if text is None:
        raise Failure(f"{path} is not saved as UTF-8.")
    values = {}
    for line in parse_stream(StringIO(text.replace("\0", ""), newline=None)):
        if line.key and line.value is not None:
            values[line.key.upper()] = line.value
        elif ours := _OUR_LINE.search(line.original.string):
            name = ours[1].upper()
            raise Failure(f"{name} in .env cannot be read. Write it as {name}='value', or {name}=\"it's\".")
    return values


def _tidy_environment() -> None:
    """A name in capitals beats its other spellings. Under Compose, a Redis on localhost means Compose's."""
    for name in [name for name in os.environ if name.upper() in NAMES and not name.isupper()]:
        os.environ.setdefault(name.upper(), os.environ.pop(name))
    if "CONTAINER_REDIS_URL" in os.environ and _ON_THIS_MACHINE.search(os.environ.get("REDIS_URL", "")):
        os.environ["REDIS_URL"] = os.environ["CONTAINER_REDIS_URL"]


def _check_spelling(names: set[str]) -> None:
    known = {_field_of(name): name for name in (*reversed(NAMES), *FOR_COMPOSE)}
    for name in sorted(names - {*known.values()}):
        if not name.startswith("LASTCARD_") or name.startswith(_FROM_KUBERNETES):
            continue
        if _PASSWORD not in names and get_close_matches(name, [_PASSWORD], 1, 0.85):
            raise Failure(f"{name!r} is no setting. For a password, write {_PASSWORD}.")
        [nearest] = get_close_matches(_field_of(name), known, 1, 0)
        _say(f"Warning: {name!r} is no setting, and is ignored. The nearest is {known[nearest]}.")


def _given(values: Mapping[str, str]) -> dict[str, str]:
    """An empty variable counts as unset. The password does not, or a slip would let anyone in."""
    return {name.upper(): value for name, value in values.items() if value or name == _PASSWORD}


def read_settings(is_serving: bool = False) -> Settings:
    _tidy_environment()
    path, in_environment = Path(".env"), _given(os.environ)
    in_file = _given(_read_file(path)) if path.is_file() else {}  # it may also be a virtual environment
    overruled = {_field_of(name) for name in NAMES if name in in_environment}
    if "LASTCARD_PORT" in in_file:
        in_file.pop("PORT", None)
    from_file: dict[str, Any] = {}
    for name, value in in_file.items():
        if name in NAMES and _field_of(name) not in overruled:
            from_file[_field_of(name)] = value
            _say(f"From .env: {name}" + ("" if name in SECRETS else f"={value!r}"))
    names = {*in_environment, *in_file}
    _check_spelling(names)
    try:
        settings = Settings(**from_file)
    except ValidationError as errors:
        error = errors.errors()[0]
        field, cause = _field_of(str(error["loc"][0]).upper()), error["msg"].removeprefix("Value error, ")
        source = in_file if field in from_file else in_environment
        name = next(name for name in NAMES if name in source and _field_of(name) == field)
        raise Failure(f"{name} is wrong: {cause}.") from None
    if is_serving and _PASSWORD in names and not settings.password.get_secret_value():
        raise Failure(
            f"{_PASSWORD} is set but empty, so anyone could make a room. Put the password in single "
            f"quotes, as in {_PASSWORD}='$ecret', or take the setting out if you want none."
        )
    return settings
