"""Who would be dealt in now, and whether enough of them are ready."""

from msgspec.structs import replace

from app.room import reservations
from app.room.clocks import CLOCK_ERROR_MS, standstill
from app.room.state import Player, Room, members, running_game
from app.room.whereabouts import whereabouts
from engine import Refused
from engine.choices import MIN_SEATS
from engine.rules import check_deal

COUNTDOWN_MS = 6000


def has_come(room: Room, player: Player) -> bool:
    """A standing table keeps no seat for anyone who is not there, but for a locked phone in mid-game."""
    where = whereabouts(player)
    if where in ("online", "absent"):
        return where == "online"
    return not room.keep or (player.seat is not None and bool(running_game(room) or not room.match.winners))


def seats_taken(room: Room) -> int:
    return sum(has_come(room, player) for player in members(room))


def willing(room: Room) -> list[Player]:
    return [player for player in members(room) if has_come(room, player) and not player.sitting_out]


def survivors(room: Room) -> list[Player]:
    return [player for player in willing(room) if player.standing == "in"]


def goes_on(room: Room) -> bool:
    """Whether the next deal belongs to the current match. If not, it begins a new one."""
    match, rules = room.match, room.rules
    if not match.rounds:
        return True
    if (
        match.winners
        or rules.scoring != match.scoring
        or (room.partners and len(room.partners) != rules.teams)
    ):
        return False
    if rules.teams and room.game and not room.game.rules.teams:
        return False
    if match.scoring == "survivor":
        return len(survivors(room)) >= MIN_SEATS
    if rules.target_score == match.target:
        return True
    return match.target > 0 and rules.target_score > max(player.score for player in room.players)


def _with_a_seat(room: Room) -> list[Player]:
    """With too few seats, bots go last, and a new game goes first to those who waited."""
    if room.match.rounds and room.match.scoring == "survivor" and goes_on(room):
        return survivors(room)[: room.rules.seats]
    players = willing(room)
    if len(players) <= room.rules.seats:
        return players
    in_mid_game = goes_on(room)

    def claim(player: Player) -> tuple[bool, bool, int]:
        had_a_seat = player.seat is not None
        return bool(player.bot), had_a_seat != in_mid_game, player.presence.since if player.presence else 0

    seated = {player.id for player in sorted(players, key=claim)[: room.rules.seats]}
    return [player for player in players if player.id in seated]


def _in_teams(room: Room, players: list[Player]) -> list[Player] | None:
    """Partners stay partners for a whole game, and newcomers fill the gaps. None if that cannot be."""
    if not (room.partners and players and goes_on(room)) or len(players) % len(room.partners):
        return players
    size = len(players) // len(room.partners)
    teams = [[player for player in players if player.id in team] for team in room.partners]
    if any(len(team) > size for team in teams):
        return None
    for newcomer in [player for player in players if not any(player in team for team in teams)]:
        next(team for team in teams if len(team) < size).append(newcomer)
    places = sorted(sorted(map(players.index, team)) for team in teams)
    return [players[place] for lap in zip(*places, strict=True) for place in lap]


def lineup(room: Room) -> list[Player]:
    """In playing order."""
    players = _with_a_seat(room)
    return _in_teams(room, players) or players


def obstacle(room: Room) -> Refused | None:
    """Why there can be no deal now."""
    players = _with_a_seat(room)
    if len(players) < MIN_SEATS:
        return Refused("too_few_players", "A round needs at least two players. Invite someone, or add a bot.")
    try:
        check_deal(room.rules, len(players))
    except Refused as refusal:
        return refusal
    if _in_teams(room, players) is None:
        message = "This game's teams are uneven now. Add players or bots, or start a new game."
        return Refused("bad_deal", message, "partners_apart")
    return None


def waits_for_host(room: Room) -> bool:
    """Before the first deal the host may be away sending the link, or still choosing the rules."""
    return not room.round and not any(player.ready for player in room.players if player.id == room.host)


def with_countdown(room: Room, now: int) -> Room:
    """Starts or stops it, after any change between rounds. It runs while half of those present are ready."""
    if room.status == "playing":
        return room
    if room.reservation:
        return reservations.with_deal_time(room, now)
    present = [
        one for one in room.players if one.presence and (one.ready or not (one.stand_in or one.sitting_out))
    ]
    ready = sum(player.ready for player in present)
    enough = ready and 2 * ready >= len(present) and not waits_for_host(room)
    if not enough or standstill(room) in ("paused", "leftover") or obstacle(room):
        return room if room.deals_at is None else replace(room, deals_at=None)
    is_running = room.deals_at and room.deals_at <= now + COUNTDOWN_MS + CLOCK_ERROR_MS
    return room if is_running else replace(room, deals_at=now + COUNTDOWN_MS)


def unready(room: Room) -> Room:
    return replace(
        room, deals_at=None, players=tuple(replace(player, ready=False) for player in room.players)
    )
