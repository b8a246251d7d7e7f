"""168 cards with large penalties, where too full a hand is out."""

from dataclasses import replace as changed

from msgspec.structs import replace

from engine.cards import Face
from engine.core.penalties import hit
from engine.decks.common import draw, numbers, reverse, skip, skip_all, turn_round, wild_draw
from engine.kinds import Deck, Kind, Played, Rows, move_on
from engine.state import Event, Game
from engine.steps import begin_turn, next_seat, seats_in, take


def _reverse_and_hit(game: Game, played: Played, events: list[Event]) -> Game:
    game = turn_round(game, events)
    backfires = len(seats_in(game)) == 2 and not played.last
    return hit(game, game.turn if backfires else next_seat(game), played, events)


def _spin(game: Game, played: Played, events: list[Event]) -> Game:
    if not played.ends:
        events.append({"type": "roulette", "seat": next_seat(game)})
    return replace(move_on(game, played, events), phase="color")


def _draw_in_the_open(game: Game, events: list[Event]) -> Game:
    shown: list[str] = []

    def has_the_color(face: Face) -> bool:
        shown.append(face.name)
        return face.color == game.color

    after = take(game, game.turn, 0, "roulette", events, has_the_color)
    next(event for event in events if event["type"] == "drew")["cards"] = shown
    return begin_turn(after, next_seat(after))


_CARDS = Rows(
    *numbers("0123456789", copies=2),
    skip(copies=3, points=20),
    skip_all(copies=2, points=20),
    reverse(copies=3, points=20),
    draw(2, copies=3, points=20),
    draw(4, copies=2, points=20),
    Kind("discardall", copies=3, points=20, sheds=lambda face, other: other.color == face.color),
    changed(wild_draw(4, copies=8, points=50), rank="reversedraw4", effect=_reverse_and_hit, reverses=True),
    wild_draw(6, copies=4, points=50),
    wild_draw(10, copies=4, points=50),
    Kind(
        "roulette", copies=8, points=50, effect=_spin, wild=True, once_named=_draw_in_the_open, attacks=True
    ),
)
_RULES = {"stacking": "all", "draw_limit": 0, "must_play": True, "seven_zero": True, "knockout_at": 25}

EDITIONS = {
    "standard": Deck({"light": _CARDS}, _RULES),
    "official": Deck({"light": _CARDS}, {**_RULES, "target_score": 1000}),
}
