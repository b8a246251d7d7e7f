"""Who is at the party, and who organises it."""

from collections import defaultdict
from collections.abc import Iterable
from hmac import compare_digest

from msgspec.structs import replace

from app.party import codes
from app.party.classroom import name_for
from app.party.schedule import party_time
from app.party.state import MAX_GUESTS, MAX_ON_A_DEVICE, Backlog, Guest, Party, drawn, with_guests
from app.room.people import door, tokens
from app.room.people.tokens import holder_of
from app.room.text import clean_name, distinct_name
from engine import Refused

MOST_REMEMBERED = 2 * MAX_GUESTS  # of the removed, and of past keys
_PAST_KEY_LENGTH = 12


def guest_with_key(party: Party, key: str) -> Guest:
    if guest := holder_of(party.guests, key):
        return guest
    raise Refused("bad_token", "This token belongs to no guest of this party.")


def _no_such_guest() -> Refused:
    return Refused("no_such_player", "There is no such guest at this party.")


def guest_with_id(party: Party, player: str) -> Guest:
    """Not one who is forgotten."""
    if guest := next((one for one in party.guests if one.id == player and one.key), None):
        return guest
    raise _no_such_guest()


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
    return replace(returned, since=party_time(party, now)) if len(present(party)) < 2 else returned


def by_device(party: Party) -> dict[str, list[Guest]]:
    """Those who share one, in the order of arrival."""
    sharing = defaultdict(list)
    for guest in party.guests:
        if guest.device:
            sharing[guest.device].append(guest)
    return dict(sharing)


def with_tables_behind(party: Party, tables: Iterable[str]) -> Party:
    """The tables with these codes must follow what has changed."""
    if not (behind := {*tables}):
        return party
    earlier = party.backlog.codes if party.backlog else ()
    return replace(party, backlog=Backlog(party.version, tuple(sorted({*earlier, *behind}))))


def with_backlog(party: Party, *changed: Guest) -> Party:
    """Their tables must follow what has become of these guests."""
    return with_tables_behind(party, (code for guest in changed for code in codes.tables_of(party, guest)))


def lot_of(party: Party, player: str) -> int:
    return int.from_bytes(drawn(party, "lot", player.removeprefix("p"))[:4])


def _other_past_keys(party: Party, key: str) -> tuple[str, ...]:
    return tuple(past for past in party.past_keys if not key.startswith(past))


def with_past_key(party: Party, key: str) -> Party:
    if key[:_PAST_KEY_LENGTH] in party.past_keys:
        return party
    return replace(party, past_keys=(*party.past_keys, key[:_PAST_KEY_LENGTH])[-MOST_REMEMBERED:])


def may_have_been_here(party: Party, key: str) -> bool:
    """A full list may have dropped any key."""
    return bool(key) and (
        key[:_PAST_KEY_LENGTH] in party.past_keys or len(party.past_keys) == MOST_REMEMBERED
    )


def _off_their_device(party: Party, guest: Guest) -> Party:
    """The device is named after one who stays on it, since this guest may yet share another."""
    staying = [one for one in by_device(party).get(guest.device, ()) if one.id != guest.id]
    renamed = (replace(one, device=staying[0].id) for one in staying)
    return with_guests(party, replace(guest, device=""), *renamed)


def _beside(party: Party, guest: Guest, key: str) -> Party:
    """Puts them on the device of the guest who has this key."""
    owner = guest_with_key(party, key)
    if owner.id == guest.id or (owner.device and owner.device == guest.device):
        return party
    if len(by_device(party).get(owner.device, ())) >= MAX_ON_A_DEVICE:
        raise Refused("device_full", f"At a party, at most {MAX_ON_A_DEVICE} guests share a device.")
    device = owner.device or owner.id
    sharing = replace(owner, device=device), replace(guest, device=device)
    return with_guests(_off_their_device(party, guest), *sharing)


def _free_name(party: Party, player: str, name: str) -> str:
    return distinct_name(name, (one.name for one in party.guests if one.name and one.id != player))


def has_space(party: Party) -> bool:
    return party.status != "over" and len(party.guests) < MAX_GUESTS


def require_not_over(party: Party) -> None:
    if party.status == "over":
        raise Refused("party_over", "This party is over.")


def require_space(party: Party) -> None:
    require_not_over(party)
    if not has_space(party):
        raise Refused("party_full", f"This party is full: it has {MAX_GUESTS} guests.")


def join(party: Party, name: str, key: str, now: int, beside: str = "") -> Party:
    """A key that is here already is the same guest. `beside` is the key of one whose device they share."""
    name = name_for(party, name)
    if guest := holder_of(party.guests, key):
        party = with_return(party, guest, now) if guest.missing else party
    else:
        require_space(party)
        if party.door.locked or holder_of(party.removed, key):
            raise Refused("party_locked", "Only those whom the organiser lets in can join. You can ask.")
        party = admit(party, name, key, now)
    return _beside(party, guest_with_key(party, key), beside) if beside else party


def admit(party: Party, name: str, key: str, now: int) -> Party:
    """Past the lock. Someone who was removed with this key is that guest again, unless they are forgotten."""
    require_space(party)
    guest = holder_of(reversed(party.removed), key)
    party = replace(party, removed=tuple(one for one in party.removed if one != guest))
    if guest and guest.name:
        party = with_backlog(_unseated(party, guest), guest)
        name = guest.name if party.classroom else name
    else:
        party = replace(party, joins=party.joins + 1)
        guest = Guest(player := f"p{party.joins}", name, key, lot_of(party, player))
    guest = replace(guest, name=_free_name(party, guest.id, name), missing=True)
    answered = door.without(party.door, holder_of(party.door.knocks, key))
    return with_return(replace(party, guests=(*party.guests, guest), door=answered), guest, now)


def _unseated(party: Party, guest: Guest) -> Party:
    tables = (
        replace(table, unseated=(*table.unseated, guest.id)) if guest.id in table.players else table
        for table in party.tables
    )
    return replace(party, tables=tuple(tables))


def with_new_holder(party: Party, guest: Guest, changed: Guest) -> Party:
    """For a guest whose token dies. They are on no shared device then, and claims to be them end."""
    claims = (knock for knock in party.door.knocks if knock.player == guest.id)
    party = with_guests(_off_their_device(party, guest), replace(changed, device=""))
    return replace(
        party, door=door.without(party.door, *claims), past_keys=_other_past_keys(party, guest.key)
    )


def without(party: Party, guest: Guest) -> Party:
    party = with_new_holder(party, guest, guest)
    return replace(party, guests=tuple(one for one in party.guests if one.id != guest.id))


def rekey(party: Party, guest: Guest, key: str) -> Party:
    return with_backlog(with_new_holder(party, guest, replace(guest, key=key)), guest)


def rename(party: Party, player: str, name: str) -> Party:
    guest = guest_with_id(party, player)
    if (name := _free_name(party, player, clean_name(name))) == guest.name:
        return party
    return with_backlog(with_guests(party, replace(guest, name=name)), guest)


def ask_relaxed(party: Party, key: str) -> Party:
    guest = guest_with_key(party, key)
    return with_guests(party, replace(guest, asks_relaxed=not guest.relaxed))


def set_relaxed(party: Party, player: str, relaxed: bool) -> Party:
    """Either way, it answers their request."""
    guest = guest_with_id(party, player)
    answered = with_guests(party, replace(guest, relaxed=relaxed, asks_relaxed=False))
    seated_at = (table.code for table in party.tables if player in (*table.players, *table.reserves))
    return answered if relaxed == guest.relaxed else with_tables_behind(answered, seated_at)


def lock(party: Party, locked: bool) -> Party:
    return replace(party, door=replace(party.door, locked=locked))


def leave(party: Party, key: str) -> Party:
    """Whoever has played keeps their points, and is back as soon as they ask for the party."""
    guest = guest_with_key(party, key)
    if party.status == "gathering":
        return with_past_key(without(party, guest), key)
    return party if guest.missing else with_guests(party, replace(guest, missing=True, asked_at=0))


def remove(party: Party, player: str, keep_out: bool | None = None) -> Party:
    """They leave the standings, and their token can only ask. Removing them twice is harmless."""
    if player not in {f"p{number + 1}" for number in range(party.joins)}:
        raise _no_such_guest()
    if not (guest := next((one for one in party.guests if one.id == player), None)):
        return party
    if party.status == "over":
        raise Refused("party_over", "This party is over, and its standings stay as they are.")
    removed = (*party.removed, replace(guest, device=""))
    dropped = removed[:-MOST_REMEMBERED]  # their tables forget them, since they can no longer ask for that
    party = replace(with_backlog(without(party, guest), guest, *dropped), removed=removed[len(dropped) :])
    locks = party.status != "gathering" if keep_out is None else keep_out
    return lock(party, True) if locks else party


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
