"""Releases 1.0 and 1.1 stored results with no standings. These follow from the match's earlier rounds."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from app.room.model.results import Result
from app.room.model.value import Groups
from app.room.scoring.standings import teams_of, with_partners, with_standings
from app.room.stored.older.format_2 import OldRoom
from engine import Game
from engine.rules.scoring import gains, winning_seats


def completed(results: Sequence[Result]) -> list[Result]:
    """Oldest first, as they are given."""
    by_match = groupby(results, lambda result: result.match.number)
    return [result for _, rounds in by_match for result in _completed_match(rounds)]


def _completed_match(results: Iterable[Result]) -> Iterable[Result]:
    totals: dict[str, int] = {}
    partners: Groups = ()
    dropped: Groups = ()
    for result in results:
        seated = [*(result.gains or result.scores)]  # format 1 kept only the totals
        known = (*totals, *seated, *result.match.winners)
        totals = {player: result.scores.get(player, totals.get(player, 0)) for player in known}
        is_old = bool(result.winners) and not result.standings
        result = _with_teams(result, seated) if is_old else result
        partners = with_partners(partners, result.teams) if result.teams else partners
        if result.dropped:
            dropped += (result.dropped[:-1], result.dropped[-1:])
        yield with_standings(result, totals, partners, dropped) if is_old else result


def _with_teams(result: Result, seated: Sequence[str]) -> Result:
    """A round's winners are one whole team, which shows how many there were."""
    teams = len(seated) // len(result.winners) if len(result.winners) > 1 else 0
    places = result.places or result.winners
    dropped = places[-1:] if result.match.scoring == "survivor" else ()
    return replace(result, teams=teams_of(seated, teams), places=places, dropped=dropped)


def with_result_on_the_table(results: Sequence[Result], room: OldRoom, game: Game) -> list[Result]:
    """For a room between rounds. Format 1 stored no result, but the finished game still shows it."""
    if results and results[-1].number == room.round and results[-1].gains:
        return [*results]
    seats = room.seats
    latest = Result(
        room.round,
        room.match,
        scores={player.id: player.score for player in room.players},
        gains=dict(zip(seats, gains(game), strict=True)),
        places=tuple(seats[seat] for seat in game.places or ()),
        winners=tuple(seats[seat] for seat in winning_seats(game)),
        points=game.points,
    )
    return [*(result for result in results if result.number < room.round), latest]
