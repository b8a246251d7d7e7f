"""A time in which nobody could play counts against nobody, and neither does a jump of the clock."""

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.model.members import Away, CutOff
from app.room.model.phases import Lobby, Running
from app.room.model.room import Room
from app.room.play import clocks

CLOCK_ERROR_MS = 2000  # by which two nodes may differ before it counts as a jump


def restart_clocks(draft: Draft, stalled_since: int | None = None) -> None:
    """The turn begins again, and the round's clock goes on from when play stopped."""
    if not draft.room.first_socket:
        return
    if stalled_since is not None:
        _reopen_catches(draft, stalled_since)
    if clocks.halt_of(draft.room):
        return
    before = clocks.running(draft.room)
    clocks.stop_for_nobody(draft, max(stalled_since or 0, clocks.last_active(draft.room)))
    clocks.run(draft)
    if playing := draft.room.playing:
        hurried_ms = None if clocks.turn_left(playing.clocks, draft.now) is None else clocks.HURRIED_MS
        clocks.set_turn_left(draft, clocks.full_turn_ms(draft.room, draft.room.on_turn) or hurried_ms)
        clocks.hold(draft, bool(before and before.held))


def _reopen_catches(draft: Draft, since: int) -> None:
    """The record's clock goes back to the oldest of their windows, so a replay finds each catch in time."""
    if not (playing := draft.room.playing):
        return
    game, deal, now = playing.game, playing.deal, draft.now
    window = game.rules.book.catch_ms
    if still_open := [(seat, at) for seat, at in game.exposed if max(since, game.at) - at < window]:
        lost = now - min(at for _, at in still_open)
        draft.update_phase(
            game=replace(game, at=now, exposed=tuple((seat, now) for seat, _ in still_open)),
            deal=replace(deal, at=deal.at + lost, logged_at=max(deal.logged_at, game.at - deal.at)),
        )


def is_ahead(room: Room, now: int) -> bool:
    """Whether the store's clock has been set back since the room's last move."""
    return clocks.last_active(room) > now + CLOCK_ERROR_MS


def rewind(draft: Draft, jumped_at: int) -> None:
    """Moves every time in a room that is ahead. `jumped_at` is by the clock as it was, if that is known."""
    room, phase, now = draft.room, draft.room.phase, draft.now
    jump = max(clocks.last_active(room), jumped_at) - now
    for member in room.members:
        if isinstance(where := member.where, Away | CutOff):
            draft.update_person(member, where=replace(where, since=min(now, where.since)))
    draft.update_door(knocks=tuple(replace(knock, until=knock.until - jump) for knock in room.door.knocks))
    draft.update_wait(since=now, deals_at=None, hurry=None)
    if not isinstance(phase, Lobby):
        exposed = tuple((seat, since - jump) for seat, since in phase.game.exposed)
        game = replace(phase.game, at=phase.game.at - jump, exposed=exposed)
        draft.update_phase(game=game, deal=replace(phase.deal, at=phase.deal.at - jump))
    if playing := room.playing:
        was = replace(playing.clocks, since=now)
        if isinstance(was, Running):
            turn_ends, round_ends = (time and time - jump for time in (was.turn_ends, was.round_ends))
            was = Running(now, turn_ends, round_ends, held=was.held)
        draft.update_phase(clocks=was)
