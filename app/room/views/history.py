"""How a room's stored results read: its matches, and the people in them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NotRequired

from msgspec import to_builtins
from msgspec.structs import asdict
from typing_extensions import TypedDict

from app.room.model.members import Avatar, Member
from app.room.model.results import Result, Standing
from app.room.model.room import Room
from app.room.model.story import AwardName
from app.room.model.value import Groups

PAGE_ROUNDS = 100


class StandingView(TypedDict):
    player: str
    place: int
    total: int


class AwardView(TypedDict):
    award: AwardName
    player: str
    value: int
    step: int
    target: NotRequired[str]


class Outcome(TypedDict):
    """What the end of a round shows, and the history too."""

    winners: Sequence[str]
    standings: list[StandingView]
    teams: Groups
    missed: dict[str, int]
    dropped: Sequence[str]
    stood_in: Sequence[str]
    awards: list[AwardView]


class RoundEntry(Outcome):
    number: int
    scores: dict[str, int]
    gains: dict[str, int]
    places: Sequence[str]
    points: int
    at: int
    round: int  # counted within its match
    has_replay: bool


class MatchEntry(TypedDict):
    number: int
    winners: Sequence[str]
    standings: list[StandingView]
    teams: Groups
    scoring: str
    target: int
    rounds: list[RoundEntry]


class Person(TypedDict):
    id: str
    name: str
    avatar: Avatar
    bot: bool
    wins: int
    feats: dict[str, int]


class History(TypedDict):
    matches: list[MatchEntry]
    people: list[Person]
    next: int | None  # the `before` of the next page


def standings_view(standings: Iterable[Standing]) -> list[StandingView]:
    return [{"player": one.player, "place": one.place, "total": one.total} for one in standings]


def outcome_of(result: Result) -> Outcome:
    return {
        "winners": result.winners,
        "standings": standings_view(result.standings),
        "teams": result.teams,
        "missed": result.missed,
        "dropped": result.dropped,
        "stood_in": result.stood_in,
        "awards": to_builtins([*result.awards]),
    }


def page_of(room: Room, before: int | None) -> range:
    """The numbers of the rounds on a page, newest first."""
    newest = room.finished_rounds if before is None else min(room.finished_rounds, before - 1)
    return range(newest, max(room.oldest.result, newest - PAGE_ROUNDS + 1) - 1, -1)


def page_after(room: Room, page: range) -> int | None:
    return page[-1] if page and page[-1] > room.oldest.result else None


def page_view(room: Room, page: range, results: Sequence[Result], unlisted: Iterable[Member] = ()) -> History:
    by_match = groupby(results, lambda result: result.match.number)
    return {
        "matches": [_match_entry(room, [*rounds][::-1]) for _, rounds in by_match],
        "people": people_view((*room.everyone, *unlisted)),
        "next": page_after(room, page),
    }


def _match_entry(room: Room, rounds: Sequence[Result]) -> MatchEntry:
    last = rounds[-1]
    return {
        "number": last.match.number,
        "winners": last.match.winners,
        "standings": standings_view(last.match_standings),
        "teams": last.match_teams or last.teams,
        "scoring": last.match.scoring,
        "target": last.match.target,
        "rounds": [_round_entry(room, result) for result in rounds],
    }


def _round_entry(room: Room, result: Result) -> RoundEntry:
    return {
        **outcome_of(result),
        "number": result.number,
        "scores": result.scores,
        "gains": result.gains,
        "places": result.places,
        "points": result.points,
        "at": result.at,
        "round": result.match.rounds,
        "has_replay": result.number >= room.oldest.replay,
    }


def people_view(members: Iterable[Member]) -> list[Person]:
    """Those who asked to be forgotten are left out, and so are those who left without playing."""
    return [
        {
            "id": member.id,
            "name": member.name,
            "avatar": member.avatar,
            "bot": member.level is not None,
            "wins": member.feats.wins,
            "feats": {feat: count for feat, count in asdict(member.feats).items() if feat != "wins"},
        }
        for member in members
        if member.name and (member.was_dealt_in or not member.has_left)
    ]
