"""Leaving the room, and what it remembers of those who have."""

from typing import Literal

from msgspec.structs import replace

from app.effects import Erase
from app.room.draft import Draft
from app.room.model.members import Bot, Feats, Left, Member
from app.room.model.room import Room
from app.room.people import chat, door, hosts
from app.room.people.tokens import holder_of
from app.room.stored.notes import leaver_note, member_note
from engine import Refused

MAX_FORMER = 20  # besides those with a line in the chat, and up to twice as many players of the match


def remove(draft: Draft, member: Member, why: Literal["left", "removed"]) -> None:
    """The token dies at once. A seat in a round stays, with a stand-in."""
    room, acks = draft.room, {**draft.room.acks}
    left = Left(member.key, why == "left", member.is_known, acks.pop(member.id, 0), member.level)
    draft.update(acks=acks)
    draft.update_member(member, who=left)
    draft.update_door(knocks=tuple(knock for knock in room.door.knocks if knock.player != member.id))
    draft.set_ready(member, False)
    retire_leavers(draft)
    draft.announce(why, member)
    hosts.after_leaving(draft, member)


def _nameless(member: Member) -> Member:
    who = member.who
    if isinstance(who, Left):
        who = Left(who.key, who.went_freely, level=who.level)
    return replace(member, name=None, who=who, feats=Feats())


def _claim_to_stay(room: Room, member: Member) -> tuple[bool, bool, bool]:
    return member.id in room.chat.speakers, member.id in room.match.players, member.name is not None


def retire_leavers(draft: Draft) -> None:
    """Those with no seat in the latest deal become former members. A name that nothing shows goes."""
    room = draft.room
    if not (gone := [member for member in room.members if member.has_left and member.id not in room.seats]):
        return
    former = [
        member if member.was_dealt_in or member.id in room.chat.speakers else _nameless(member)
        for member in (*room.former, *gone)
    ]
    former.sort(key=lambda member: _claim_to_stay(room, member))
    speakers = sum(member.id in room.chat.speakers for member in former)
    players = sum(member.id in room.match.players for member in former)
    space = MAX_FORMER + speakers + min(2 * MAX_FORMER, players)
    draft.update(members=tuple(one for one in room.members if one not in gone), former=tuple(former[-space:]))
    for member in former[:-space]:
        _unlist(draft, member)


def _unlist(draft: Draft, member: Member) -> None:
    assert isinstance(member.who, Left)
    match = draft.room.match
    draft.update_match(
        totals={one: total for one, total in match.totals.items() if one != member.id},
        won={one: count for one, count in match.won.items() if one != member.id},
        players=tuple(one for one in match.players if one != member.id),
    )
    if member.name:
        draft.note(member_note(member.id), member)
    if member.name and member.who.key:
        draft.note(leaver_note(member.who.key), member.id)


def forget(draft: Draft, member: Member) -> None:
    """Deletes a name and its chat. Results stay, nameless. Someone who is still in the room also leaves."""
    room, ids = draft.room, (*member.earlier_ids, member.id)
    members, former = (
        tuple(_nameless(one) if one.id in ids else one for one in listed)
        for listed in (room.members, room.former)
    )
    draft.update(members=members, former=former)
    for member_id in ids:
        chat.delete_lines_of(draft, member_id)
        draft.note(member_note(member_id), None)
        draft.tell({"type": "forgotten", "player": member_id})
    draft.effects.append(Erase())
    if (nameless := draft.room.find(member.id)) and not nameless.has_left:
        remove(draft, nameless, "left")


def forget_by_key(draft: Draft, key: str) -> None:
    """Also for someone who has left, was removed, or only asked."""
    room = draft.room
    found = [one for one in room.everyone if not isinstance(one.who, Bot) and one.who.key == key]
    asked = holder_of(room.door.knocks, key)
    may_be_dropped = len(room.former) >= MAX_FORMER or holder_of(room.door.turned_down, key)
    if not (found or asked or may_be_dropped):
        raise Refused("bad_token", "This token has had no seat in this room.")
    draft.update(door=door.without(room.door, asked))
    if not found:
        draft.effects.append(Erase())  # the disk may still have a name that the room has dropped
    for member in found:
        forget(draft, member)
