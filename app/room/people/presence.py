"""What a socket that opens or closes, or a stall of the server, means for the table."""

from collections.abc import Callable

from app.room.draft import Draft
from app.room.kinds import party_table, standing_table
from app.room.model.members import NO_LAG, Away, CutOff, Line, Member, Online
from app.room.people import hosts, stand_ins
from app.room.play import clocks, stalls

LAG_STEP_MS = 25  # a smaller change is not worth a write


def connect(draft: Draft, member: Member, node: str) -> None:
    """The new socket is later than the one that it replaces, and unlike any other in the room."""
    since = max(draft.now, member.socket.since + 1) if member.socket else draft.now
    taken = {one.socket.since for one in draft.room.members if one.socket}
    while since in taken:
        since += 1
    restore(draft, member, Online(node, since))


def restore(draft: Draft, member: Member, socket: Online) -> None:
    standing_table.begin_evening_if_due(draft)
    room, member = draft.room, draft.room.member(member.id)
    draft.update_person(member, where=socket)
    party_table.count_arrival(draft, member)
    # An overdue deadline means that no live node was there to act on it.
    if not room.first_socket or clocks.is_overdue(room, draft.now):
        stalls.restart_clocks(draft)
    elif isinstance(member.where, CutOff) and member == room.on_turn:
        clocks.begin_turn(draft)
    clocks.hold(draft, False)
    hosts.hear_from(draft, member)
    if hosts.passes_at(draft.room) == 0:
        hosts.lend(draft)
    if member.has_stand_in and not stand_ins.was_asked_for(member):
        stand_ins.come_back(draft, member)


def is_new_line(member: Member, line: Line) -> bool:
    known = member.line
    return abs(line.lag - known.lag) > LAG_STEP_MS or line.is_poor != known.is_poor or line == NO_LAG != known


def note_line(draft: Draft, member: Member, line: Line) -> None:
    if is_new_line(draft.room.member(member.id), line):
        draft.update_person(member, line=line)


def disconnect(draft: Draft, is_gone: Callable[[Online], bool], cut_off: bool = False) -> None:
    """`cut_off`: their node is at fault, so their turn clock stops."""
    for member in draft.room.members:
        if not (member.socket and is_gone(member.socket)):
            continue
        is_on_turn = member == draft.room.on_turn
        draft.update_person(member, where=CutOff(draft.now) if cut_off else Away(draft.now))
        if cut_off and is_on_turn:
            clocks.begin_turn(draft)
        if not draft.room.first_socket:
            clocks.stop_for_nobody(draft, clocks.last_active(draft.room) if cut_off else draft.now)


def after_a_stall(draft: Draft, since: int | None) -> None:
    """Makes up for a time in which the server stood still, or for a jump of its clock either way."""
    if stalls.is_ahead(draft.room, draft.now):
        stalls.rewind(draft, since or 0)
    if since is None:
        return
    quiet_ms = draft.now - max(since, clocks.last_active(draft.room))
    if draft.room.is_standing and quiet_ms > standing_table.NEW_EVENING_MS:
        standing_table.begin_evening(draft)  # the host's laptop was shut with everyone still connected
    stalls.restart_clocks(draft, min(since, draft.now))
