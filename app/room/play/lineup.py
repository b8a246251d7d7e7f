"""Who would be dealt in now."""

from contextlib import suppress

from app.room.model.members import Absent, Away, Bot, Member
from app.room.model.phases import Lobby
from app.room.model.room import Room
from engine import Refused, Rules
from engine.choices import MIN_SEATS
from engine.rules import check_deal


def has_come(room: Room, member: Member) -> bool:
    """A standing table keeps no seat for anyone who is not there, but for a locked phone in mid-game."""
    if member.socket or isinstance(member.who, Bot):
        return True
    if isinstance(member.where, Absent):
        return False
    return not room.is_standing or _is_in_mid_game(room, member)


def _is_in_mid_game(room: Room, member: Member) -> bool:
    return member.id in room.seats and bool(room.playing or not room.match.terms.winners)


def seats_taken(room: Room) -> int:
    return sum(has_come(room, member) for member in room.staying)


def _willing(room: Room) -> list[Member]:
    """Without those whose socket has never opened, as behind a firewall, if the others can play."""
    members = [one for one in room.staying if has_come(room, one) and not one.options.sitting_out]
    others = [one for one in members if not _never_came(one) or _is_in_mid_game(room, one)]
    if len(others) == len(members):
        return members
    count = min(len(others), room.rules.seats)
    return others if count and most_dealt_in(room.rules, count) == count else members


def _never_came(member: Member) -> bool:
    return isinstance(where := member.where, Away) and where.never_came


def _survivors(room: Room) -> list[Member]:
    return [member for member in _willing(room) if room.match.is_in(member.id)]


def goes_on(room: Room) -> bool:
    """Whether the next deal belongs to the current match. If not, it begins a new one."""
    terms, partners, rules = room.match.terms, room.match.partners, room.rules
    if not terms.rounds:
        return True
    if terms.winners or rules.scoring != terms.scoring or (partners and len(partners) != rules.teams):
        return False
    if rules.teams and room.game and not room.game.rules.teams:
        return False
    if terms.scoring == "survivor":
        return len(_survivors(room)) >= MIN_SEATS
    if rules.target_score == terms.target:
        return True
    return terms.target > 0 and all(room.match.total(one.id) < rules.target_score for one in room.members)


def most_dealt_in(rules: Rules, most: int) -> int:
    """The largest number up to `most` that has enough cards, and equal teams. 0 if there is none."""
    for count in range(most, MIN_SEATS - 1, -1):
        with suppress(Refused):
            check_deal(rules, count)
            return count
    return 0


def queue(room: Room) -> list[Member]:
    """By their claim to a seat in a new game, from who has waited longest to who has played longest."""
    before = () if isinstance(room.phase, Lobby) else room.phase.deal.queue

    def claim(member: Member) -> tuple[bool, int, int]:
        place = before.index(member.id) if member.id in before else len(before)
        came = member.socket.since if room.is_standing and member.socket else 0
        return member.id in room.seats, place, came

    return sorted(room.staying, key=claim)


def _with_a_seat(room: Room) -> list[Member]:
    """With too few seats, a game keeps its players. Otherwise bots go last, after people who are away."""
    if room.match.terms.rounds and room.match.terms.scoring == "survivor" and goes_on(room):
        return _survivors(room)[: room.rules.seats]
    members = _willing(room)
    if len(members) <= room.rules.seats:
        return members
    playing_on = room.seats if room.match.terms.rounds and goes_on(room) else ()
    in_line = sorted(
        (member for member in queue(room) if member in members),
        key=lambda member: (bool(member.level), member.id not in playing_on, not member.socket),
    )
    seated = in_line[: most_dealt_in(room.rules, room.rules.seats) or room.rules.seats]
    return [member for member in members if member in seated]


def bench(room: Room) -> list[Member]:
    """Who wants to play, and has no seat in this game."""
    seated = {member.id for member in _with_a_seat(room)}.union(room.seats if room.playing else ())
    return [one for one in _willing(room) if one.id not in seated and not room.match.has_dropped(one.id)]


def _in_teams(room: Room, members: list[Member]) -> list[Member] | None:
    """Partners stay partners for a whole game, and newcomers fill the gaps. None if that cannot be."""
    partners = room.match.partners
    if not (partners and members and goes_on(room)) or len(members) % len(partners):
        return members
    size = len(members) // len(partners)
    teams = [[member for member in members if member.id in team] for team in partners]
    if any(len(team) > size for team in teams):
        return None
    for newcomer in [member for member in members if not any(member in team for team in teams)]:
        next(team for team in teams if len(team) < size).append(newcomer)
    places = sorted(sorted(map(members.index, team)) for team in teams)
    return [members[place] for lap in zip(*places, strict=True) for place in lap]


def lineup(room: Room) -> list[Member]:
    """In playing order."""
    members = _with_a_seat(room)
    return _in_teams(room, members) or members


def obstacle(room: Room) -> Refused | None:
    """Why there can be no deal now."""
    members = _with_a_seat(room)
    if len(members) < MIN_SEATS:
        return Refused("too_few_players", "A round needs at least two players. Invite someone, or add a bot.")
    try:
        check_deal(room.rules, len(members))
    except Refused as refusal:
        return refusal
    if _in_teams(room, members) is None:
        message = "This game's teams are uneven now. Add players or bots, or start a new game."
        return Refused("bad_deal", message, "partners_apart")
    return None
