"""How the discard pile begins."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.cards import Face
from engine.kinds import Played, move_on
from engine.rules.rule import Rule
from engine.state import Event, Game
from engine.steps import next_seat, top_face


def _turn_up(game: Game, until: Callable[[Face], bool], events: list[Event]) -> tuple[Game, Face]:
    while (top := top_face(game)) is None or not until(top):
        game = replace(game, discard=game.discard + game.draw[-1:], draw=game.draw[:-1])
    events.append({"type": "turned", "card": top.name})
    return replace(game, color=top.color), top


def _on_a_number(game: Game, events: list[Event]) -> Game:
    return _turn_up(game, lambda face: face.is_number, events)[0]


def _with_a_lead(game: Game, events: list[Event]) -> Game:
    return game


def _as_the_dealers_card(game: Game, events: list[Event]) -> Game:
    game, face = _turn_up(game, lambda face: face.color is not None or face.name == "wild", events)
    first, dealer, kind = game.turn, next_seat(game, -1), game.rules.book.deck.kinds[game.side][face]
    game = (move_on if kind.moves_hands else kind.effect)(replace(game, turn=dealer), Played(face), events)
    if game.color is None:
        return replace(game, turn=first, phase="color", turns=0)
    return replace(game, turn=dealer) if kind.reverses else game


_OPENINGS = {"number": _on_a_number, "lead": _with_a_lead, "action": _as_the_dealers_card}

RULE = Rule(
    "opening",
    [*_OPENINGS],
    "number",
    "turn",
    lambda rules: {"opening": _OPENINGS[rules.opening]},
    example=("blue-4",),
)
