"""The clocks of a turn and of a round, and all that stops them."""

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.model.kinds import PartyTable
from app.room.model.members import Away, CutOff, Member
from app.room.model.phases import Deserted, Halt, Leftover, Lobby, Paused, Playing, Running, Stopped
from app.room.model.room import Room
from app.room.people.devices import passing_ms
from app.room.play.races import after_the_far

LEAST_TURN_MS = 5000
HURRY_AFTER_MS = 60_000
HURRIED_MS = 30_000


def running(room: Room) -> Running | None:
    phase = room.phase
    return phase.clocks if isinstance(phase, Playing) and isinstance(phase.clocks, Running) else None


def halt_of(room: Room) -> Halt | None:
    if not isinstance(room.phase, Playing):
        return room.phase.wait.halt
    clocks = room.phase.clocks
    return None if isinstance(clocks, Running) or isinstance(clocks.why, Deserted) else clocks.why


def is_leftover(room: Room) -> bool:
    return isinstance(halt_of(room), Leftover)


def last_active(room: Room) -> int:
    phase = room.phase
    if isinstance(phase, Lobby):
        return phase.wait.since
    return max(phase.game.at, phase.clocks.since if isinstance(phase, Playing) else phase.wait.since)


def is_overdue(room: Room, now: int, by_ms: int = 0) -> bool:
    clocks, slow = running(room), room.on_turn
    if not (slow and clocks and clocks.turn_ends) or clocks.held:
        return False
    return after_the_far(room, room.require_round(), clocks.turn_ends, slow.lag) + by_ms <= now


def turn_left(clocks: Running | Stopped, now: int) -> int | None:
    if isinstance(clocks, Stopped):
        return clocks.turn_left
    return None if clocks.turn_ends is None else clocks.turn_ends - now


def round_left(clocks: Running | Stopped, now: int) -> int | None:
    if isinstance(clocks, Stopped):
        return clocks.round_left
    return None if clocks.round_ends is None else clocks.round_ends - now


def round_end(room: Room, left_ms: int | None, now: int) -> int | None:
    """A party's bell waits for no table, however long its clock has stood."""
    if left_ms is None:
        return None
    ends_by = room.kind.ends_by if isinstance(room.kind, PartyTable) else 0
    return min(now + left_ms, ends_by) if ends_by else now + left_ms


def with_turn_left(clocks: Running | Stopped, ms: int | None, now: int) -> Running | Stopped:
    """With None, the turn has no clock."""
    if isinstance(clocks, Stopped):
        return replace(clocks, turn_left=ms)
    if ms is None:
        return Running(clocks.since, None, clocks.round_ends, now, clocks.held, clocks.heard_at)
    return Running(clocks.since, now + ms, clocks.round_ends, 0, clocks.held, clocks.heard_at)


def with_time_to_look(clocks: Running | Stopped, now: int) -> Running | Stopped:
    left = turn_left(clocks, now)
    return clocks if left is None or left >= LEAST_TURN_MS else with_turn_left(clocks, LEAST_TURN_MS, now)


def full_turn_ms(room: Room, member: Member | None) -> int | None:
    seconds = room.settings.rules.turn_seconds
    if not (seconds and member) or member.options.relaxed or isinstance(member.where, CutOff):
        return None
    return seconds * 1000 + passing_ms(room, member)


def set_turn_left(draft: Draft, ms: int | None) -> None:
    draft.update_phase(clocks=with_turn_left(draft.room.require_round().clocks, ms, draft.now))


def begin_turn(draft: Draft) -> None:
    set_turn_left(draft, full_turn_ms(draft.room, draft.room.on_turn))


def set_relaxed(draft: Draft, member: Member, relaxed: bool) -> None:
    if relaxed == member.options.relaxed:
        return
    draft.update_options(member, relaxed=relaxed)
    draft.announce("relaxed" if relaxed else "unrelaxed", member)
    if (on_turn := draft.room.on_turn) and on_turn.id == member.id:
        begin_turn(draft)


def give_time_to_look(draft: Draft, member: Member) -> None:
    """For someone who gets a seat in the middle of its turn."""
    if (playing := draft.room.playing) and draft.room.seat_of(member.id) == playing.game.turn:
        draft.update_phase(clocks=with_time_to_look(playing.clocks, draft.now))


def stop(draft: Draft, why: Halt | Deserted, at: int) -> None:
    if not (playing := draft.room.playing):
        draft.update_wait(halt=None if isinstance(why, Deserted) else why)
    elif isinstance(clocks := playing.clocks, Stopped):
        draft.update_phase(clocks=replace(clocks, why=why))
    else:
        draft.update_phase(clocks=Stopped(at, why, turn_left(clocks, at), round_left(clocks, at)))


def stop_for_nobody(draft: Draft, at: int) -> None:
    if running(draft.room):
        stop(draft, Deserted(), at)


def run(draft: Draft) -> None:
    """Each clock goes on with the time that it had left, and those who are away get their full time."""
    now = draft.now
    for member in draft.room.members:
        if isinstance(where := member.where, Away | CutOff):
            draft.update_person(member, where=replace(where, since=now))
    draft.update_wait(since=now, halt=None, deals_at=None, hurry=None)
    if playing := draft.room.playing:
        clocks = Running(now, round_ends=round_end(draft.room, round_left(playing.clocks, now), now))
        draft.update_phase(
            clocks=with_time_to_look(with_turn_left(clocks, turn_left(playing.clocks, now), now), now)
        )


def pause(draft: Draft, member: Member) -> None:
    if not halt_of(draft.room):
        stop(draft, Paused(member.id), draft.now)
        draft.announce("paused", member)


def resume(draft: Draft, member: Member) -> None:
    if halt_of(draft.room):
        run(draft)
        draft.announce("resumed", member)


def hold(draft: Draft, held: bool) -> None:
    """The round's own clock runs on, so that nobody holds up a party. Clocks that stop drop the hold."""
    if (clocks := running(draft.room)) and clocks.held != held:
        draft.update_phase(clocks=with_time_to_look(replace(clocks, held=held, since=draft.now), draft.now))


def hurry_at(room: Room) -> int | None:
    """From when the others may start a clock on a turn that has none."""
    if not (clocks := running(room)) or clocks.turn_ends:
        return None
    slow = room.on_turn
    if not (slow and slow.plays_in_person) or isinstance(slow.where, CutOff):
        return None
    return max(clocks.turn_began, clocks.since) + HURRY_AFTER_MS
