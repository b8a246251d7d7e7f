"""What anyone with a room's code may know of it."""

from collections.abc import Sequence
from typing import NotRequired

from msgspec.structs import replace
from typing_extensions import TypedDict

from app.room.commands.dispatch import barred
from app.room.kinds.daily import is_first_try
from app.room.model import kinds
from app.room.model.door import Door, Knock
from app.room.model.members import Avatar, Level, Member
from app.room.model.phases import Between, Leftover, Paused, Wait
from app.room.model.results import Result
from app.room.model.room import Pace, Room, Settings, Status
from app.room.model.value import Groups
from app.room.people import devices, hosts, identity, knocks, permissions, seating, stand_ins
from app.room.play import clocks, countdown, lineup
from app.room.scoring.matches import keeps_totals
from app.room.scoring.standings import evening_tally
from app.room.views.history import Outcome, StandingView, outcome_of, standings_view
from engine import Rules


class PlayerView(TypedDict):
    id: str
    name: str
    seat: int | None
    score: int
    connected: bool
    bot: bool
    level: Level | None
    stand_in: bool
    left: bool
    avatar: Avatar
    team: int | None
    wins: int
    ready: bool
    sitting_out: bool
    head_start: int
    relaxed: bool
    absent: bool  # has not come to a standing table
    bench: bool  # waits for a seat in a later game
    dropped: bool  # out of a game of survivors
    vouches: bool
    removable: bool  # by the host
    shares: list[str]  # who else is on their device
    unattended: bool  # the seat can be asked for, or handed over
    poor_line: bool
    forgotten: NotRequired[bool]


class FormerView(TypedDict):
    id: str
    name: str
    avatar: Avatar
    bot: bool
    forgotten: NotRequired[bool]


class MatchView(TypedDict):
    number: int
    winners: Sequence[str]
    standings: list[StandingView]  # once it is won
    teams: Groups


class Terms(TypedDict):
    """Of the match, as last dealt. `round` counts within it."""

    scoring: str
    target: int
    round: int


class NextDeal(TypedDict):
    players: list[str]
    new_match: bool
    keeps_totals: bool
    obstacle: str | None
    at: int | None  # while the countdown runs
    waits_for_host: bool
    hurry_at: int | None  # from when an idle host can be hurried


class RoundResult(Outcome):
    seats: list[str]  # who had each
    at: int
    scoring: str
    gains: list[int]  # by seat, what it added to the totals


class TallyRow(TypedDict):
    player: str
    won: int  # rounds
    total: int


class KnockView(TypedDict):
    number: int
    player: str
    removed: NotRequired[bool]  # their token was


class AskerView(TypedDict):
    number: int
    name: str
    player: NotRequired[str]  # the absent member whom the name matches
    player_name: NotRequired[str]
    removed: NotRequired[bool]  # their token, or that member, was removed


class PartyTable(TypedDict):
    code: str  # the party's
    heat: int
    number: int
    final: bool
    classroom: NotRequired[bool]


class DailyView(TypedDict):
    day: str
    par: int


class RoomView(TypedDict):
    code: str
    status: Status
    host: str
    round: int
    locked: bool
    rules: Rules
    players: list[PlayerView]
    title: str
    keep: bool
    pace: Pace
    paused: str | None
    match: MatchView
    terms: Terms
    result: RoundResult | None  # of the round that is over
    tally: list[TallyRow]  # the evening's, while every round is a game
    next: NextDeal | None  # between rounds
    chosen: Sequence[str]
    knocks: list[KnockView]
    askers: list[AskerView]  # only members are sent any
    listed: bool
    held: bool
    hurried: bool
    private: bool
    watchers: int
    leftover: bool
    next_evening: int | None
    own_host: str  # differs from `host` while the role is only lent
    barred: list[str]  # what such a host, or that of a fixed table, may not do
    host_passes_at: int | None  # while the host is away, or has been hurried
    former: list[FormerView]  # those in `result` who are no longer among the `players`
    party: NotRequired[PartyTable]
    moved_to: NotRequired[str]  # the party to which its people have been taken
    daily: NotRequired[DailyView]
    turns: NotRequired[int]  # with `daily`: how many the person has finished, to set against the par
    first_try: NotRequired[bool]  # with `daily`: the round counts, and has no hints
    practice: NotRequired[bool]


def _next_deal(room: Room, wait: Wait) -> NextDeal:
    refusal = lineup.obstacle(room)
    return {
        "players": [member.id for member in lineup.lineup(room)],
        "new_match": not lineup.goes_on(room),
        "keeps_totals": keeps_totals(room),
        "obstacle": (refusal.why or refusal.code) if refusal else None,
        "at": wait.deals_at,
        "waits_for_host": countdown.waits_for_host(room),
        "hurry_at": hosts.hurry_at(room),
    }


def _result_view(result: Result) -> RoundResult:
    seats, gains, scoring = [*result.gains], [*result.gains.values()], result.match.scoring
    return {**outcome_of(result), "seats": seats, "gains": gains, "scoring": scoring, "at": result.at}


def _match_view(room: Room, result: Result | None) -> MatchView:
    terms = room.match.terms
    won = result if terms.winners else None
    return {
        "number": terms.number,
        "winners": terms.winners,
        "standings": standings_view(won.match_standings) if won else [],
        "teams": won.match_teams if won else room.match.partners,
    }


def _tally_view(room: Room) -> list[TallyRow]:
    match = room.match
    return [
        {"player": one, "won": match.won.get(one, 0), "total": match.total(one)}
        for one in evening_tally(match, (member.id for member in room.members))
    ]


def _former_view(member: Member) -> FormerView:
    view = FormerView(id=member.id, name=member.shown_name, avatar=member.avatar, bot=bool(member.level))
    return view if member.name else {**view, "forgotten": True}


def _player_view(room: Room, member: Member, order: Sequence[str], bench: list[Member]) -> PlayerView:
    """`order` is who plays in the running round, or else in the next."""
    has_team = room.rules.teams and member.id in order
    return {
        **_former_view(member),
        "seat": room.seat_of(member.id),
        "score": room.match.total(member.id),
        "connected": bool(member.socket or member.level),
        "level": member.level,
        "stand_in": member.has_stand_in,
        "left": member.has_left,
        "team": room.rules.book.team_of(order.index(member.id)) if has_team else None,
        "wins": member.feats.wins,
        "ready": bool(room.wait and member.id in room.wait.ready),
        "sitting_out": member.options.sitting_out,
        "head_start": member.options.head_start,
        "relaxed": member.options.relaxed,
        "absent": not lineup.has_come(room, member),
        "bench": member in bench,
        "dropped": room.match.has_dropped(member.id),
        "vouches": permissions.may_vouch(room, member),
        "removable": permissions.is_removable(room, member),
        "shares": devices.sharers(room, member),
        "unattended": stand_ins.is_unattended(member),
        "poor_line": member.line.is_poor,
    }


def _knock_view(room: Room, asked: Knock) -> KnockView:
    view = KnockView(number=asked.number, player=asked.player)
    return {**view, "removed": True} if identity.was_removed(room, asked.key) else view


def _asker_view(room: Room, asked: Knock) -> AskerView:
    view, likely = AskerView(number=asked.number, name=asked.name), knocks.likely_member(room, asked)
    if likely:
        view["player"], view["player_name"] = likely.id, likely.shown_name
    if (likely and likely.was_removed) or identity.was_removed(room, asked.key):
        view["removed"] = True
    return view


def askers_view(room: Room) -> list[AskerView]:
    return [_asker_view(room, asked) for asked in room.door.knocks if asked.name]


def outside_view(room: Room) -> RoomView:
    """What a stranger may know of a private room: that of an empty one with the same rules and lock."""
    empty = seating.empty_room(room.code, Settings(room.rules), 0)
    door = Door(locked=room.door.locked, private=True)
    return {
        **room_view(replace(empty, door=door)),
        "status": room.status,
        "keep": room.is_standing,
        "next": None,
    }


def room_view(room: Room) -> RoomView:
    """With no `askers`, which are for members alone."""
    coming = _next_deal(room, room.wait) if room.wait else None
    result = room.phase.result if isinstance(room.phase, Between) else None
    terms, halt, running = room.match.terms, clocks.halt_of(room), clocks.running(room)
    order, bench = coming["players"] if coming else room.seats, lineup.bench(room)
    view: RoomView = {
        "code": room.code,
        "status": room.status,
        "host": room.host.id,
        "round": room.round,
        "locked": room.door.locked,
        "rules": room.rules,
        "players": [_player_view(room, one, order, bench) for one in room.members],
        "title": room.settings.title,
        "keep": room.is_standing,
        "pace": room.settings.pace,
        "paused": halt.by if isinstance(halt, Paused) else None,
        "match": _match_view(room, result),
        "terms": {"scoring": terms.scoring, "target": terms.target, "round": terms.rounds},
        "result": _result_view(result) if result else None,
        "tally": _tally_view(room),
        "next": coming,
        "chosen": room.settings.chosen,
        "knocks": [_knock_view(room, one) for one in room.door.knocks if one.player],
        "askers": [],
        "listed": room.door.is_listed,
        "held": bool(running and running.held),
        "hurried": bool(room.playing and room.playing.skipped),
        "private": room.door.private,
        "watchers": sum(one.count for one in room.watchers),
        "leftover": isinstance(halt, Leftover),
        "next_evening": room.next_evening,
        "own_host": hosts.own_host(room),
        "barred": barred(room),
        "host_passes_at": hosts.passes_at(room),
        "former": [_former_view(one) for one in room.former if result and one.id in result.scores],
    }
    if room.moved_to:
        view["moved_to"] = room.moved_to
    match room.kind:
        case kinds.PartyTable(party, heat, number, final=final, classroom=classroom):
            view["party"] = {"code": party, "heat": heat, "number": number, "final": final}
            if classroom:
                view["party"]["classroom"] = True
        case kinds.Daily(day, par, turns=turns):
            view["daily"], view["turns"] = {"day": day, "par": par}, turns
            if is_first_try(room):
                view["first_try"] = True
        case kinds.Practice():
            view["practice"] = True
    return view
