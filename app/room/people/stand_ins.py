"""A bot that plays for a person who is not there."""

from app.room.draft import Draft
from app.room.model.members import IN_PERSON, InPerson, Member, Person, StandIn
from app.room.play import clocks
from engine import Refused

TIMEOUTS_TO_STAND_IN = 2


def require_person(member: Member) -> None:
    if member.level:
        raise Refused("not_a_person", "That is only for people, and not for bots.")


def was_asked_for(member: Member) -> bool:
    return isinstance(member.who, Person) and member.who.plays == StandIn(asked=True)


def is_unattended(member: Member) -> bool:
    """A page that was left open counts too, once its turns have run out. The host cannot bring that about."""
    return not (member.socket or member.level) or (member.has_stand_in and not was_asked_for(member))


def call(draft: Draft, member: Member, asked: bool = False) -> None:
    draft.update_person(member, plays=StandIn(asked))
    if not member.has_stand_in:
        draft.announce("stand_in", member)


def step_away(draft: Draft, member: Member) -> None:
    require_person(member)
    draft.set_ready(member, False)
    call(draft, member, asked=member.socket is not None)


def count_timeout(draft: Draft, member: Member) -> None:
    plays = member.person.plays
    if isinstance(plays, InPerson) and plays.timeouts + 1 < TIMEOUTS_TO_STAND_IN:
        draft.update_person(member, plays=InPerson(plays.timeouts + 1))
    else:
        call(draft, member)


def come_back(draft: Draft, member: Member) -> None:
    """Sends any stand-in away, and starts the count of timeouts again."""
    draft.update_person(member, plays=IN_PERSON)
    if member.has_stand_in:
        clocks.give_time_to_look(draft, member)
        draft.announce("back", member)


def end_at_next_connect(draft: Draft, member: Member) -> None:
    """A stand-in that was asked for outlasts a reconnect, but not a new device or a new evening."""
    if was_asked_for(member):
        draft.update_person(member, plays=StandIn())
