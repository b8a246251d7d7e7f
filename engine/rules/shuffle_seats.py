"""The room seats its players in a new order before each deal. Partners stay partners."""

from engine.choices import Rules
from engine.rules.rule import SWITCH, Rule
from engine.shuffle import shuffle


def seat_order(rules: Rules, players: int, seed: str) -> list[int]:
    """Who goes into each seat, by their place in the order before."""
    if not rules.shuffle_seats:
        return [*range(players)]
    # Under a name of its own, so that the order says nothing of the cards.
    drawn = [*map(int, shuffle([*map(str, range(players))], f"{seed}:seats", 0))]
    teams: dict[int, list[int]] = {}
    for seat in drawn:
        teams.setdefault(rules.book.team_of(seat), []).append(seat)
    return [seat for lap in zip(*teams.values(), strict=True) for seat in lap]


RULE = Rule("shuffle_seats", SWITCH, False, "table", changes_play=False)
