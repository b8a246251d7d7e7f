"""Asking the table for a seat whose token is lost, by saying "That's me"."""

from app.room.draft import Draft
from app.room.model.door import Knock
from app.room.model.members import Member
from app.room.people import transfers
from app.room.people.tokens import holder_of
from engine import Refused

KNOCK_MS = 5 * 60_000
MAX_KNOCKS = 5


def knock(draft: Draft, member_id: str, key: str) -> None:
    room = draft.room
    transfers.OWN_LINK.require_kind(room)
    if holder_of(room.members, key) or holder_of(room.door.knocks, key):
        return
    transfers.require_unattended(room.staying_member(member_id))
    waiting = [other for other in room.door.knocks if draft.now < other.until]
    if len(waiting) >= MAX_KNOCKS:
        raise Refused("too_fast", "Too many people are asking for a seat. Try again in a few minutes.")
    # Shown on both screens, so that the table admits the right one of two who ask for one seat.
    number = 10 + int(key[:8], 16) % 90
    while any(other.number == number for other in waiting):
        number = 10 + (number - 9) % 90
    draft.update_door(knocks=(*waiting, Knock(number, member_id, key, draft.now + KNOCK_MS)))


def drop(draft: Draft, knock: Knock) -> None:
    draft.update_door(knocks=tuple(other for other in draft.room.door.knocks if other != knock))


def withdraw(draft: Draft, number: int, key: str) -> None:
    """Asking twice is harmless."""
    if asked := next((one for one in draft.room.door.knocks if one.number == number), None):
        if asked.key != key:
            raise Refused("bad_token", "This needs the token with which the request was made.")
        drop(draft, asked)


def answer(draft: Draft, witness: Member, number: int, allow: bool) -> None:
    room = draft.room
    asked = next((one for one in room.door.knocks if one.number == number and draft.now < one.until), None)
    if asked is None:
        raise Refused("no_such_knock", "That request has been answered, or has lapsed.")
    drop(draft, asked)
    if allow and not holder_of(room.members, asked.key):
        owner = room.staying_member(asked.player)
        transfers.require_unattended(owner)
        transfers.rekey(draft, owner, asked.key)
        draft.announce("vouched", owner, witness.name)
