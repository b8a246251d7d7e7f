"""Seats take turns being in each team, and a team wins together."""

from engine.choices import Rules
from engine.refusal import Refused
from engine.rules.rule import Clash, Rule

_SOME = (2, 3, 4, 5)


def _refuses_deal(rules: Rules, players: int) -> Refused | None:
    if not rules.teams or (players % rules.teams == 0 and players >= 2 * rules.teams):
        return None
    message = f"{players} players cannot form {rules.teams} equal teams of two or more."
    return Refused("bad_deal", message, "uneven_teams")


RULE = Rule(
    "teams",
    (0, *_SOME),
    0,
    "table",
    lambda rules: {"teams": rules.teams},
    clashes=[
        Clash(
            "teams_with_play_on",
            {"play_on": [True], "teams": _SOME},
            "There is no play_on with teams: a team has won once one of it is out.",
        ),
        Clash(
            "teams_with_survivor",
            {"scoring": ["survivor"], "teams": _SOME},
            "There is no survivor scoring with teams: it would make the teams uneven.",
        ),
    ],
    refuses_deal=_refuses_deal,
)
