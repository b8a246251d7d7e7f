"""Each weekday's table, from easy to hard. Never change one: it would change every past day."""

from calendar import weekday
from typing import NamedTuple

from engine.choices import Rules
from engine.daily.rivals import Skill
from engine.rules import make_rules

# A catch or a jump-in depends on who is quicker, so the same moves would not give the same round.
_TIMELESS = {"catch_cards": 0, "jump_in": False, "turn_seconds": 0}


class Table(NamedTuple):
    chosen: dict[str, str]
    rivals: int
    skill: Skill
    wins: range  # of the search's tries, how many a deal must let win

    @property
    def rules(self) -> Rules:
        return make_rules({**self.chosen, **_TIMELESS, "seats": self.rivals + 1})


TRIES = 12
_WEEK = (
    Table({"deck": "classic"}, 1, "easy", range(10, 13)),
    Table({"deck": "flip"}, 1, "easy", range(8, 11)),
    Table({"deck": "knockout"}, 2, "easy", range(6, 9)),
    Table({"deck": "classic", "stacking": "matching"}, 2, "normal", range(4, 7)),
    Table({"deck": "flip"}, 2, "normal", range(3, 6)),
    Table({"deck": "knockout"}, 3, "normal", range(2, 4)),
    Table({"deck": "classic"}, 3, "normal", range(1, 3)),
)


def table_of(day: str) -> Table:
    """`day` is a date such as "2026-12-26"."""
    return _WEEK[weekday(*map(int, day.split("-")))]
