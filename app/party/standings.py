"""Points, and who stands where."""

from itertools import pairwise
from typing import Literal, NamedTuple

from app.party.state import Guest, Party

TOP_POINTS = 60

Tie = Literal["final", "played", "wins", "leftover", "draw"]


class Merit(NamedTuple):
    """The lowest is best, so what a guest wants more of is negative."""

    final: int
    points: int
    played: int  # someone who has yet to play has no leftover to compare
    wins: int
    leftover: int
    draw: int


class Row(NamedTuple):
    guest: Guest
    place: int
    points: int
    wins: int
    leftover: int
    tie: Tie | None  # what parts this guest from a neighbour with the same points


def points_for(place: int, table_size: int) -> int:
    """The last place at any table is worth nothing, and the first the same."""
    return TOP_POINTS * (table_size - place) // (table_size - 1) if table_size > 1 else TOP_POINTS


def _merit(party: Party, guest: Guest) -> Merit:
    return Merit(
        party.final.index(guest.id) if guest.id in party.final else len(party.final),
        -sum(score.points for score in guest.scores),
        -any(score.place for score in guest.scores),
        -sum(score.place == 1 for score in guest.scores),
        sum(score.leftover for score in guest.scores),
        0 if party.early else guest.lot,
    )


def _tie(better: Merit, worse: Merit, finalists: int) -> Tie | None:
    if better.points != worse.points:
        return None
    if worse.final == finalists and better[1:] < worse[1:]:  # the tie decided who would play the final
        better = better._replace(final=finalists)
    order: tuple[Tie, ...] = ("final", "played", "wins", "leftover")
    return next((rule for rule in order if getattr(better, rule) != getattr(worse, rule)), "draw")


def standings(party: Party) -> list[Row]:
    """Best first. Until there is a result, in the order of arrival. At an early end, equals share."""
    if not any(guest.scores for guest in party.guests):
        return [Row(guest, place, 0, 0, 0, None) for place, guest in enumerate(party.guests, 1)]
    ranked = sorted(((_merit(party, guest), guest) for guest in party.guests), key=lambda one: one[0])
    neighbours = pairwise(merit for merit, _ in ranked)
    ties = [None, *(_tie(better, worse, len(party.final)) for better, worse in neighbours), None]
    rows: list[Row] = []
    for at, (merit, guest) in enumerate(ranked):
        place = rows[-1].place if party.early and at and merit == ranked[at - 1][0] else at + 1
        sides = ties[at : at + 2]
        tie = None if party.early and "draw" in sides else sides[0] or sides[1]
        rows.append(Row(guest, place, -merit.points, -merit.wins, merit.leftover, tie))
    return rows
