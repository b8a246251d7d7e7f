"""Tells a stored document that is damaged from one of another kind, or of a newer release."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from engine import Refused

_UNKNOWN = ("unknown field", "Invalid enum value", "Invalid value", "Expected `array` of at most")


class Envelope(msgspec.Struct):
    """What every release can read of every document."""

    format: int
    kind: str = "room"  # all kinds of document share the store, and its codes


envelope_of = msgspec.json.Decoder(Envelope).decode


class Unknown(Exception):
    """Something that a newer release wrote."""


@contextmanager
def reading(kind: str) -> Iterator[None]:
    """Turns the errors of reading a room or a party into refusals."""
    try:
        yield
    except (Unknown, ValueError, LookupError, msgspec.DecodeError, RecursionError) as error:
        is_invalid = isinstance(error, msgspec.ValidationError)
        if isinstance(error, Unknown) or (is_invalid and any(words in str(error) for words in _UNKNOWN)):
            message = f"This {kind} was saved by a newer Lastcard than this server runs."
            raise Refused("newer_format", message) from error
        message = f"This {kind} is damaged in the store, and cannot be opened."
        raise Refused("room_unreadable", message) from error
