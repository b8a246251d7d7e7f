"""Who is the host, and when the role passes to another."""

from app.room.draft import Draft
from app.room.model.members import Absent, Away, CutOff, Member
from app.room.model.phases import Hurry
from app.room.model.room import Host, Room
from app.room.people.stand_ins import require_person
from app.room.play.clocks import HURRIED_MS, HURRY_AFTER_MS

PASSES_AFTER_MS = 120_000


def own_host(room: Room) -> str:
    return room.host.lent_by or room.host.id


def is_online(room: Room, member_id: str | None) -> bool:
    return bool((member := room.find(member_id)) and member.socket)


def _heirs(room: Room) -> list[Member]:
    """Longest in the room first, but at a standing table its regulars come before any stranger."""
    people = [member for member in room.people if member.id != room.host.id]
    return sorted(people, key=lambda member: (room.is_standing and not member.is_known, int(member.id[1:])))


def passes_at(room: Room) -> int | None:
    """When the role of a host who is away or idle is lent to someone who is here."""
    if room.wait and room.wait.hurry:
        return room.wait.hurry.until
    where = host.where if (host := room.find(room.host.id)) else None
    if not (isinstance(where, Away | CutOff | Absent) and room.first_socket):
        return None
    return 0 if isinstance(where, Absent) else where.since + PASSES_AFTER_MS


def hurry_at(room: Room) -> int | None:
    """From when the others may hurry a host who is connected, and deals no round."""
    wait = room.wait
    if not wait or wait.deals_at or wait.hurry or not is_online(room, room.host.id):
        return None
    return wait.since + HURRY_AFTER_MS


def hurry(draft: Draft, asker: Member) -> None:
    draft.update_wait(hurry=Hurry(asker.id, draft.now + HURRIED_MS))
    draft.announce("hurried", draft.room.member(draft.room.host.id), asker.name)


def hear_from(draft: Draft, member: Member) -> None:
    """They have connected, or given a command. A host is then not idle, and a lent role goes back."""
    if member.id == draft.room.host.lent_by:
        make_host(draft, member)
    elif member.id == draft.room.host.id:
        draft.update_wait(since=draft.now, hurry=None)


def make_host(draft: Draft, heir: Member) -> None:
    require_person(heir)
    lent_by = draft.room.host.lent_by
    draft.update(host=Host(heir.id, None if lent_by == heir.id else lent_by))
    draft.update_wait(since=draft.now, hurry=None)
    draft.announce("host", heir)


def _pass_on(draft: Draft) -> None:
    """To an heir who is here, if there is one."""
    if heirs := _heirs(draft.room):
        make_host(draft, next((heir for heir in heirs if heir.socket), heirs[0]))
    elif not draft.room.door.private:  # or whoever was kept out could read it all now
        draft.update_door(locked=False)


def lend(draft: Draft) -> None:
    room = draft.room
    draft.update(host=Host(room.host.id, own_host(room)))
    if room.wait and room.wait.hurry:
        make_host(draft, room.member(room.wait.hurry.by))
    else:
        _pass_on(draft)


def after_leaving(draft: Draft, leaver: Member) -> None:
    """A stranger cannot come to own a standing table by waiting in it, so then a regular does."""
    was_owner = leaver.id == own_host(draft.room)
    if was_owner:
        draft.update(host=Host(draft.room.host.id))
    if leaver.id == draft.room.host.id:
        _pass_on(draft)
    room = draft.room
    regular = next((heir for heir in _heirs(room) if heir.is_known), None)
    if was_owner and room.is_standing and regular and not room.member(room.host.id).is_known:
        draft.update(host=Host(room.host.id, regular.id))
