"""The types of the fields that commands and request bodies share."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictFloat, StrictInt, StringConstraints

from app.room.model import members, room


def as_typed(word: object) -> object:
    """Ignores the letter case and stray spaces of a word."""
    return word.strip().lower() if isinstance(word, str) else word


Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=32)]
Whole = Annotated[StrictInt, Field(gt=-(2**53), lt=2**53)]
Millis = Annotated[StrictFloat, Field(gt=-(2**53), lt=2**53)]  # a browser's clocks have fractions
Secret = Annotated[str, StringConstraints(strip_whitespace=True)]
NewToken = Annotated[
    str,
    StringConstraints(strip_whitespace=True, pattern=r"^[A-Za-z0-9_-]{22,128}$"),
    Field(description="A random token of your own making. With it, a second try gets the same seat."),
]
Level = Annotated[members.Level, BeforeValidator(as_typed)]
Pace = Annotated[room.Pace, BeforeValidator(as_typed)]
Avatar = Annotated[members.Avatar, BeforeValidator(as_typed)]


def what_is_wrong(error: Mapping[str, Any], kind: str = "field") -> str:
    """One of pydantic's errors, as a sentence that names the field."""
    name = next(part for part in reversed(error["loc"]) if isinstance(part, str))
    return f'The {kind} "{name}" is wrong: {error["msg"]}.'
