"""112 two-sided cards."""

from dataclasses import replace as changed

from msgspec.structs import replace

from engine.cards import FACES, OTHER_SIDE, has_color
from engine.core.penalties import make_draw
from engine.decks.common import PRINTED_RULES, draw, numbers, reverse, skip, skip_all, wild, wild_draw
from engine.kinds import Deck, Kind, Played, Rows, move_on
from engine.state import Event, Game
from engine.steps import next_seat


def turn_over(game: Game, played: Played, events: list[Event]) -> Game:
    side = OTHER_SIDE[game.side]
    top = FACES[side][game.discard[0]]
    game = replace(game, side=side, discard=game.discard[::-1], draw=game.draw[::-1], color=top.color)
    events.append({"type": "flipped", "side": side, "card": top.name})
    return move_on(game, played, events) if top.color else replace(game, phase="color")


def _next_player_if_holding(game: Game, color: str) -> int | None:
    return next_seat(game) if has_color(game.hands[next_seat(game)], game.side, color) else None


def flip(points: int) -> Kind:
    return Kind("flip", 2, points, turn_over, flips=True)


DRAW_COLOR = Kind("drawcolor", 4, 60, make_draw, wild=True, asks_color=True, attacks=True)
_NUMBERS = numbers("123456789", copies=2)

_STANDARD_LIGHT = Rows(
    *_NUMBERS,
    skip(copies=2, points=20),
    reverse(copies=2, points=20),
    draw(2, copies=2, points=20),
    flip(points=20),
    wild(copies=4, points=20),
    wild_draw(4, copies=4, points=20),
)
_STANDARD_DARK = Rows(
    *_NUMBERS,
    skip_all(copies=2, points=30),
    reverse(copies=2, points=30),
    draw(5, copies=2, points=30),
    flip(points=30),
    wild(copies=4, points=40),
    changed(DRAW_COLOR, blocked_by=_next_player_if_holding),
)
_OFFICIAL_LIGHT = Rows(
    *_NUMBERS,
    skip(copies=2, points=20),
    reverse(copies=2, points=20),
    draw(1, copies=2, points=10),
    flip(points=20),
    wild(copies=4, points=40),
    wild_draw(2, copies=4, points=50),
)
_OFFICIAL_DARK = Rows(
    *_NUMBERS,
    skip_all(copies=2, points=30),
    reverse(copies=2, points=20),
    draw(5, copies=2, points=20),
    flip(points=20),
    wild(copies=4, points=40),
    DRAW_COLOR,
)

EDITIONS = {
    "standard": Deck(
        {"light": _STANDARD_LIGHT, "dark": _STANDARD_DARK}, {"opening": "lead", "draw_limit": 3}
    ),
    "official": Deck({"light": _OFFICIAL_LIGHT, "dark": _OFFICIAL_DARK}, PRINTED_RULES),
}
