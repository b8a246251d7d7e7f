"""Making a round's moves, and ending it."""

from typing import Any, Literal

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.kinds import daily
from app.room.model.kinds import Daily
from app.room.model.phases import Paused, Playing, Running, Stopped
from app.room.people import reactions
from app.room.play import clocks, races
from app.room.scoring import matches, story
from engine import Move, Refused, apply
from engine.core.endings import abandon, call_time
from engine.state import MAX_ROUND_MOVES

Mover = Literal["clock", "stand_in", "bot"]  # who moved for a seat, if not its player


def make_move(
    draft: Draft, seat: int, move: Move, by: Mover | None = None, calls_uno: bool = False, at: int = 0
) -> None:
    """With `calls_uno`, it is called if it is due. A call counts from when it was tapped, which is `at`."""
    room, now = draft.room, draft.now
    playing = room.require_round()
    before, deal, times, kind = playing.game, playing.deal, playing.clocks, move["type"]
    if isinstance(times, Stopped) and isinstance(times.why, Paused) and kind not in races.CALLS:
        raise Refused("paused", "The game is paused.")  # but not for a call, or a pause would dodge a catch
    calls_uno = calls_uno and kind == "play"
    at = min(at or now, races.engine_time(room, playing, now)) if before.exposed else now
    made: Move = {**move, "seat": seat, "at": at}
    game, events = apply(before, {**made, "uno": True} if calls_uno else made)
    line: dict[str, Any] = {"seat": seat, "at": max(deal.logged_at, game.at - deal.at), **move}
    if calls_uno and any(event["type"] == "uno" for event in events):
        line["uno"] = True
    if by:
        line["by"] = by
    draft.log(line)
    draft.events += events

    if game.turns != before.turns or game.turn != before.turn:
        full_turn = clocks.full_turn_ms(room, room.member(deal.seats[game.turn]))
        times = clocks.with_turn_left(times, full_turn, now)
    elif seat == game.turn and isinstance(times, Running):  # at a card drawn in the last second
        times = clocks.with_time_to_look(times, now)
    tally = matches.with_move(playing.tally, seat, by) if seat in playing.tally.unmoved else playing.tally
    if tally.story and (len(events) > 1 or kind != "play"):  # most moves only lay a card
        told = story.after_move(tally.story, deal.seats, playing.moves + 1, made, before, game, events)
        if told.hits is not tally.story.hits:
            reactions.after_hit(draft, told.hits[-1])
        tally = replace(tally, story=told)
    contest = playing.contest
    if before.exposed or before.rules.book.out_of_turn:
        contest = races.contest_after(room, playing, kind, game, now)
    phase = Playing(deal, game, playing.moves + 1, times, tally, playing.skipped, contest)
    draft.room = replace(room, phase=phase)

    if isinstance(room.kind, Daily):
        daily.count_turn(draft, room.kind, before, game)
    if kind == "catch":
        matches.count_catch(draft, deal.seats[seat], deal.seats[move["target"]])
    if game.phase == "over":
        matches.end_round(draft, game)
    elif playing.moves + 1 >= MAX_ROUND_MOVES:
        abandon_round(draft, "too_long")


def abandon_round(draft: Draft, why: str) -> None:
    game = abandon(draft.room.require_round().game)
    draft.log({"abandoned": True})
    draft.tell({"type": "abandoned", "why": why})
    matches.end_round(draft, game)


def end_on_time(draft: Draft) -> None:
    game, events = call_time(draft.room.require_round().game)
    draft.log({"time_up": True})
    draft.events += events
    matches.end_round(draft, game)
