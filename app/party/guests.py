"""Who is at the party, and who organises it."""

from collections import defaultdict
from hmac import compare_digest

from msgspec.structs import replace

from app.party.state import MAX_GUESTS, MAX_ON_A_DEVICE, Guest, Party, drawn, with_guests
from app.room.people import tokens
from app.room.people.tokens import holder_of
from app.room.text import clean_name, distinct_name
from engine import Refused


def guest_with_key(party: Party, key: str) -> Guest:
    if guest := holder_of(party.guests, key):
        return guest
    raise Refused("bad_token", "This token belongs to no guest of this party.")


def is_organiser(party: Party, key: str) -> bool:
    return compare_digest(party.key, key)


def require_organiser(party: Party, key: str) -> None:
    if not is_organiser(party, key):
        raise Refused("not_organiser", "Only the party's organiser can do that.")


def present(party: Party) -> list[Guest]:
    return [guest for guest in party.guests if not guest.missing]


def with_return(party: Party, guest: Guest, now: int) -> Party:
    """A break that waited for anyone to play with begins again, so that more can come back."""
    returned = with_guests(party, replace(guest, missing=False, asked_at=now))
    return replace(returned, since=now) if len(present(party)) < 2 else returned


def by_device(party: Party) -> dict[str, list[Guest]]:
    """Those who share one, in the order of arrival."""
    sharing = defaultdict(list)
    for guest in party.guests:
        if guest.device:
            sharing[guest.device].append(guest)
    return dict(sharing)


def _with_shared_device(party: Party, key: str) -> tuple[Party, str]:
    owner = guest_with_key(party, key)
    if len(by_device(party).get(owner.device, ())) >= MAX_ON_A_DEVICE:
        raise Refused("device_full", f"At a party, at most {MAX_ON_A_DEVICE} guests share a device.")
    device = owner.device or owner.id
    return with_guests(party, replace(owner, device=device)), device


def join(party: Party, name: str, key: str, now: int, beside: str = "") -> Party:
    """A key that is here already is the same guest. `beside` is the key of one whose device they share."""
    name = clean_name(name)
    if guest := holder_of(party.guests, key):
        return with_return(party, guest, now) if guest.missing else party
    if party.status == "over":
        raise Refused("party_over", "This party is over.")
    if len(party.guests) >= MAX_GUESTS:
        raise Refused("party_full", f"This party is full: it has {MAX_GUESTS} guests.")
    party, device = _with_shared_device(party, beside) if beside else (party, "")
    number = party.joins + 1
    lot = int.from_bytes(drawn(party, "lot", number)[:4])
    name = distinct_name(name, (one.name for one in party.guests))
    guest = Guest(f"p{number}", name, key, lot, missing=True, device=device)
    return with_return(replace(party, guests=(*party.guests, guest), joins=number), guest, now)


def leave(party: Party, key: str) -> Party:
    """Whoever has played keeps their points, and is back as soon as they ask for the party."""
    guest = guest_with_key(party, key)
    if party.status == "gathering":
        return remove(party, guest.id)
    return party if guest.missing else with_guests(party, replace(guest, missing=True, asked_at=0))


def remove(party: Party, player: str) -> Party:
    """Their token dies, and they leave the standings. Removing them twice is harmless."""
    if player not in {f"p{number + 1}" for number in range(party.joins)}:
        raise Refused("no_such_player", "There is no such guest at this party.")
    guests = tuple(guest for guest in party.guests if guest.id != player)
    if len(guests) == len(party.guests):
        return party
    if party.status == "over":
        raise Refused("party_over", "This party is over, and its standings stay as they are.")
    return replace(party, guests=guests)


def offer_role(party: Party, key: str, transfer_key: str, now: int) -> Party:
    require_organiser(party, key)
    return replace(party, transfer=tokens.new_transfer(transfer_key, now))


def claim_role(party: Party, transfer_key: str, new_key: str, now: int) -> Party:
    """The old token dies."""
    if is_organiser(party, new_key):
        return party
    if not tokens.opens(party.transfer, transfer_key, now):
        raise tokens.bad_transfer()
    return replace(party, key=new_key, transfer=None)
