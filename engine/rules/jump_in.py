"""The twin of a coloured top card may be played out of turn."""

from engine.cards import Face
from engine.rules.rule import SWITCH, Rule
from engine.state import Game
from engine.steps import top_face


def _twin(game: Game) -> set[Face]:
    top = top_face(game)
    return {top} if top and top.color else set()


RULE = Rule(
    "jump_in", SWITCH, False, "cards", lambda rules: {"out_of_turn": _twin}, example=("green-9", "green-9")
)
