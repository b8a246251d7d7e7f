"""What happens next in a room if nobody does anything, and when."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct

from app.room.draft import Draft
from app.room.kinds import party_table, standing_table
from app.room.model.kinds import PartyTable
from app.room.model.members import Absent, Member, Online, Person
from app.room.model.phases import Paused, Playing, Running
from app.room.model.room import Room
from app.room.people import door, hosts, stand_ins
from app.room.play import autoplay, clocks, countdown, dealing, listening, races, rounds
from engine import Game, Move, Refused
from engine.bots.match import jump_in

STAND_IN_AFTER_MS = 30_000

_time_of = attrgetter("at")


class Due(Struct, frozen=True, gc=False):
    at: int
    what: Literal["lend_host", "stand_in", "absent", "run_out", "move", "time_up", "deal", "lapse"]
    member: Member | None = None
    move: Move | None = None  # None: the bot on turn has yet to choose


class Thought(NamedTuple):
    """A bot's choice, made in advance for exactly this game."""

    game: Game | None
    move: Move


def next_due(room: Room, now: int) -> Due | None:
    """With nobody connected, nothing is."""
    return min(_agenda(room, now), key=_time_of, default=None) if room.first_socket else None


def waits_only_for_people(room: Room) -> bool:
    """Then nothing is due in a round before one of its clocks runs out, however the round goes on."""
    return not room.door.knocks and all(one.socket and one.plays_in_person for one in room.members)


def _agenda(room: Room, now: int) -> Iterator[Due]:
    phase = room.phase
    if room.door.knocks:
        yield Due(room.door.knocks[0].until, "lapse")
    if (at := hosts.passes_at(room)) is not None:
        yield Due(at, "lend_host")
    for member in room.members:
        if not isinstance(who := member.who, Person):
            yield from _reactions(room, member, now)
        elif not isinstance(who.where, Online):
            yield from _while_away(room, member)
    if not isinstance(phase, Playing):
        yield from [Due(phase.wait.deals_at, "deal")] if phase.wait.deals_at else ()
    elif isinstance(times := phase.clocks, Running):
        member = room.member(phase.deal.seats[phase.game.turn])
        if times.round_ends:
            yield Due(races.after_the_far(room, phase, times.round_ends, member.lag), "time_up")
        if times.held:
            return
        if not member.plays_in_person:
            yield Due(races.after_the_far(room, phase, autoplay.moves_at(room, phase)), "move", member)
        elif times.turn_ends:
            yield Due(races.after_the_far(room, phase, times.turn_ends, member.lag), "run_out", member)


def _while_away(room: Room, member: Member) -> Iterator[Due]:
    where = member.person.where
    if member.id not in room.seats or isinstance(clocks.halt_of(room), Paused):
        return
    if (times := clocks.running(room)) and not member.has_stand_in:
        at = times.since if isinstance(where, Absent) else where.since + STAND_IN_AFTER_MS
        yield Due(at, "stand_in", member)
    if room.is_standing and not isinstance(where, Absent):
        yield Due(where.since + standing_table.ABSENT_AFTER_MS, "absent", member)


def _reactions(room: Room, bot: Member, now: int) -> Iterator[Due]:
    """Bots catch during a pause too, or a pause would dodge them."""
    playing, seat, level = room.playing, room.seat_of(bot.id), bot.level
    if not (playing and level) or seat is None or seat in playing.game.out or clocks.is_leftover(room):
        return
    game, book = playing.game, playing.game.rules.book
    for target, since in game.exposed:
        is_open = max(races.engine_time(room, playing, now), game.at) - since < book.catch_ms
        is_rival = book.team_of(target) != book.team_of(seat)
        if is_open and is_rival and (delay := autoplay.reaction_ms(room, level, seat, since)):
            delay = listening.catch_delay(playing, since, delay * book.catch_ms // 4000)
            at = since + delay + races.table_lag(room, playing)
            yield Due(at, "move", bot, {"type": "catch", "target": target})
    move = jump_in(game, seat) if isinstance(playing.clocks, Running) and not playing.clocks.held else None
    if move and (delay := autoplay.reaction_ms(room, level, seat, playing.moves)):
        at = max(clocks.last_active(room), listening.heard_at(playing)) + delay // 2
        yield Due(races.after_the_far(room, playing, at), "move", bot, move)


def tick(draft: Draft, thought: Thought | None = None) -> None:
    """Does the one thing that is due, if any. A bot that needs the history waits for its `thought`."""
    room, due = draft.room, next_due(draft.room, draft.now)
    if due is None or due.at > draft.now:
        return
    match due.what, due.member:
        case "lapse", _:
            draft.update(door=door.without(room.door, room.door.knocks[0]))
        case "lend_host", _:
            hosts.lend(draft)
        case "time_up", _:
            rounds.end_on_time(draft)
        case "deal", _:
            _deal(draft)
        case "stand_in", Member() as member:
            stand_ins.call(draft, member)
        case "absent", Member() as member:
            standing_table.stop_waiting_for(draft, member)
        case "run_out", Member() as member:
            autoplay.run_out_clock(draft, member)
        case "move", Member() as member if due.move or not autoplay.needs_history(room):
            autoplay.play_for(draft, member, due.move or autoplay.think(room, draft.now))
        case "move", Member() as member if thought and thought.game == room.game:
            autoplay.play_for(draft, member, thought.move)


def _deal(draft: Draft) -> None:
    if isinstance(draft.room.kind, PartyTable) and not party_table.last_call(draft):
        return
    try:
        dealing.start(draft)
    except Refused:
        countdown.call_off(draft)
