"""Who may watch a room or read its past, and how many are watching."""

from collections.abc import Callable
from hashlib import sha256
from hmac import compare_digest

from app.room.codes import as_code, code_from
from app.room.draft import Draft
from app.room.model.members import Member
from app.room.model.room import Room, Watchers
from app.room.people.tokens import holder_of, key_of
from engine import Refused


def screen_pass(member: Member) -> str:
    """With it a member invites a TV. It is short enough for a remote, and lasts while their token does."""
    return code_from(sha256(f"screen:{member.key}".encode()).digest())


def may_watch(room: Room, typed_pass: str) -> bool:
    if not room.door.private:
        return True
    given = as_code(typed_pass).encode(errors="replace")
    return any(compare_digest(screen_pass(one).encode(), given) for one in room.people)


def set_private(draft: Draft, private: bool) -> None:
    if private != draft.room.door.private:
        draft.update_door(private=private)
        draft.tell({"type": "private" if private else "public"})


def keep_out() -> Refused:
    return Refused("private", "This room is private. Only its players can look in.")


def may_read(room: Room, secret: str) -> bool:
    """`secret` is a member's token, or a screen pass."""
    return bool(may_watch(room, secret) or holder_of(room.members, key_of(secret)))


def require_reader(room: Room, secret: str) -> None:
    if not may_read(room, secret):
        raise keep_out()


def count_watchers(draft: Draft, node: str, count: int) -> None:
    if count != sum(one.count for one in draft.room.watchers if one.node == node):
        others = tuple(one for one in draft.room.watchers if one.node != node)
        draft.update(watchers=(*others, Watchers(node, draft.now, count)) if count else others)


def drop_watchers(draft: Draft, is_gone: Callable[[Watchers], bool]) -> None:
    draft.update(watchers=tuple(one for one in draft.room.watchers if not is_gone(one)))
