"""The quicker hand wins, and not the shorter cable.

A screen shows the table late, and its answer comes late: together that is its player's lag. A move says when
it was tapped by the clock on that screen, and is believed as far as the lag goes. A move that is in a race
then waits until the table's longest lag has passed since its tap. So moves are made in the order of their
taps, on whichever node they wait, and nothing is stored or shown until one is made.
"""

from typing import NamedTuple

from msgspec.structs import replace

from app.room.model.members import Member
from app.room.model.phases import Contest, Playing
from app.room.model.room import Room
from engine import Game, Move, Refused, apply

MAX_LAG_MS = 1000
NEAR_MS = 80  # nobody waits for a shorter lag
CALLS = ("uno", "catch")


class NotYet(Exception):
    """The move could be made in this `version` of the room, and is to be given again in `ms`."""

    def __init__(self, version: int, ms: int) -> None:
        self.version, self.ms = version, ms


class Tap(NamedTuple):
    """When a move came, and what its client says of it."""

    arrived: int
    at: float | None  # the time on its screen
    seen: int | None  # the version that offered it
    took: float | None  # of an "uno": since the card was laid


def table_lag(room: Room, playing: Playing) -> int:
    """The longest lag of those who can race, or 0 if all are near."""
    out, seats = playing.game.out, playing.deal.seats
    far = [one for one in room.members if one.lag > NEAR_MS and one.id in seats]
    return max((one.lag for one in far if seats.index(one.id) not in out), default=0)


def _closing_times(game: Game) -> dict[int, int]:
    """By seat, of the exposures that the engine has not seen run out."""
    window = game.rules.book.catch_ms
    return {seat: since + window for seat, since in game.exposed if game.at < since + window}


def _invites_jumps(game: Game) -> bool:
    """Whoever holds the twin, so that a wait tells nothing of the hands."""
    out_of_turn = game.rules.book.out_of_turn
    return bool(out_of_turn and game.phase == "play" and not game.pending and out_of_turn(game))


def engine_time(room: Room, playing: Playing, now: int) -> int:
    """It stands at a window's last moment while a call that was in time may be on its way."""
    lag = table_lag(room, playing)
    closed = [end - 1 for end in _closing_times(playing.game).values() if end <= now < end + lag]
    return min(closed, default=now)


def _once_the_engine_runs(game: Game, lag: int, at: int) -> int:
    for end in sorted(_closing_times(game).values()):
        if end <= at < end + lag:
            at = end + lag
    return at


def after_the_far(room: Room, playing: Playing, at: int, own_lag: int = 0) -> int:
    """When a bot or a clock may do what is due `at`, so that any earlier tap comes first."""
    game = playing.game
    if not (game.exposed or game.rules.book.out_of_turn):
        return at + own_lag
    lag = table_lag(room, playing)
    is_race = _invites_jumps(game) or any(at < end for end in _closing_times(game).values())
    return _once_the_engine_runs(game, lag, at + max(own_lag, lag if is_race else 0))


def _tapped_at(game: Game, seat: int, kind: str, tap: Tap, lag: int) -> int:
    earliest, closes = tap.arrived - lag, _closing_times(game).get(seat)
    if kind == "uno" and tap.took is not None and closes:
        # Its player saw the card land at once, but the countdown only a lag later.
        called = closes - game.rules.book.catch_ms + round(tap.took)
        return max(earliest, min(called, closes - 1, tap.arrived + MAX_LAG_MS))
    return tap.arrived if tap.at is None else max(earliest, min(round(tap.at), tap.arrived))


def _lost() -> Refused:
    return Refused("lost_race", "Someone else was quicker.")


def _outcome(playing: Playing, move: Move, tap: Tap) -> Game:
    is_call, contest = move["type"] in CALLS, playing.contest
    if tap.seen is not None and not is_call and tap.seen < contest.moved_in:
        raise _lost()
    try:
        return apply(playing.game, move)[0]
    except Refused as refusal:
        has_just_closed = tap.seen is not None and tap.arrived - contest.closed_at < 2 * MAX_LAG_MS
        if has_just_closed and refusal.code in ("missed_catch", "not_exposed"):
            raise _lost() from None
        raise


def judge(room: Room, actor: Member, move: Move, tap: Tap, now: int) -> int:
    """The latest time at which the engine may see a person's move. Raises `NotYet` while it must wait."""
    playing, seat, kind = room.require_round(), room.seats.index(actor.id), move["type"]
    game, lag = playing.game, table_lag(room, playing)
    tapped_at = _tapped_at(game, seat, kind, tap, actor.lag)
    after = _outcome(playing, {**move, "seat": seat, "at": tapped_at}, tap)
    if lag:
        still_open = {one for one, end in _closing_times(game).items() if now < end + lag}
        # A challenge waits whether or not it ends an exposure, which would tell of a bluff.
        closes_one = still_open if kind == "challenge" else still_open.difference(dict(after.exposed))
        at = max(now, tapped_at + lag) if closes_one or _invites_jumps(game) else now
        if {*after.exposed} - {*game.exposed}:  # or else its window would begin in the past
            at = _once_the_engine_runs(game, lag, at)
        if at > now:
            raise NotYet(room.version, at - now)
    return tapped_at if kind in CALLS else now


def contest_after(room: Room, playing: Playing, kind: str, after: Game, now: int) -> Contest:
    contest, before = playing.contest, playing.game
    if before.rules.book.out_of_turn and kind not in CALLS:
        contest = replace(contest, moved_in=room.version + 1)
    return replace(contest, closed_at=now) if {*before.exposed} - {*after.exposed} else contest
