"""Moving a seat to another device or person. The table is always told, and the old token dies."""

from hmac import compare_digest

from msgspec.structs import replace

from app.room.presence import come_back
from app.room.seating import free_name, holder_of, require_host, require_space, retire_leavers
from app.room.state import (
    Knock,
    Player,
    Room,
    Transfer,
    announce,
    member_with_id,
    player_with_id,
    running_game,
    update,
)
from engine import Refused

TRANSFER_MS = 10 * 60_000
KNOCK_MS = 5 * 60_000
MAX_KNOCKS = 5


def _require_unattended(player: Player) -> None:
    if player.bot or (player.presence and not player.stand_in):
        raise Refused("seat_in_use", "Only the seat of someone who is away can be handed over.")


def offer_seat(room: Room, caller: Player, owner: Player, key: str, now: int) -> Room:
    """Makes a one-time key for the caller's own seat or, for the host, for an unattended one."""
    by_host = owner.id != caller.id
    if by_host:
        require_host(room, caller)
        _require_unattended(owner)
    return update(room, owner, transfer=Transfer(key, now + TRANSFER_MS, by_host))


def _rekey(room: Room, owner: Player, key: str, now: int) -> Room:
    room = replace(room, knocks=tuple(knock for knock in room.knocks if knock.player != owner.id))
    room = update(room, owner, name=free_name(room, owner, owner.name), left=False, old_key="", transfer=None)
    return update(room, owner, key=key, presence=None, away_since=now, stepped_away=False, cut_off=False)


def claim_seat(room: Room, transfer_key: str, new_key: str, now: int) -> Room:
    for owner in room.players:
        transfer = owner.transfer
        if transfer and compare_digest(transfer.key, transfer_key) and now < transfer.until:
            if transfer.by_host:
                _require_unattended(owner)
            if owner.left:
                require_space(room)
            return announce(
                _rekey(room, owner, new_key, now), "handed_over" if transfer.by_host else "moved", owner
            )
    raise Refused("bad_transfer", "This link has been used, or is more than ten minutes old.")


def hand_over(room: Room, owner: Player, heir: Player, now: int) -> Room:
    """Someone with no cards to play takes over an unattended seat, with its cards and score."""
    _require_unattended(owner)
    if (heir.seat is not None and running_game(room)) or not heir.key or heir.id == owner.id:
        raise Refused("bad_heir", "A seat can only go to a person who has none in this round.")
    room = update(room, heir, key="", presence=None, transfer=None, ready=False, left=True)
    room = _rekey(retire_leavers(room, everyone=False), owner, heir.key, heir.away_since)
    room = update(room, owner, ack=heir.ack, presence=heir.presence, absent=False)
    if owner.left:
        room = update(room, owner, name=free_name(room, owner, heir.name))
    if room.host == heir.id or room.rightful_host == owner.id:
        room = replace(room, host=owner.id)
    if room.rightful_host in (heir.id, owner.id):
        room = replace(room, rightful_host=None if room.host == owner.id else owner.id)
    return come_back(announce(room, "handed_over", owner, heir.name), player_with_id(room, owner.id), now)


def knock(room: Room, player_id: str, key: str, now: int) -> Room:
    """Asks the table for a seat whose token is lost."""
    if holder_of(room, key) or any(compare_digest(other.key, key) for other in room.knocks):
        return room
    _require_unattended(member_with_id(room, player_id))
    waiting = [other for other in room.knocks if now < other.until]
    if len(waiting) >= MAX_KNOCKS:
        raise Refused("too_fast", "Too many people are asking for a seat. Try again in a few minutes.")
    # Shown on both screens, so that the table admits the right one of two who ask for one seat.
    number = 10 + int(key[:8], 16) % 90
    while any(other.number == number for other in waiting):
        number = 10 + (number - 9) % 90
    return replace(room, knocks=(*waiting, Knock(number, player_id, key, now + KNOCK_MS)))


def may_vouch(room: Room, player: Player) -> bool:
    """Else a stranger could join, and then confirm their own claim to anyone's seat."""
    return player.known or player.id == room.host


def answer_knock(room: Room, witness: Player, number: int, allow: bool, now: int) -> Room:
    if not may_vouch(room, witness):
        raise Refused("cannot_vouch", "Only the host, or someone who has played here, can answer that.")
    asked = next((one for one in room.knocks if one.number == number and now < one.until), None)
    if asked is None:
        raise Refused("no_such_knock", "That request has been answered, or has lapsed.")
    if not allow or holder_of(room, asked.key):
        return replace(room, knocks=tuple(other for other in room.knocks if other is not asked))
    owner = member_with_id(room, asked.player)
    _require_unattended(owner)
    return announce(_rekey(room, owner, asked.key, now), "vouched", owner, witness.name)
