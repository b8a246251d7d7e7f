"""A standing table's new evening belongs to those who have come."""

from app.room.draft import Draft
from app.room.model.members import Absent, Away, Member
from app.room.model.phases import Leftover
from app.room.model.room import Room
from app.room.people import stand_ins
from app.room.play import clocks
from app.room.scoring import matches

NEW_EVENING_MS = 10 * 60_000
ABSENT_AFTER_MS = 120_000


def stop_waiting_for(draft: Draft, member: Member) -> None:
    draft.set_ready(member, False)
    if not member.socket:
        draft.update_person(member, where=Absent())


def _has_unfinished_game(room: Room) -> bool:
    terms = room.match.terms
    return bool(room.playing or (terms.rounds and not terms.is_one_round and not terms.winners))


def begin_evening(draft: Draft) -> None:
    """Nobody is waited for, and an unfinished game stands still until someone chooses."""
    for member in draft.room.people:
        stop_waiting_for(draft, member)
        stand_ins.end_at_next_connect(draft, member)
    for member in draft.room.members:
        draft.update_options(member, sitting_out=False)
    draft.update_wait(halt=None, deals_at=None)
    if playing := draft.room.playing:  # the round counts for those who come to finish it
        seated = map(draft.room.member, playing.deal.seats)
        draft.update_phase(skipped=False, tally=matches.with_nobody_moved(playing.tally, seated))
    if _has_unfinished_game(draft.room):
        clocks.stop(draft, Leftover(), clocks.last_active(draft.room))


def begin_evening_if_due(draft: Draft) -> None:
    """For someone who comes to a standing table that has been empty for a while."""
    room = draft.room
    if not room.is_standing or room.first_socket:
        return
    # Nobody knows when someone who was cut off closed their page.
    seen = [where.since for member in room.members if isinstance(where := member.where, Away)]
    if draft.now - max([clocks.last_active(room), *seen]) > NEW_EVENING_MS:
        begin_evening(draft)
