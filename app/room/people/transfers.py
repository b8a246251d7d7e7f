"""Moving a seat to another device or person. The table is always told, and the old token dies."""

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.kinds import standing_table
from app.room.model.members import IN_PERSON, Away, Left, Member, Person, Transfer
from app.room.people import leaving, seating, stand_ins, tokens
from app.room.people.permissions import HOSTED, Permission
from app.room.play import clocks
from app.room.scoring import matches
from app.room.text import clean_name
from engine import Refused

OWN_LINK = Permission(kinds=HOSTED)
LINK_FOR_ANOTHER = Permission("trusted_host", kinds=HOSTED)


def _in_use() -> Refused:
    return Refused("seat_in_use", "Only the seat of someone who is away can be handed over.")


def _require_away(member: Member) -> None:
    """For a seat link, with which the host would see the hand."""
    if member.socket or member.level:
        raise _in_use()


def require_unattended(member: Member) -> None:
    if not stand_ins.is_unattended(member):
        raise _in_use()


def offer_seat(draft: Draft, caller: Member, owner: Member, key: str) -> None:
    """Makes a one-time key for the caller's own seat or, for the host, for that of someone who is away."""
    by_host = owner.id != caller.id
    (LINK_FOR_ANOTHER if by_host else OWN_LINK).require(draft.room, caller)
    if by_host:
        _require_away(owner)
    draft.update_member(owner, who=replace(owner.who, transfer=tokens.new_transfer(key, draft.now, by_host)))


def rekey(draft: Draft, owner: Member, key: str) -> None:
    stand_ins.end_at_next_connect(draft, owner)
    draft.update_person(owner, key=key, where=Away(draft.now), transfer=None, device="")
    draft.update_door(knocks=tuple(knock for knock in draft.room.door.knocks if knock.player != owner.id))


def _transfer_of(member: Member) -> Transfer | None:
    return member.who.transfer if isinstance(member.who, Person | Left) else None


def claim_seat(draft: Draft, transfer_key: str, new_key: str, name: str = "Guest") -> None:
    """The seat of someone who has left goes to a new person, of this `name`."""
    if tokens.holder_of(draft.room.members, new_key):  # a second try
        return
    offers = (one for one in draft.room.members if tokens.opens(_transfer_of(one), transfer_key, draft.now))
    if not ((owner := next(offers, None)) and (transfer := _transfer_of(owner))):
        raise tokens.bad_transfer()
    if transfer.by_host:
        _require_away(owner)
    if owner.has_left:
        hand_over(draft, owner, seating.admit(draft, clean_name(name), new_key))
        return
    standing_table.begin_evening_if_due(draft)
    rekey(draft, owner, new_key)
    draft.announce("handed_over" if transfer.by_host else "moved", owner)


def hand_over(draft: Draft, owner: Member, heir: Member) -> None:
    """Someone with no cards takes over an unattended seat. Each stays who they are, with their own feats."""
    room = draft.room
    require_unattended(owner)
    if (room.playing and heir.id in room.seats) or not heir.key or heir.id == owner.id:
        raise Refused("bad_heir", "A seat can only go to a person who has none in this round.")
    swapped = {owner.id: heir, heir.id: replace(owner, who=replace(owner.who, transfer=None))}
    draft.update(members=tuple(swapped.get(member.id, member) for member in room.members))
    draft.update_options(heir, sitting_out=False)
    if not any(heir.id in team for team in room.match.partners):
        partners = ((*team, heir.id) if owner.id in team else team for team in room.match.partners)
        draft.update_match(partners=tuple(partners))
    if room.playing and owner.id in room.seats:
        _hand_over_cards(draft, owner, heir)
    if not owner.has_left:
        standing_table.stop_waiting_for(draft, owner)
    leaving.retire_leavers(draft)
    draft.announce("handed_over", owner, heir.name)


def _hand_over_cards(draft: Draft, owner: Member, heir: Member) -> None:
    playing = draft.room.require_round()
    if any(heir.id in team and owner.id not in team for team in draft.room.match.partners):
        raise Refused("bad_heir", "In this game, that person is in another team.", "other_team")
    matches.enter(draft, heir.id, [owner.id] if playing.game.rules.teams else [])
    seats = tuple(heir.id if one == owner.id else one for one in playing.deal.seats)
    tally = matches.with_new_player(playing.tally, seats.index(heir.id))
    draft.update_phase(deal=replace(playing.deal, seats=seats), tally=tally)
    draft.update_member(heir, was_dealt_in=True)
    draft.update_person(heir, plays=IN_PERSON)
    clocks.give_time_to_look(draft, heir)
