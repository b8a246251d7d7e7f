"""Deleting a guest's name, or the whole party. Both are finished at its tables: see `Backlog`."""

from msgspec.structs import replace

from app.party import guests
from app.party.state import Guest, Party
from app.room.model.door import Door
from app.room.people import door
from app.room.people.tokens import holder_of
from engine import Refused


def _has_played(party: Party, guest: Guest) -> bool:
    return bool(guest.scores) or any(guest.id in (*one.players, *one.reserves) for one in party.tables)


def forget(party: Party, key: str) -> Party:
    """Also for someone who has left, was removed, or only asked. Results stay, nameless."""
    guest, removed = holder_of(party.guests, key), [one for one in party.removed if key and one.key == key]
    if not (guest or removed or guests.may_have_been_here(party, key)):
        raise Refused("bad_token", "This token has never been at this party.")
    party = guests.with_backlog(party, *removed, *filter(None, [guest]))
    if guest:
        party = guests.without(party, guest) if not _has_played(party, guest) else _nameless(party, guest)
    return replace(
        guests.with_past_key(party, key),
        removed=tuple(replace(one, name=None) if one in removed else one for one in party.removed),
        door=door.without(party.door, holder_of(party.door.knocks, key)),
        erasures=party.erasures + 1,
    )


def _nameless(party: Party, guest: Guest) -> Party:
    return guests.with_new_holder(party, guest, replace(guest, name=None, key="", missing=True))


def delete(party: Party) -> Party:
    """What is left holds no name, and lasts only until the tables have been deleted too."""
    emptied = replace(party, title="", guests=(), removed=(), door=Door(), final=(), winners=())
    return replace(emptied, status="over", laid=True, deleted=True, erasures=party.erasures + 1)
