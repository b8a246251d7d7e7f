"""Leaving the room, and what it remembers of those who have."""

from typing import Literal

from msgspec.structs import replace

from app.effects import Erase
from app.room.draft import Draft
from app.room.model.members import Bot, Feats, Left, Member
from app.room.model.room import Room
from app.room.people import chat, hosts
from app.room.stored.notes import leaver_note, member_note
from engine import Refused

MAX_FORMER = 20  # besides those with a line in the chat, and up to twice as many players of the match


def remove(draft: Draft, member: Member, why: Literal["left", "removed"]) -> None:
    """The token dies at once. A seat in a round stays, with a stand-in."""
    room, may_return = draft.room, why == "left" and member.name is not None
    acks = {**room.acks}
    left = Left(member.key, may_return, member.is_known, acks.pop(member.id, 0), member.level)
    draft.update(acks=acks)
    draft.update_member(member, who=left)
    draft.update_door(knocks=tuple(knock for knock in room.door.knocks if knock.player != member.id))
    draft.set_ready(member, False)
    retire_leavers(draft)
    draft.announce(why, member)
    hosts.after_leaving(draft, member)


def _nameless(member: Member) -> Member:
    who = Left(member.who.key, level=member.level) if isinstance(member.who, Left) else member.who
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
    totals = {one: total for one, total in match.totals.items() if one != member.id}
    draft.update_match(totals=totals, players=tuple(one for one in match.players if one != member.id))
    if member.name:
        draft.note(member_note(member.id), member)
    if member.name and member.who.key:
        draft.note(leaver_note(member.who.key), member.id)


def forget(draft: Draft, member_id: str) -> None:
    """Deletes a name and its chat. Results stay, nameless. Someone who is still in the room also leaves."""
    room = draft.room
    members, former = (
        tuple(_nameless(one) if one.id == member_id else one for one in listed)
        for listed in (room.members, room.former)
    )
    draft.update(members=members, former=former)
    chat.delete_lines_of(draft, member_id)
    draft.note(member_note(member_id), None)
    draft.effects.append(Erase())
    draft.tell({"type": "forgotten", "player": member_id})
    if (member := draft.room.find(member_id)) and not member.has_left:
        remove(draft, member, "left")


def forget_by_key(draft: Draft, key: str, unlisted_id: str | None) -> None:
    """Also for someone who has left or was removed. `unlisted_id` is what the key's leaver note holds."""
    room = draft.room
    # Someone who was removed and joined again with the same token is several members.
    listed = [one.id for one in room.everyone if not isinstance(one.who, Bot) and one.who.key == key]
    if not (listed or unlisted_id or len(room.former) >= MAX_FORMER):  # a full list may have dropped them
        raise Refused("bad_token", "This token has had no seat in this room.")
    if unlisted_id and not any(one.id == unlisted_id for one in room.people):
        listed.append(unlisted_id)
    if not listed:
        draft.effects.append(Erase())  # the disk may still have the name of a visitor who was dropped
    for member_id in dict.fromkeys(listed):
        forget(draft, member_id)
