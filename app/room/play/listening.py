"""Bots and stand-ins wait while a screen reader tells what has happened. People and clocks never do."""

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.model.members import Member
from app.room.model.phases import Playing, Running
from app.room.model.room import Room
from app.room.play import clocks

LONGEST_WAIT_MS = 10_000  # after a move, whatever any client asks for
ALARM_MS = 1500  # what hearing of a race takes longer than seeing it


def may_ask(room: Room, member: Member) -> bool:
    has_automatic_seat = any(one.id in room.seats and not one.plays_in_person for one in room.members)
    return member.id in room.seats and member.plays_in_person and has_automatic_seat


def ask(draft: Draft, ms: int) -> None:
    """Of several listeners, the slowest counts."""
    if times := clocks.running(draft.room):
        until = min(draft.now + ms, clocks.last_active(draft.room) + LONGEST_WAIT_MS)
        draft.update_phase(clocks=replace(times, heard_at=max(until, times.heard_at)))


def heard_at(playing: Playing) -> int:
    """0 if nobody has listened since the clocks began to run."""
    return playing.clocks.heard_at if isinstance(playing.clocks, Running) else 0


def catch_delay(playing: Playing, since: int, usual_ms: int) -> int:
    """A bot catches later, but still within the window, so that listening dodges nothing."""
    head_start = max(0, min(heard_at(playing) - since, ALARM_MS))
    return max(usual_ms, min(usual_ms + head_start, playing.game.rules.book.catch_ms * 9 // 10))
