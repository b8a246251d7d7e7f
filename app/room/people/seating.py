"""Coming into the room."""

from typing import get_args

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.kinds import standing_table
from app.room.model.members import Avatar, Away, Bot, Left, Level, Member, Person
from app.room.model.phases import Lobby, Wait
from app.room.model.room import Host, Room, Settings
from app.room.people.tokens import holder_of
from app.room.play.lineup import seats_taken
from app.room.text import clean_name, distinct_name
from engine import Refused

BOT_NAMES = ("Pip", "Dot", "Juno", "Kit", "Moss", "Nova", "Otto", "Rue", "Sol", "Tam")
AVATARS: tuple[Avatar, ...] = get_args(Avatar)
MAX_MEMBERS = 40


def empty_room(code: str, settings: Settings, now: int) -> Room:
    """Its first change makes it version 1."""
    return Room(0, Lobby(Wait(now)), {}, code, now, settings)


def usual_avatar(member_id: str) -> Avatar:
    return AVATARS[(int(member_id[1:]) - 1) % len(AVATARS)]


def free_avatar(member_id: str, others: tuple[Member, ...]) -> Avatar:
    usual, taken = usual_avatar(member_id), {other.avatar for other in others}
    return next((avatar for avatar in (usual, *AVATARS) if avatar not in taken), usual)


def free_name(room: Room, member_id: str, name: str) -> str:
    return distinct_name(name, (other.shown_name for other in room.staying if other.id != member_id))


def join(draft: Draft, name: str, key: str, avatar: Avatar | None = None) -> None:
    """A key that is here already keeps its seat."""
    name = clean_name(name)
    if holder_of(draft.room.members, key):
        return
    if draft.room.door.locked:
        raise Refused("room_locked", "The host has locked this room.")
    admit(draft, name, key, avatar)


def admit(draft: Draft, name: str, key: str, avatar: Avatar | None = None) -> Member:
    """Past the lock. Someone who left with this key gets their points back."""
    standing_table.begin_evening_if_due(draft)
    room, person = draft.room, Person(key, Away(draft.now))
    for member in room.everyone:
        if isinstance(left := member.who, Left) and left.may_return and left.key == key:
            member = replace(member, who=replace(person, known=left.known))
            draft.update(acks={**room.acks, member.id: left.ack})
            break
    else:
        member = _new_member(draft, person)
    member = _add(draft, replace(member, avatar=avatar or member.avatar), name)
    if not room.people:
        draft.update(host=Host(member.id))
    draft.update_wait(since=draft.now)
    return member


def add_bot(draft: Draft, level: Level) -> None:
    taken = {member.name for member in draft.room.members}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    _add(draft, _new_member(draft, Bot(level)), name)


def _new_member(draft: Draft, who: Person | Bot) -> Member:
    draft.update_door(joins=draft.room.door.joins + 1)
    member_id = f"p{draft.room.door.joins}"
    return Member(member_id, None, free_avatar(member_id, draft.room.members), who)


def _add(draft: Draft, member: Member, name: str) -> Member:
    room = draft.room
    if seats_taken(room) >= room.rules.seats:
        raise Refused("room_full", f"This room is full: it has {room.rules.seats} seats.")
    if len(room.staying) >= MAX_MEMBERS:
        raise Refused("room_full", f"A standing table has space for {MAX_MEMBERS} people.")
    member = replace(member, name=free_name(room, member.id, name))
    members = {other.id: other for other in room.members} | {member.id: member}
    former = tuple(other for other in room.former if other.id != member.id)
    draft.update(members=tuple(members.values()), former=former)
    draft.announce("joined", member)
    return member
