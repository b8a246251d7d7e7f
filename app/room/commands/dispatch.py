"""Carries out a command, and says which ones a member may give."""

from functools import cache
from typing import get_args

from msgspec.structs import replace

from app.room.commands import game, members, moves, own_seat, pace, settings
from app.room.commands.command import Command
from app.room.commands.settings import SETTINGS
from app.room.draft import Draft
from app.room.model.kinds import Daily, Practice
from app.room.model.members import IN_PERSON, Member
from app.room.model.room import Room
from app.room.people import hosts, stand_ins
from app.room.people.permissions import ORDINARY, Situation, may_let_in, situation_of
from app.room.people.transfers import LINK_FOR_ANOTHER
from engine import Refused

FREE_IDS, LARGEST_STEP = 2**52, 1000  # above the first, an id may rise by the second, so they never run out

COMMANDS: dict[str, type[Command]] = {
    name: declared
    for module in (moves, own_seat, pace, game, members, settings)
    for declared in vars(module).values()
    if isinstance(declared, type) and issubclass(declared, Command) and "type" in declared.model_fields
    for name in get_args(declared.model_fields["type"].annotation)
}
_PERMISSIONS = {
    **{name: command.permission for name, command in COMMANDS.items() if not command.is_move},
    **SETTINGS,
    "seat_link": LINK_FOR_ANOTHER,
}
# Those that depend on more than the situation.
_PARTICULAR = {
    name: command
    for name, command in COMMANDS.items()
    if any(
        {"is_offered", "permission_in"} & vars(base).keys()
        for base in command.__mro__[: command.__mro__.index(Command)]
    )
}


def carry_out(draft: Draft, actor: Member, command: Command) -> None:
    """Does nothing for a command that has been carried out before."""
    acks = draft.room.acks
    if command.id <= (ack := acks.get(actor.id, 0)):
        return
    if command.id > FREE_IDS and command.id > ack + LARGEST_STEP:
        raise Refused("bad_frame", f'Above 2^52, "id" may be at most {LARGEST_STEP} more than your last ack.')
    draft.room = replace(draft.room, acks={**acks, actor.id: command.id})
    if command.shows_attention:
        hosts.hear_from(draft, actor)
        if actor.person.plays != IN_PERSON:
            stand_ins.come_back(draft, actor)
            actor = draft.room.member(actor.id)
    if not command.is_move:
        command.permission_in(draft.room).require(draft.room, actor)
    command.apply(draft, actor)


@cache
def _permitted(situation: Situation) -> list[str]:
    return [
        name
        for name, permission in _PERMISSIONS.items()
        if name not in _PARTICULAR and permission.allows(situation)
    ]


def allowed(room: Room, member: Member) -> list[str]:
    """The view's `may`. Within a round, it changes only with the turn, and when a seat goes out."""
    situation = situation_of(room, member)
    particular = [
        name
        for name, command in _PARTICULAR.items()
        if command.permission_in(room).allows(situation) and command.is_offered(room, member)
    ]
    lets_in = situation.kind in ORDINARY and may_let_in(room, member)
    return _permitted(situation) + particular + (["let_in"] if lets_in else [])


def barred(room: Room) -> list[str]:
    """What the host may never do at a fixed table, or not while the role is only lent."""
    if not (
        (room.host.lent_by or isinstance(room.kind, Daily | Practice)) and (host := room.find(room.host.id))
    ):
        return []
    situation = situation_of(room, host)
    return [
        name
        for name, permission in _PERMISSIONS.items()
        if not permission._replace(when="always").allows(situation)
    ]
