"""The text of a file, however an editor or PowerShell saved it."""

from collections.abc import Sequence
from math import inf

from charset_normalizer import from_bytes

UNICODE = ("utf_8", "utf_16", "utf_32")


def decode(raw: bytes, encodings: Sequence[str] = UNICODE) -> str | None:
    """By the first encoding that fits. The library's own ranking can take a name in UTF-8 for a code page."""
    fitting = from_bytes(raw, cp_isolation=[*encodings], threshold=inf)
    first = min(fitting, key=lambda match: encodings.index(match.encoding), default=None)
    return None if first is None else str(first)
