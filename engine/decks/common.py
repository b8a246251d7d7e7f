"""The kinds that several decks have."""

from msgspec.structs import replace

from engine.core.penalties import make_draw
from engine.kinds import Kind, Played
from engine.state import Event, Game
from engine.steps import begin_turn, next_seat, seats_in

PRINTED_RULES = {"opening": "action", "challenge": True, "target_score": 500}


def skip_next(game: Game, played: Played, events: list[Event]) -> Game:
    events.append({"type": "skipped", "seat": next_seat(game)})
    return begin_turn(game, next_seat(game, 2))


def skip_everyone(game: Game, played: Played, events: list[Event]) -> Game:
    events.append({"type": "skipped_all", "seat": game.turn})
    return begin_turn(game, game.turn)


def turn_round(game: Game, events: list[Event]) -> Game:
    events.append({"type": "reversed", "direction": -game.direction})
    return replace(game, direction=-game.direction)


def change_direction(game: Game, played: Played, events: list[Event]) -> Game:
    game = turn_round(game, events)
    return begin_turn(game, game.turn if len(seats_in(game)) == 2 else next_seat(game))


def numbers(digits: str, copies: int) -> list[Kind]:
    return [Kind(digit, copies, int(digit)) for digit in digits]


def skip(copies: int, points: int) -> Kind:
    return Kind("skip", copies, points, skip_next, skips=True)


def skip_all(copies: int, points: int) -> Kind:
    return Kind("skipall", copies, points, skip_everyone, again=True)


def reverse(copies: int, points: int) -> Kind:
    return Kind("reverse", copies, points, change_direction, reverses=True)


def draw(size: int, copies: int, points: int) -> Kind:
    return Kind(f"draw{size}", copies, points, make_draw, draws=size, attacks=True)


def wild(copies: int, points: int) -> Kind:
    return Kind("wild", copies, points, wild=True, asks_color=True)


def wild_draw(size: int, copies: int, points: int) -> Kind:
    return Kind(
        f"draw{size}", copies, points, make_draw, wild=True, draws=size, asks_color=True, attacks=True
    )
