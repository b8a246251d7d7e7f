"""Dealing a round, making its moves, ending it, and its record."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from app.effects import Log
from app.room import clocks, fixed_tables, matches
from app.room.clocks import LEAST_TURN_MS, full_turn
from app.room.lineup import goes_on, lineup, obstacle, seats_taken, unready
from app.room.seating import retire_leavers
from app.room.state import Player, Room, RoomEvent, require_no_round, require_round, running_game, with_effect
from engine import Event, Move, Record, Refused, apply, deal, make_rules
from engine.core.endings import abandon, call_time
from engine.daily.search import PLAYER
from engine.records.record import RECORD_FORMAT, format_for
from engine.rules import checked
from engine.rules.shuffle_seats import seat_order
from engine.shuffle import commitment
from engine.state import MAX_ROUND_MOVES

MAX_ROUNDS = 1000  # unless it is a standing table
KEPT_REPLAYS = 100  # if it is


def set_rules(room: Room, chosen: Mapping[str, object]) -> Room:
    require_no_round(room)
    rules = make_rules(chosen)
    if rules.seats < min(seats_taken(room), room.rules.seats):
        message = f"The rule seats must be at least {seats_taken(room)}, for those here."
        raise Refused("bad_rules", message, "too_few_seats")
    return replace(room, rules=rules, chosen=tuple(checked(chosen)))


def start(room: Room, seed: str, now: int) -> Room:
    require_no_round(room)
    if refusal := obstacle(room):
        raise refusal
    if room.round >= MAX_ROUNDS and not room.keep:
        message = f"A room holds at most {MAX_ROUNDS} rounds. Keep it as a standing table, or make a new one."
        raise Refused("too_many_rounds", message)
    if room.logged:  # the last round ended in this same change
        room = with_effect(room, Log(room.round, logged_lines(room)))
    chosen = lineup(room)
    if daily := room.daily:  # whoever took over the room sits where its maker did
        chosen.sort(key=lambda player: bool(player.bot))
        return deal_round(replace(room, daily=replace(daily, turns=0)), chosen, daily.seed, PLAYER, (), now)
    dealt_in = [chosen[place] for place in seat_order(room.rules, len(chosen), seed)]
    first, head_starts = (room.first + 1) % len(dealt_in), [player.head_start for player in dealt_in]
    return deal_round(room, dealt_in, seed, first, head_starts, now)


def logged_lines(room: Room) -> list[bytes]:
    return [*map(msgspec.json.encode, room.logged)]


def deal_round(
    room: Room, dealt_in: list[Player], seed: str, first: int, head_starts: Sequence[int], now: int
) -> Room:
    room = _seat(retire_leavers(unready(matches.begin_round(room, [one.id for one in dealt_in]))), dealt_in)
    game, events = deal(room.rules, len(dealt_in), seed, first, head_starts)
    heading = {
        "format": RECORD_FORMAT,
        "rules": msgspec.to_builtins(room.rules),
        "seed": seed,
        "commit": commitment(seed),
        "players": [player.name for player in dealt_in],
        "ids": [player.id for player in dealt_in],
        "first": first,
        **({"head_starts": head_starts} if any(head_starts) else {}),
    }
    room = replace(
        clocks.afresh(_with_events(room, events)),
        status="playing",
        round=room.round + 1,
        first=first,
        game=replace(game, at=now),
        dealt_at=now,
        logged_at=0,
        moves=0,
        ends_at=now + room.rules.round_minutes * 60_000 if room.rules.round_minutes else None,
        oldest_replay=max(room.oldest_replay, room.round + 1 - KEPT_REPLAYS if room.keep else 1),
        logged=(heading,),
    )
    return replace(room, deadline=full_turn(room, now))


def new_game(room: Room, now: int) -> Room:
    """Gives up the game so far, and with it a round that an earlier evening left running."""
    if room.leftover:
        room = abandon_round(room, now, "leftover") if running_game(room) else clocks.afresh(room)
    return matches.new_match(room)


def carry_on(room: Room, player: Player, seed: str, now: int) -> Room:
    """Takes up an earlier evening's game. Between rounds that is a deal, if those present can play it."""
    if not room.leftover:
        return room
    room = clocks.resume(room, player, now)
    return room if running_game(room) or not goes_on(room) or obstacle(room) else start(room, seed, now)


def _seat(room: Room, dealt_in: list[Player]) -> Room:
    """Whoever is not dealt in keeps their place in the list. The others fill the rest in seat order."""
    seats = {player.id: seat for seat, player in enumerate(dealt_in)}
    by_id, order = {player.id: player for player in room.players}, iter(seats)
    host = None if room.rightful_host else room.host
    introduces = any(one.presence and (one.known or one.id == host) for one in room.players)

    def placed(player: Player) -> Player:
        if player.id not in seats:
            return replace(player, seat=None)
        player = by_id[next(order)]
        return replace(player, seat=seats[player.id], known=bool(player.key) and (player.known or introduces))

    return replace(room, players=tuple(map(placed, room.players)))


def _with_events(room: Room, events: list[Event]) -> Room:
    return replace(room, events=(*room.events, *cast("list[RoomEvent]", events)))


def make_move(
    room: Room, seat: int, move: Move, now: int, by: str | None = None, calls: bool = False
) -> Room:
    """`by` is who moved for the seat: "clock", "stand_in" or "bot". With `calls`, UNO is called if due."""
    before = room.game or require_round(room)
    if room.paused and move["type"] not in ("uno", "catch") and before.phase != "over":
        raise Refused("paused", "The game is paused.")
    calls = calls and move["type"] == "play"
    made: Move = {**move, "seat": seat, "at": now}
    game, events = apply(before, {**made, "uno": True} if calls else made)
    line = {"seat": seat, "at": max(room.logged_at, game.at - room.dealt_at), **move}
    if calls and any(event["type"] == "uno" for event in events):
        line["uno"] = True
    if by:
        line["by"] = by
    room = replace(
        room,
        game=game,
        moves=room.moves + 1,
        events=(*room.events, *cast("list[RoomEvent]", events)),
        logged=(*room.logged, line),
    )
    if room.daily:
        room = fixed_tables.count_turn(room, before, game)
    if seat in room.tally.unmoved:
        room = matches.count_move(room, seat, by)
    if move["type"] == "catch":
        room = matches.count_catch(room, seat, move["target"])
    if game.phase == "over":
        return matches.end_round(room, game, now)
    if room.moves >= MAX_ROUND_MOVES:
        return abandon_round(room, now, "too_long")
    if game.turns != before.turns or game.turn != before.turn:
        room = replace(room, deadline=full_turn(room, now))
        return replace(room, turn_at=0) if room.turn_at else room
    if not room.deadline:
        return replace(room, turn_at=room.turn_at or before.at)
    if seat == game.turn and not room.paused:  # time to look at a card drawn in the last second
        return replace(room, deadline=max(room.deadline, now + LEAST_TURN_MS))
    return room


def abandon_round(room: Room, now: int, why: str) -> Room:
    game = abandon(require_round(room))
    room = replace(clocks.afresh(room), logged=(*room.logged, {"abandoned": True}))
    return matches.end_round(_with_events(room, [{"type": "abandoned", "why": why}]), game, now)


def end_on_time(room: Room, now: int) -> Room:
    game, events = call_time(require_round(room))
    room = replace(room, logged=(*room.logged, {"time_up": True}))
    return matches.end_round(_with_events(room, events), game, now)


def is_finished(room: Room, number: int) -> bool:
    return room.oldest_replay <= number <= room.round - bool(running_game(room))


def record_of(log: Sequence[bytes]) -> dict[str, Any]:
    """A round's record, from the lines that its changes logged."""
    return record_from([*map(msgspec.json.decode, log)])


def record_from(lines: list[Any]) -> dict[str, Any]:
    heading, *moves = lines
    ending = moves.pop() if moves and "seat" not in moves[-1] else {}
    return {
        **heading,
        "format": format_for(opening_record(heading, ending, moves[-1:])),
        **ending,
        "moves": moves,
    }


def opening_record(heading: dict[str, Any], ending: dict[str, bool], moves: list[Move]) -> Record:
    """The server's own lines need no checking."""
    players, head_starts = tuple(heading["players"]), tuple(heading.get("head_starts", ()))
    record = Record(
        RECORD_FORMAT, make_rules(heading["rules"]), heading["seed"], players, heading["first"], moves
    )
    return replace(record, commit=heading["commit"], head_starts=head_starts, **ending)
