"""Who would be dealt in now, and whether enough of them are ready."""

from msgspec.structs import replace

from app.room.state import Player, Room, members, running_game
from engine import Refused
from engine.rules import MIN_SEATS, check_deal

COUNTDOWN_MS = 6000


def has_come(room: Room, player: Player) -> bool:
    """A standing table keeps no seat for anyone who is not there, but for a locked phone in mid-game."""
    if not room.keep or player.presence or player.bot:
        return True
    if player.seat is None:
        return False
    return running_game(room) is not None or not (player.absent or room.match.winners)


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
    if match.winners or rules.scoring != match.scoring:
        return False
    if match.scoring == "survivor":
        return len(survivors(room)) >= MIN_SEATS
    if rules.target_score == match.target:
        return True
    return match.target > 0 and rules.target_score > max(player.score for player in room.players)


def lineup(room: Room) -> list[Player]:
    """In playing order. With too few seats, bots go last, and a new game goes first to those who waited."""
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


def obstacle(room: Room) -> Refused | None:
    """Why there can be no deal now."""
    players = len(lineup(room))
    if players < MIN_SEATS:
        return Refused("too_few_players", "A round needs at least two players. Invite someone, or add a bot.")
    try:
        check_deal(room.rules, players)
    except Refused as refusal:
        return refusal
    return None


def with_countdown(room: Room, now: int) -> Room:
    """Starts or stops it, after any change between rounds. It runs while half of those present are ready."""
    if room.status == "playing":
        return room
    present = [
        one for one in room.players if one.presence and (one.ready or not (one.stand_in or one.sitting_out))
    ]
    ready = sum(player.ready for player in present)
    wanted = ready and 2 * ready >= len(present) and not room.paused and not obstacle(room)
    if bool(wanted) == (room.deals_at is not None):
        return room
    return replace(room, deals_at=now + COUNTDOWN_MS if wanted else None)


def unready(room: Room) -> Room:
    return replace(
        room, deals_at=None, players=tuple(replace(player, ready=False) for player in room.players)
    )
