"""Whether two members are one person. Only a token or someone's word says so, and never a name."""

from app.room.draft import Draft
from app.room.model.members import Feats, Left, Member
from app.room.model.room import Room
from app.room.people import door
from app.room.scoring import feats
from app.room.stored.notes import leaver_note, member_note
from engine import Refused


def leaver_with_key(room: Room, key: str) -> Member | None:
    """Who left or was removed with this key. Their name may be gone."""
    leavers = [one for one in room.everyone if isinstance(one.who, Left) and key and one.who.key == key]
    return max(leavers, key=lambda one: (one.name is not None, int(one.id[1:])), default=None)


def is_returning(room: Room, key: str) -> bool:
    """Then the key says who they are."""
    return bool((leaver := leaver_with_key(room, key)) and leaver.name)


def was_removed(room: Room, key: str) -> bool:
    return bool((leaver := leaver_with_key(room, key)) and leaver.was_removed)


def list_again(draft: Draft, unlisted: Member | None) -> None:
    """For someone who had become a mere note, and has shown their token."""
    room = draft.room
    if unlisted and isinstance(unlisted.who, Left) and all(one.id != unlisted.id for one in room.everyone):
        draft.update(former=(*room.former, unlisted))
        draft.note(member_note(unlisted.id), None)
        draft.note(leaver_note(unlisted.who.key), None)


def gone(room: Room) -> list[Member]:
    """People who have left or were removed, and have a record to come back to. The latest come first."""
    return [one for one in room.everyone if one.has_left and not one.level and one.feats.rounds][::-1]


def maybe_earlier(room: Room) -> dict[str, str]:
    """By id, the namesake who has gone of each person who has one. The host can say if they are the same."""
    return {
        one.id: found[0].id for one in room.people if (found := door.namesakes(one.shown_name, gone(room)))
    }


def merge(draft: Draft, member: Member, earlier_id: str) -> None:
    """The member gets the feats of who they were before. Old results keep the old id."""
    room = draft.room
    earlier = next((one for one in room.everyone if one.id == earlier_id and one.has_left), None)
    if earlier_id in member.earlier_ids:
        return
    if (
        not (earlier and earlier.name)
        or earlier.level
        or any(earlier_id in one.earlier_ids for one in room.everyone)
    ):
        raise Refused("no_such_player", "The room lists nobody with this id who has left.")
    if room.playing and earlier_id in room.seats:
        raise Refused("round_running", "That has to wait until this round is over.")
    earlier_ids = (*member.earlier_ids, earlier_id, *earlier.earlier_ids)
    draft.update_member(
        member, feats=feats.together(earlier.feats, member.feats), earlier_ids=earlier_ids, was_dealt_in=True
    )
    draft.update_member(earlier, feats=Feats(), earlier_ids=(), who=Left())
    draft.announce("merged", member)
