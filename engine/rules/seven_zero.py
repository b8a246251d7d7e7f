"""A 7 swaps hands with another seat. A 0 passes every hand one seat on."""

from collections.abc import Iterator
from dataclasses import replace as changed

from msgspec.structs import replace

from engine.kinds import Kind, Played, Rows, move_on
from engine.rules.rule import SWITCH, Rule
from engine.state import Event, Game
from engine.steps import seat_after, seats_in, swap_hands


def swap_with_target(game: Game, played: Played, events: list[Event]) -> Game:
    assert played.target is not None
    return move_on(swap_hands(game, game.turn, played.target, events), played, events)


def pass_hands(game: Game, played: Played, events: list[Event]) -> Game:
    hands = list(game.hands)
    for seat in seats_in(game):
        hands[seat_after(game, seat)] = game.hands[seat]
    events.append({"type": "rotated", "direction": game.direction})
    return move_on(replace(game, hands=tuple(hands), exposed=()), played, events)


def _kinds(rows: Rows) -> Iterator[Kind]:
    for kind in rows.kinds.values():
        if kind.rank == "7":
            yield changed(kind, effect=swap_with_target, asks_target=True, moves_hands=True)
        if kind.rank == "0":
            yield changed(kind, effect=pass_hands, moves_hands=True)


RULE = Rule(
    "seven_zero", SWITCH, False, "cards", lambda rules: {"kinds": [_kinds]}, example=("blue-7", "yellow-0")
)
