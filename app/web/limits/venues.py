"""Addresses behind which a party is under way. Their limits grow with its guests, up to one whole party."""

import time
from dataclasses import dataclass, field
from typing import TypeVar

from app.party.state import MAX_GUESTS

USUAL_CROWD = 40  # an address's limits are made for so many people
QUIET_SECONDS = 2 * 3600  # after which an address is an ordinary one again
MAX_VENUES = 5000
MAX_KNOWN_CODES = 200

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


@dataclass(slots=True)
class _Venue:
    seen_at: float = 0
    guests: set[int] = field(default_factory=set)
    codes: dict[str, None] = field(default_factory=dict)  # the longest unused first


class Venues:
    def __init__(self) -> None:
        self._venues: dict[object, _Venue] = {}  # the longest unused first

    def _at(self, address: object) -> _Venue | None:
        venue = self._venues.get(address)
        return venue if venue and time.monotonic() - venue.seen_at < QUIET_SECONDS else None

    def share(self, address: object) -> float:
        """How many times the usual limits it has."""
        return 1 + len(venue.guests) / USUAL_CROWD if (venue := self._at(address)) else 1

    def knows(self, address: str, code: str) -> bool:
        """A code that has been opened from there is no guess."""
        return bool((venue := self._at(address)) and code in venue.codes)

    def note(self, address: str, code: str, guest_key: str = "") -> None:
        venue = self._at(address) or _Venue()
        venue.seen_at = time.monotonic()
        if guest_key and len(venue.guests) < MAX_GUESTS:
            venue.guests.add(hash(guest_key))
        _put_last(venue.codes, code, None, MAX_KNOWN_CODES)
        _put_last(self._venues, address, venue, MAX_VENUES)


def _put_last(entries: dict[_Key, _Value], key: _Key, value: _Value, most: int) -> None:
    entries.pop(key, None)
    entries[key] = value
    if len(entries) > most:
        del entries[next(iter(entries))]
