"""A calendar entry (RFC 5545)."""

import re
from datetime import UTC, datetime

_LINE_CHARACTERS = 18  # of up to four bytes each, within the 75 that a line may have


def _time(ms: int) -> str:
    return datetime.fromtimestamp(ms / 1000, UTC).strftime("%Y%m%dT%H%M%SZ")


def _folded(line: str) -> str:
    size = 74 if line.isascii() else _LINE_CHARACTERS
    return "\r\n ".join(line[start : start + size] for start in range(0, len(line), size))


def calendar_entry(uid: str, revision: int, title: str, url: str, begins: int, now: int) -> bytes:
    """A calendar that has this `uid` at a lower `revision` updates that entry."""

    def text(plain: str) -> str:
        return re.sub(r"([\\;,])", r"\\\1", plain)

    event = [f"UID:{uid}", f"SEQUENCE:{revision}", f"DTSTAMP:{_time(now)}"]
    event += [f"DTSTART:{_time(begins)}", "DURATION:PT2H"]
    event += [f"SUMMARY:{text(title)}", f"LOCATION:{text(url)}", f"URL:{url}"]
    lines = ["VERSION:2.0", "PRODID:-//Lastcard//EN", "BEGIN:VEVENT", *event, "END:VEVENT"]
    return "".join(f"{_folded(line)}\r\n" for line in ("BEGIN:VCALENDAR", *lines, "END:VCALENDAR")).encode()
