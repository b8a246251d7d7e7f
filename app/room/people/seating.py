"""Coming into the room."""

from typing import get_args

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.kinds import standing_table
from app.room.model.members import Avatar, Away, Bot, Left, Level, Member, Person
from app.room.model.phases import Lobby, Wait
from app.room.model.room import Host, Room, Settings
from app.room.people import door, identity, stand_ins
from app.room.people.tokens import holder_of
from app.room.play.lineup import most_dealt_in, seats_taken
from app.room.text import clean_name, distinct_name
from engine import Refused, make_rules
from engine.choices import MAX_SEATS
from engine.rules import changes_in

BOT_NAMES = ("Pip", "Dot", "Juno", "Kit", "Moss", "Nova", "Otto", "Rue", "Sol", "Tam")
AVATARS: tuple[Avatar, ...] = get_args(Avatar)
MAX_MEMBERS = 40


def empty_room(code: str, settings: Settings, now: int) -> Room:
    """Its first change makes it version 1."""
    return Room(0, Lobby(Wait(now)), {}, code, now, settings)


def usual_avatar(member_id: str) -> Avatar:
    return AVATARS[(int(member_id[1:]) - 1) % len(AVATARS)]


def free_avatar(member_id: str, taken: set[Avatar]) -> Avatar:
    usual = usual_avatar(member_id)
    return next((avatar for avatar in (usual, *AVATARS) if avatar not in taken), usual)


def free_name(room: Room, member_id: str, name: str) -> str:
    return distinct_name(name, (other.shown_name for other in room.staying if other.id != member_id))


def unattended(room: Room) -> list[Member]:
    return [member for member in room.people if stand_ins.is_unattended(member)]


def join(draft: Draft, name: str, key: str, avatar: Avatar | None = None, unless_away: bool = False) -> None:
    """A key that is here already keeps its seat."""
    room, name = draft.room, clean_name(name)
    if holder_of(room.members, key):
        return
    earlier = identity.leaver_with_key(room, key)
    is_back_first = earlier and not earlier.was_removed and not room.people  # nobody could let them in
    if room.door.locked and not is_back_first:
        raise Refused("room_locked", "The host has locked this room. You can ask to come in.")
    if (
        unless_away
        and not identity.is_returning(room, key)
        and (away := door.namesakes(name, unattended(room)))
    ):
        raise door.namesake_away(away[0].id)
    admit(draft, name, key, avatar)


def admit(
    draft: Draft,
    name: str,
    key: str,
    avatar: Avatar | None = None,
    earlier: Member | None = None,
    adds_seat: bool = False,
) -> Member:
    """Past the lock. Someone who has been here before is the same member, with their points."""
    standing_table.begin_evening_if_due(draft)
    room, person = draft.room, Person(key, Away(draft.now, never_came=True))
    earlier = earlier or identity.leaver_with_key(room, key)
    if earlier and earlier.name and isinstance(left := earlier.who, Left):
        member = replace(earlier, who=replace(person, known=left.known and left.went_freely))
        draft.update(acks={**room.acks, member.id: left.ack})
        name = earlier.name if door.namesakes(name, [earlier]) else name  # as it was first spelt
    else:
        member = _new_member(draft, person)
    member = _add(draft, replace(member, avatar=avatar or member.avatar), name, adds_seat)
    if not room.people:
        draft.update(host=Host(member.id))
    draft.update(door=door.without(draft.room.door, holder_of(room.door.knocks, key)))
    draft.update_wait(since=draft.now)
    return member


def add_bot(draft: Draft, level: Level, adds_seat: bool = False) -> None:
    taken = {member.name for member in draft.room.members}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    _add(draft, _new_member(draft, Bot(level)), name, adds_seat and seats_taken(draft.room) < MAX_SEATS)


def _new_member(draft: Draft, who: Person | Bot) -> Member:
    draft.update_door(joins=draft.room.door.joins + 1)
    member_id = f"p{draft.room.door.joins}"
    avatar = free_avatar(member_id, {other.avatar for other in draft.room.members})
    return Member(member_id, None, avatar, who)


def require_space(room: Room) -> None:
    if len(room.staying) >= MAX_MEMBERS:
        raise Refused("room_full", f"A room has space for {MAX_MEMBERS} people.")


def _add(draft: Draft, member: Member, name: str, adds_seat: bool) -> Member:
    room = draft.room
    if seats_taken(room) >= room.rules.seats and not adds_seat:
        raise Refused("room_full", f"This room is full: it has {room.rules.seats} seats.")
    require_space(room)
    member = replace(member, name=free_name(room, member.id, name))
    members = {other.id: other for other in room.members} | {member.id: member}
    former = tuple(other for other in room.former if other.id != member.id)
    draft.update(members=tuple(members.values()), former=former)
    draft.announce("joined", member)
    if adds_seat:
        add_seats(draft, seats_taken(room) + 1)
    return member


def add_seats(draft: Draft, wanted: int) -> None:
    """As many as a deal allows. Whoever still has none is on the bench."""
    room = draft.room
    if (seats := most_dealt_in(room.rules, min(wanted, MAX_SEATS))) > room.rules.seats:
        rules = make_rules({**changes_in(room.rules), "seats": seats})
        draft.update(settings=replace(room.settings, rules=rules))
