"""Asking the organiser: to come into a locked party, or to be a guest again whose token is lost."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable

from msgspec.structs import replace

from app.party import guests
from app.party.classroom import name_for
from app.party.state import MAX_GUESTS, Guest, Party
from app.room.model.door import Knock
from app.room.people import door
from app.room.people.tokens import holder_of
from app.room.text import as_searched, plain
from engine import Refused

# A whole party may ask at once, and from one address.
PATIENCE = door.Patience(knocks=MAX_GUESTS, noes=40)


def claimable(party: Party, connected: Container[str]) -> list[Guest]:
    return [guest for guest in party.guests if guest.key and guest.key not in connected]


def _require_claimable(party: Party, player: str, connected: Container[str]) -> Guest:
    if (guest := guests.guest_with_id(party, player)).key in connected:
        raise Refused("seat_in_use", "That guest is connected, so nobody else can be them.")
    return guest


def require_no_namesake(party: Party, name: str, key: str, connected: Container[str]) -> None:
    """Before a join: whoever types the name of a guest who is away is most likely them."""
    is_new = not (holder_of(party.guests, key) or holder_of(party.removed, key) or party.status == "over")
    if is_new and (found := door.namesakes(plain(name), claimable(party, connected))):
        raise door.namesake_away(found[0].id)


def _knock(party: Party, key: str, origin: str, now: int, player: str = "", name: str = "") -> Party:
    asked = replace(party, door=door.knock(party.door, key, origin, now, PATIENCE, player, name))
    return guests.with_past_key(asked, key)


def ask_to_be(party: Party, player: str, key: str, origin: str, now: int, connected: Container[str]) -> Party:
    if holder_of(party.guests, key) or holder_of(door.waiting(party.door, now), key):
        return party
    return _knock(party, key, origin, now, player=_require_claimable(party, player, connected).id)


def ask_to_come_in(party: Party, name: str, key: str, origin: str, now: int) -> Party:
    name = name_for(party, name)
    if holder_of(party.guests, key):
        return party
    if removed := holder_of(reversed(party.removed), key):
        name = removed.name or name  # so that the organiser knows who it is
    if party.status == "over" or not door.namesakes(name, party.guests):
        guests.require_space(party)
    return _knock(party, key, origin, now, name=name)


def withdraw(party: Party, number: int, key: str, now: int) -> Party:
    return replace(party, door=door.withdraw(party.door, number, key, now))


def likely_guests(party: Party, now: int, connected: Container[str]) -> dict[Knock, Guest | None]:
    """For each knock that waits, the guest whom it claims, or whom its name matches."""
    if not (waiting := door.waiting(party.door, now)):
        return {}
    by_id, by_name = {guest.id: guest for guest in party.guests}, defaultdict(list)
    for guest in claimable(party, connected):  # so that 200 names are not each compared with 200
        by_name[as_searched(guest.shown_name)].append(guest)

    def likely(asked: Knock) -> Guest | None:
        if asked.player:
            return by_id.get(asked.player)
        if holder_of(party.removed, asked.key):  # their token says who they are
            return None
        return next(iter(door.namesakes(asked.name, by_name[as_searched(asked.name)])), None)

    return {asked: likely(asked) for asked in waiting}


def undisputed(party: Party, likely: dict[Knock, Guest | None], connected: Container[str]) -> list[Knock]:
    """Those that need no closer look: no rival claims the same guest, and a yes can mean only one thing."""
    claims = Counter(guest.id for guest in likely.values() if guest)

    def is_plain(asked: Knock, guest: Guest | None) -> bool:
        if guest:
            return bool(asked.player) and claims[guest.id] == 1 and guest.key not in connected
        return not asked.player

    return [
        one for one, guest in likely.items() if is_plain(one, guest) and not holder_of(party.removed, one.key)
    ]


def _let_in(party: Party, asked: Knock, player: str, now: int, connected: Container[str]) -> Party:
    party = replace(party, door=door.without(party.door, asked))
    if holder_of(party.guests, asked.key):
        return party
    if player:
        return guests.rekey(party, _require_claimable(party, player, connected), asked.key)
    return guests.admit(party, asked.name, asked.key, now)


def answer(
    party: Party, number: int, allow: bool, player: str | None, now: int, connected: Container[str]
) -> Party:
    """With a `player`, someone who gave a name becomes that guest."""
    asked = door.numbered(party.door, number, now)
    if not allow:
        return replace(party, door=door.turn_down(party.door, asked, now))
    return _let_in(party, asked, asked.player or player or "", now, connected)


def let_many_in(party: Party, numbers: Iterable[int], now: int, connected: Container[str]) -> Party:
    """Those of them that are undisputed, and for whom there is space. The others go on waiting."""
    wanted = {*numbers}
    for asked in undisputed(party, likely_guests(party, now, connected), connected):
        if asked.number in wanted and (asked.player or guests.has_space(party)):
            party = _let_in(party, asked, asked.player, now, connected)
    return party


def set_lock(party: Party, locked: bool, now: int, connected: Container[str]) -> Party:
    """The newcomers who were waiting for a door that opens walk in."""
    newcomers = [one.number for one in party.door.knocks if one.name and party.door.locked and not locked]
    return let_many_in(guests.lock(party, locked), newcomers, now, connected)
