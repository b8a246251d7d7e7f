"""Asking at the door of a room or a party. What a yes leads to is for each of them to say."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from app.room.model.door import Door, Knock, TurnedDown
from app.room.people.tokens import holder_of, key_of
from app.room.text import as_searched
from engine import Refused

KNOCK_MS = 5 * 60_000
SECOND_TRY_AFTER_MS = 2 * 60_000  # since a no may have been a slip of the thumb
ORIGIN_WAITS_MS = 10 * 60_000
REMEMBERED_MS = 12 * 3600_000
MOST_REMEMBERED = 200
WITHDRAWALS = 3  # so many count as a no


class Patience(NamedTuple):
    knocks: int  # that may wait at once
    noes: int  # to one address, after which a new token does not help


class _Named(Protocol):
    @property
    def name(self) -> str | None: ...


_Someone = TypeVar("_Someone", bound=_Named)


def origin_of(code: str, address: str) -> str:
    """Tells the callers of one door apart, and is too short to be traced back to an address."""
    return key_of(f"{code} {address}")[:4]


def waiting(door: Door, now: int) -> tuple[Knock, ...]:
    return tuple(knock for knock in door.knocks if now < knock.until)


def number_of(door: Door, key: str, now: int) -> int | None:
    """Of this key's knock, while it waits."""
    return asked.number if (asked := holder_of(waiting(door, now), key)) else None


def _require_welcome(door: Door, key: str, origin: str, now: int, patience: Patience) -> None:
    noes = [one for one in door.turned_down if not one.by_themselves and now - one.at < REMEMBERED_MS]
    ages = [now - one.at for one in noes if one.key == key]
    if len(ages) > 1 or any(age < SECOND_TRY_AFTER_MS for age in ages):
        raise Refused("turned_down", "The answer was no, so you cannot ask again now.")
    lately = [one for one in door.turned_down if one.origin == origin and now - one.at < ORIGIN_WAITS_MS]
    withdrawn = [one for one in lately if one.by_themselves]
    is_pestering = len(lately) - len(withdrawn) + len(withdrawn) // WITHDRAWALS >= patience.noes
    if is_pestering or sum(one.key == key for one in withdrawn) >= WITHDRAWALS:
        message = "Too many requests from here were refused or taken back. Try again in ten minutes."
        raise Refused("turned_down", message, "address_turned_down")


def knock(
    door: Door, key: str, origin: str, now: int, patience: Patience, player: str = "", name: str = ""
) -> Door:
    """With either a `player` or a `name`. Asking twice is harmless."""
    knocks = waiting(door, now)
    if holder_of(knocks, key):
        return door
    _require_welcome(door, key, origin, now, patience)
    if len(knocks) >= patience.knocks:
        raise Refused("too_fast", "Too many people are asking to come in. Try again in a few minutes.")
    # Shown on both screens, so that the right one of two who ask for one seat gets it.
    number, taken = 10 + int(key[:8], 16) % 90, {other.number for other in knocks}
    while number in taken:
        number += 1
    return replace(door, knocks=(*knocks, Knock(number, player, key, now + KNOCK_MS, name, origin)))


def without(door: Door, *knocks: Knock | None) -> Door:
    return replace(door, knocks=tuple(other for other in door.knocks if other not in knocks))


def withdraw(door: Door, number: int, key: str, now: int) -> Door:
    """Asking twice is harmless."""
    asked = next((one for one in door.knocks if one.number == number), None)
    if asked and asked.key != key:
        raise Refused("bad_token", "This needs the token with which the request was made.")
    return turn_down(door, asked, now, by_themselves=True) if asked else door


def numbered(door: Door, number: int, now: int) -> Knock:
    if asked := next((one for one in waiting(door, now) if one.number == number), None):
        return asked
    raise Refused("no_such_knock", "That request has been answered, or has lapsed.")


def turn_down(door: Door, asked: Knock, now: int, by_themselves: bool = False) -> Door:
    recent = [one for one in door.turned_down if now - one.at < REMEMBERED_MS]
    noes = (*recent, TurnedDown(asked.key, asked.origin, now, by_themselves))[-MOST_REMEMBERED:]
    return replace(without(door, asked), turned_down=noes)


def namesakes(name: str, people: Iterable[_Someone]) -> list[_Someone]:
    """Whom someone who types this name may be, an exact match first. It is a reason to ask, and no proof."""
    wanted = as_searched(name)
    found = [one for one in people if one.name and as_searched(one.name) == wanted]
    return sorted(found, key=lambda one: one.name != name)


def namesake_away(player: str) -> Refused:
    return Refused(
        "namesake_away", "Someone of this name is away. If that is you, ask for your seat.", player
    )
