"""What a round adds to the totals, and who then has won the game."""

from collections.abc import Mapping
from typing import TypeVar

from engine.core.endings import leftovers
from engine.rules.rule import Rule
from engine.state import Game

Who = TypeVar("Who")


def winning_seats(game: Game) -> list[int]:
    if game.winner is None:
        return []
    team_of = game.rules.book.team_of
    return [seat for seat in range(len(game.hands)) if team_of(seat) == team_of(game.winner)]


def gains(game: Game) -> list[int]:
    """By seat, for a round that is over."""
    seats, winners, scoring = range(len(game.hands)), winning_seats(game), game.rules.scoring
    if scoring == "lowest" and winners:
        left, team_of = leftovers(game), game.rules.book.team_of
        return [
            0 if seat in winners else sum(left[mate] for mate in seats if team_of(mate) == team_of(seat))
            for seat in seats
        ]
    prize = {"winner": game.points, "wins": 1}.get(scoring, 0)
    return [prize if seat in winners else 0 for seat in seats]


def drops_out(game: Game) -> int | None:
    """The seat that sits out the rest of the game."""
    return game.places[-1] if game.places and game.rules.scoring == "survivor" else None


def leaders(scoring: str, totals: Mapping[Who, int]) -> list[Who]:
    best = (min if scoring == "lowest" else max)(totals.values())
    return [who for who, total in totals.items() if total == best]


RULE = Rule(
    "scoring",
    ("winner", "lowest", "wins", "survivor"),
    "winner",
    "game",
    implies={"wins": {"target_score": 3}},
    changes_play=False,
)
