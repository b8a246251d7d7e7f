"""A party that a room's host throws, and that takes the room's people along. Their tokens work at both."""

from msgspec.structs import replace

from app.party import guests
from app.party.state import Party, with_guests
from app.room.model.members import Away, CutOff, Member
from app.room.model.room import Room
from app.room.people import door
from app.room.people.devices import sharers
from app.room.people.identity import was_removed
from app.room.people.permissions import Permission
from app.room.people.tokens import member_with_key

_THROWING = Permission("trusted_host", "between_rounds")
_NOT_TAKEN_ALONG = ("teams", "scoring", "target_score", "seats", "shuffle_seats", "round_minutes")
_POCKET_MS = 10 * 60_000  # someone who has been away for longer has gone home


def require_host(room: Room, key: str) -> None:
    _THROWING.require(room, member_with_key(room, key))


def rules_of(room: Room) -> dict[str, object]:
    """Those that the host chose, and that a party can have."""
    chosen = {
        name: getattr(room.rules, name) for name in room.settings.chosen if name not in _NOT_TAKEN_ALONG
    }
    return {**chosen, "target_score": 0} if room.rules.target_score else chosen


def _is_near(member: Member, now: int) -> bool:
    where = member.where
    return bool(member.socket) or (isinstance(where, Away | CutOff) and now - where.since < _POCKET_MS)


def with_people_of(party: Party, room: Room, now: int) -> Party:
    """Also those who wait at its door only because it is full. A locked room makes a locked party."""
    taken: dict[str, str] = {}
    for member in room.people:
        if _is_near(member, now):
            beside = next((taken[one] for one in sharers(room, member) if one in taken), "")
            party = guests.join(party, member.shown_name, member.key, now, beside)
            guest = replace(party.guests[-1], avatar=member.avatar, relaxed=member.options.relaxed)
            party = with_guests(party, guest)
            taken[member.id] = member.key
    if room.door.locked or room.door.private:
        return guests.lock(party, True)
    for asked in door.waiting(room.door, now):
        if asked.name and not was_removed(room, asked.key):
            party = guests.join(party, asked.name, asked.key, now)
    return party
