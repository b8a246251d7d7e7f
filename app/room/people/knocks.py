"""Asking to come into a room that is locked or full, or for a seat whose token is lost."""

from app.room.draft import Draft
from app.room.model.door import Knock
from app.room.model.members import Member
from app.room.model.room import Room
from app.room.people import door, identity, permissions, seating, transfers
from app.room.people.permissions import Permission
from app.room.people.tokens import holder_of
from app.room.play.lineup import seats_taken
from app.room.text import clean_name
from engine import Refused

PATIENCE = door.Patience(knocks=10, noes=3)


def ask_for_seat(draft: Draft, member_id: str, key: str, origin: str) -> None:
    room = draft.room
    transfers.OWN_LINK.require_kind(room)
    if not (holder_of(room.members, key) or holder_of(door.waiting(room.door, draft.now), key)):
        transfers.require_unattended(room.staying_member(member_id))
        draft.update(door=door.knock(room.door, key, origin, draft.now, PATIENCE, player=member_id))


def ask_to_come_in(draft: Draft, name: str, key: str, origin: str) -> None:
    room, name = draft.room, clean_name(name)
    Permission().require_kind(room)
    if (leaver := identity.leaver_with_key(room, key)) and leaver.was_removed:
        name = leaver.name or name  # so that the table knows who it is, and reads nothing else of theirs
    if not holder_of(room.members, key):
        seating.require_space(room)
        draft.update(door=door.knock(room.door, key, origin, draft.now, PATIENCE, name=name))


def likely_member(room: Room, asked: Knock) -> Member | None:
    """Whom the name of an asker matches, unless their token already says who they are."""
    if identity.is_returning(room, asked.key):
        return None
    return next(iter(door.namesakes(asked.name, [*seating.unattended(room), *identity.gone(room)])), None)


def set_lock(draft: Draft, locked: bool) -> None:
    """Those who were waiting for a door that opens walk in, unless someone must say who they are."""
    was_locked = draft.room.door.locked
    draft.update_door(locked=locked)
    for asked in door.waiting(draft.room.door, draft.now) if was_locked and not locked else ():
        room = draft.room
        is_plain = asked.name and not (likely_member(room, asked) or identity.was_removed(room, asked.key))
        if is_plain and seats_taken(room) < room.rules.seats and len(room.staying) < seating.MAX_MEMBERS:
            seating.join(draft, asked.name, asked.key)


def answer(draft: Draft, witness: Member, number: int, allow: bool, member_id: str | None = None) -> None:
    """With a `member_id`, someone who gave a name becomes that member again."""
    room = draft.room
    asked = door.numbered(room.door, number, draft.now)
    member_id = asked.player or member_id
    gone = next((one for one in identity.gone(room) if one.id == member_id), None)
    if member_id and not permissions.may_vouch(room, witness):
        raise permissions.cannot_vouch()
    if (gone or not member_id) and not permissions.may_let_in(room, witness):
        raise Refused("not_host", "Only the host can do that.")
    draft.update(
        door=door.without(room.door, asked) if allow else door.turn_down(room.door, asked, draft.now)
    )
    if not allow or holder_of(room.members, asked.key):
        return
    if not member_id:
        seating.admit(draft, asked.name, asked.key, adds_seat=True)
    elif gone:
        back = seating.admit(draft, gone.shown_name, asked.key, earlier=gone, adds_seat=True)
        draft.announce("vouched", back, witness.name)
    else:
        owner = room.staying_member(member_id)
        transfers.require_unattended(owner)
        transfers.rekey(draft, owner, asked.key)
        draft.announce("vouched", owner, witness.name)
