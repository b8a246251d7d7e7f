"""Tokens and one-time links, for rooms and parties alike. Only their hashes, called keys, are stored."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Protocol, TypeVar

from app.room.model.members import Member, Transfer
from app.room.model.room import Room
from engine import Refused

TRANSFER_MS = 10 * 60_000


class _HasKey(Protocol):
    @property
    def key(self) -> str: ...


_Holder = TypeVar("_Holder", bound=_HasKey)


def key_of(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def holder_of(holders: Iterable[_Holder], key: str) -> _Holder | None:
    """A key is a hash, so the time that this takes says nothing of any token."""
    for holder in holders:
        if key and holder.key == key:
            return holder
    return None


def member_with_key(room: Room, key: str) -> Member:
    if member := holder_of(room.members, key):
        return member
    raise Refused("bad_token", "This token belongs to no seat in this room.")


def new_transfer(key: str, now: int, by_host: bool = False) -> Transfer:
    return Transfer(key, now + TRANSFER_MS, by_host)


def opens(transfer: Transfer | None, key: str, now: int) -> bool:
    return transfer is not None and transfer.key == key and now < transfer.until


def bad_transfer() -> Refused:
    return Refused("bad_transfer", "This link has been used, or is more than ten minutes old.")
