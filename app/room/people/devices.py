"""Who shares a device."""

from app.room.model.members import Member, Person
from app.room.model.room import Room
from app.room.people.tokens import key_of

PASSING_MS = 10_000  # added to a turn, for handing the device on


def device_of(secret: str) -> str:
    """Seats that give the same secret are on one device. Nobody is shown it, so nobody can claim to be."""
    return key_of(secret)[:16]


def sharers(room: Room, member: Member) -> list[str]:
    if not (isinstance(member.who, Person) and member.who.device):
        return []
    return [one.id for one in room.people if one.person.device == member.who.device and one.id != member.id]


def passing_ms(room: Room, member: Member) -> int:
    others = sharers(room, member)
    return PASSING_MS if others and any(one in room.seats for one in others) else 0
