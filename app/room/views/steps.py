"""A finished round, position by position."""

from typing_extensions import TypedDict

from engine import Event
from engine.core.views import TableView, open_hands, table_view
from engine.records.replays import Step


class OpenStep(TypedDict):
    """One step of a finished round, with all hands open. `by` made the move, if not its player."""

    table: TableView
    hands: list[list[str]]
    events: list[Event]
    by: str | None


def open_step(step: Step, by: str | None) -> OpenStep:
    game = step.game
    return {"table": table_view(game, game.at), "hands": open_hands(game), "events": step.events, "by": by}
