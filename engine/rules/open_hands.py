"""Players see their partners' cards, or everyone's."""

from engine.rules.rule import Rule
from engine.state import Game


def _partners(game: Game, viewer: int | None, seat: int) -> bool:
    return viewer is not None and game.rules.book.team_of(viewer) == game.rules.book.team_of(seat)


def _everyone(game: Game, viewer: int | None, seat: int) -> bool:
    return True


RULE = Rule(
    "open_hands",
    ("off", "partners", "all"),
    "off",
    "table",
    lambda rules: {"sees": _partners if rules.open_hands == "partners" else _everyone},
    changes_play=False,
)
