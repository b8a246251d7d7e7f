"""The deal of the day: one person against set bots, with set cards."""

from msgspec.structs import replace

from app.room.draft import Draft
from app.room.model.kinds import Daily
from app.room.model.room import Room, Settings
from app.room.people import seating
from engine import Game
from engine.daily.search import PLAYER, Line, ends_turn
from engine.daily.week import table_of
from engine.rules import changes_in


def set_up(draft: Draft, name: str, key: str, day: str, line: Line, practice: bool = False) -> None:
    """Fills an empty room."""
    table = table_of(day)
    settings = Settings(table.rules, tuple(changes_in(table.rules)))
    draft.update(kind=Daily(day, line.par, line.seed, practice=practice), settings=settings)
    seating.join(draft, name, key)
    for _ in range(table.rivals):
        seating.add_bot(draft, table.skill)


def is_first_try(room: Room) -> bool:
    """Whether the latest round, or the one to come, is the try that counts."""
    return isinstance(room.kind, Daily) and not room.kind.practice and room.round <= 1


def count_turn(draft: Draft, daily: Daily, before: Game, after: Game) -> None:
    """Counts the person's turns in the way that the search does for the par."""
    if before.turn == PLAYER and ends_turn(before, after):
        draft.update(kind=replace(daily, turns=daily.turns + 1))
