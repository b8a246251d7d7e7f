"""Reads the settings for a command: the environment's, and then those of a .env in the working folder."""

import json
import os
import re
import sys
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import ValidationError

from app.cli.failure import Failure
from app.web.settings import Settings

NAMES = [f"LASTCARD_{name.upper()}" for name in Settings.model_fields if name != "redis_url"] + [
    "REDIS_URL",
    "PORT",
]
SECRETS = ("LASTCARD_PASSWORD", "REDIS_URL")
FOR_COMPOSE = (
    "LASTCARD_DOMAIN",
    "LASTCARD_PUBLISH",
    "LASTCARD_REPLICAS",
    "LASTCARD_SUBNET",
    "LASTCARD_SUBNET6",
)
MAX_FILE_BYTES = 2**20

_OUR_LINE = re.compile(r"^\s*(?:export\s+|set\s+)?(LASTCARD_\w+|REDIS_URL)\b", re.IGNORECASE | re.MULTILINE)
_ON_THIS_MACHINE = re.compile(r"^unix:|[/@,](localhost|127(\.\d+){3}|\[::1\])([:/,]|$)", re.IGNORECASE)


def _in_file(path: Path) -> dict[str, str]:
    try:
        if not path.is_file():  # some people keep a virtual environment under that name
            return {}
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Failure(f"{path} cannot be read: {error.strerror}.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise Failure(f"{path} may be at most 1 MiB.")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise Failure(f"{path} is not saved as UTF-8.") from None
    return _in_text(text)


def _in_text(text: str) -> dict[str, str]:
    """A line of ours that cannot be read stops the command, since it may be the password's."""
    values = {}
    for line in parse_stream(StringIO(text.replace("\0", ""), newline=None)):
        ours = _OUR_LINE.search(line.original.string)
        if ours and (line.error or line.value is None):
            name = ours[1].upper()
            raise Failure(f"{name} in .env cannot be read. Write it as {name}='value', or {name}=\"it's\".")
        if line.key and (line.value or line.key.upper() == "LASTCARD_PASSWORD"):  # `serve` must see it empty
            values[line.key.upper()] = line.value or ""
    return values


def _say(sentence: str) -> None:
    print(sentence, file=sys.stderr)


def _tidy_environment() -> None:
    """A name in capitals beats its other spellings. Under Compose, a Redis on localhost means Compose's."""
    for name in [name for name in os.environ if name.upper() in NAMES and not name.isupper()]:
        os.environ.setdefault(name.upper(), os.environ.pop(name))
    if "CONTAINER_REDIS_URL" in os.environ and _ON_THIS_MACHINE.search(os.environ.get("REDIS_URL", "")):
        os.environ["REDIS_URL"] = os.environ["CONTAINER_REDIS_URL"]


def read_settings() -> Settings:
    """The file's settings go into the environment, where worker processes find them too."""
    _tidy_environment()
    in_file = _in_file(Path(".env"))
    given = {name.upper() for name, value in os.environ.items() if value or name == "LASTCARD_PASSWORD"}
    if "PORT" in given:
        in_file.pop("LASTCARD_PORT", None)  # the environment beats the file
    for name, value in in_file.items():
        if name in NAMES and name not in given:
            try:
                os.environ[name] = value
            except UnicodeEncodeError:
                raise Failure(
                    f"{name} in .env has letters that this locale lacks. Set PYTHONUTF8=1."
                ) from None
            _say(f"From .env: {name}" + ("" if name in SECRETS else f"={value!r}"))
    for name in sorted(given | in_file.keys()):
        is_from_kubernetes = name.startswith(("LASTCARD_SERVICE_", "LASTCARD_PORT_"))
        if name.startswith("LASTCARD_") and name not in (*NAMES, *FOR_COMPOSE) and not is_from_kubernetes:
            known = {one.removeprefix("LASTCARD_"): one for one in reversed([*NAMES, *FOR_COMPOSE])}
            [nearest] = get_close_matches(name.removeprefix("LASTCARD_"), known, 1, 0)
            if (
                get_close_matches(name, ["LASTCARD_PASSWORD"], 1, 0.85)
                and "LASTCARD_PASSWORD" not in os.environ
            ):
                raise Failure(f"{name!r} is no setting. For a password, write LASTCARD_PASSWORD.")
            _say(f"Warning: {name!r} is no setting, and is ignored. The nearest is {known[nearest]}.")
    try:
        return Settings()
    except ValidationError as errors:
        error = errors.errors()[0]
        name = str(error["loc"][0]).upper()
        if name.endswith("PORT"):
            name = "LASTCARD_PORT" if os.environ.get("LASTCARD_PORT") else "PORT"
        cause = error["msg"].removeprefix("Value error, ")
        raise Failure(f"{name if name in NAMES else f'LASTCARD_{name}'} is wrong: {cause}.") from None
