"""Beginning a round."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from app.room.draft import Draft
from app.room.model.kinds import Daily, Practice
from app.room.model.members import Member, Person
from app.room.model.phases import Deal, Lobby, Playing, Running, Tally
from app.room.model.room import Room
from app.room.model.story import Story
from app.room.people.leaving import retire_leavers
from app.room.play import clocks
from app.room.play.lineup import bench, lineup, obstacle, queue
from app.room.scoring import matches
from engine import Refused, deal
from engine.daily.search import PLAYER
from engine.rules.shuffle_seats import seat_order
from engine.shuffle import commitment

MAX_ROUNDS = 1000  # unless it is a standing table
KEPT_REPLAYS = 100  # if it is


def start(draft: Draft) -> None:
    room = draft.room
    if refusal := obstacle(room):
        raise refusal
    if room.round >= MAX_ROUNDS and not room.is_standing:
        message = f"A room holds at most {MAX_ROUNDS} rounds. Keep it, or make a new one."
        raise Refused("too_many_rounds", message)
    chosen = lineup(room)
    if isinstance(room.kind, Daily):  # whoever took over the room sits where its maker did
        draft.update(kind=replace(room.kind, turns=0))
        deal_round(draft, sorted(chosen, key=lambda member: bool(member.level)), room.kind.seed, PLAYER, ())
        return
    seed = draft.new_seed()
    dealt_in = [chosen[place] for place in seat_order(room.rules, len(chosen), seed)]
    first = 0 if isinstance(room.phase, Lobby) else (room.phase.deal.first + 1) % len(dealt_in)
    deal_round(draft, dealt_in, seed, first, [member.options.head_start for member in dealt_in])
    if bench(room):
        draft.update_deal(queue=tuple(member.id for member in queue(room)))


def deal_round(
    draft: Draft, dealt_in: Sequence[Member], seed: str, first: int, head_starts: Sequence[int]
) -> None:
    seats, rules, now = tuple(member.id for member in dealt_in), draft.room.rules, draft.now
    matches.begin_round(draft, seats)
    room, (game, events) = draft.room, deal(rules, len(seats), seed, first, head_starts)
    number, oldest = room.round + 1, room.oldest
    if room.is_standing:
        oldest = replace(oldest, replay=max(oldest.replay, number - KEPT_REPLAYS))
    round_clock = Running(now, round_ends=clocks.round_end(room, rules.round_minutes * 60_000 or None, now))
    story = None if isinstance(room.kind, Practice) else Story()
    tally = matches.with_nobody_moved(Tally(story=story), dealt_in)
    phase = Playing(Deal(number, seats, first, now), replace(game, at=now), 0, round_clock, tally)
    draft.update(phase=phase, members=_seated(room, dealt_in), oldest=oldest, moved_to="")
    retire_leavers(draft)
    clocks.begin_turn(draft)
    draft.events += events
    heading = {"rules": msgspec.to_builtins(rules), "seed": seed, "commit": commitment(seed), "ids": seats}
    heading |= {"first": first, "head_starts": head_starts} if any(head_starts) else {"first": first}
    draft.begin_page(heading, oldest.replay if oldest.replay > 1 else 0)


def _seated(room: Room, dealt_in: Sequence[Member]) -> tuple[Member, ...]:
    """Whoever is not dealt in keeps their place in the list. The others fill the rest in seat order."""
    host = None if room.host.lent_by else room.host.id
    introduces = any(one.socket and (one.is_known or one.id == host) for one in room.members)

    def seated(member: Member) -> Member:
        who = replace(member.who, known=True) if introduces and isinstance(member.who, Person) else member.who
        return replace(member, who=who, was_dealt_in=True)

    ids, in_order = {member.id for member in dealt_in}, map(seated, dealt_in)
    return tuple(next(in_order) if member.id in ids else member for member in room.members)
