"""Who is in the room, and who is its host."""

from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest
from typing import get_args

from msgspec.structs import replace

from app.room.documents import ROOM_FORMAT
from app.room.lineup import seats_taken
from app.room.state import Avatar, Level, Player, Room, announce, members, update
from app.room.text import clean_name, distinct_name
from engine import Refused, Rules
from engine.rules import changes_in

BOT_NAMES = ("Pip", "Dot", "Juno", "Kit", "Moss", "Nova", "Otto", "Rue", "Sol", "Tam")
AVATARS: tuple[Avatar, ...] = get_args(Avatar)
MAX_MEMBERS = 40
MAX_FORMER = 20
NO_NAME = "…"


def key_of(secret: str) -> str:
    """What the room keeps in place of a token."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def holder_of(room: Room, key: str) -> Player | None:
    for player in room.players:
        if compare_digest(player.key, key):
            return player
    return None


def player_with_key(room: Room, key: str) -> Player:
    if player := holder_of(room, key):
        return player
    raise Refused("bad_token", "This token belongs to no seat in this room.")


def require_host(room: Room, player: Player) -> None:
    if player.id != room.host:
        raise Refused("not_host", "Only the host can do that.")


def require_space(room: Room) -> None:
    if seats_taken(room) >= room.rules.seats:
        raise Refused("room_full", f"This room is full: it has {room.rules.seats} seats.")
    if len(members(room)) >= MAX_MEMBERS:
        raise Refused("room_full", f"A standing table has space for {MAX_MEMBERS} people.")


def new_room(
    code: str, rules: Rules, name: str, key: str, now: int, chosen: Iterable[str] | None = None
) -> Room:
    names = tuple(changes_in(rules) if chosen is None else chosen)
    return join(Room(ROOM_FORMAT, code, "", rules, chosen=names, made_at=now), name, key, now)


def join(room: Room, name: str, key: str, now: int) -> Room:
    """A key that is here already gets its seat again, and one that has left gets back its name and points."""
    name = clean_name(name)
    if holder_of(room, key):
        return room
    if room.locked:
        raise Refused("room_locked", "The host has locked this room.")
    deserted = not any(player.key for player in room.players)
    before = next((one for one in (*room.players, *room.former) if compare_digest(one.old_key, key)), None)
    room = _add(room, replace(before or Player("", ""), name=name, key=key, old_key="", away_since=now))
    return replace(room, host=player_with_key(room, key).id, rightful_host=None) if deserted else room


def add_bot(room: Room, level: Level) -> Room:
    taken = {player.name for player in room.players}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    return _add(room, Player("", name, bot=level))


def _add(room: Room, player: Player) -> Room:
    require_space(room)
    if not player.id:
        room = replace(room, joins=room.joins + 1)
        player = replace(player, id=f"p{room.joins}", avatar=_free_avatar(room))
    player = replace(player, name=free_name(room, player, player.name), left=False)
    players = {other.id: other for other in room.players} | {player.id: player}
    former = tuple(other for other in room.former if other.id != player.id)
    return announce(replace(room, players=tuple(players.values()), former=former), "joined", player)


def avatar_of(player: Player) -> Avatar:
    return player.avatar or AVATARS[(int(player.id[1:]) - 1) % len(AVATARS)]


def _free_avatar(room: Room) -> Avatar | None:
    """None if the one that the newest id gives is free."""
    taken, usual = {*map(avatar_of, room.players)}, AVATARS[(room.joins - 1) % len(AVATARS)]
    return next((avatar for avatar in AVATARS if avatar not in taken), None) if usual in taken else None


def free_name(room: Room, player: Player, name: str) -> str:
    return distinct_name(name, (other.name for other in members(room) if other.id != player.id))


def rename(room: Room, player: Player, name: str | None, avatar: Avatar | None) -> Room:
    name = player.name if name is None else free_name(room, player, clean_name(name))
    room = update(room, player, name=name, avatar=avatar or player.avatar)
    return room if name == player.name else announce(room, "renamed", player, name)


def without(room: Room, player: Player) -> Room:
    return replace(room, players=tuple(other for other in room.players if other.id != player.id))


def retire_leavers(room: Room, everyone: bool = True) -> Room:
    """Takes them off the list or, unless `everyone`, only those who have no seat in the latest round."""
    gone = [player for player in room.players if player.left and (everyone or player.seat is None)]
    remembered = [
        replace(player, seat=None, away_since=0, stand_in=False, timeouts=0)
        for player in gone
        if (player.feats.rounds or player.seat is not None or player.score) and player.name != NO_NAME
    ]
    players = tuple(player for player in room.players if player not in gone)
    return replace(room, players=players, former=(*room.former, *remembered)[-MAX_FORMER:])


def remove(room: Room, player: Player, why: str) -> Room:
    """The token dies at once. A seat in a round stays, with a stand-in."""
    old_key = player.key if why == "left" and player.name != NO_NAME else ""
    room = update(room, player, key="", old_key=old_key, presence=None, transfer=None, ready=False)
    room = update(room, player, left=True, stand_in=not player.bot, stepped_away=False, cut_off=False)
    room = announce(retire_leavers(room, everyone=False), why, player)
    knocks = tuple(knock for knock in room.knocks if knock.player != player.id)
    rightful = None if room.rightful_host == player.id else room.rightful_host
    room = replace(room, knocks=knocks, rightful_host=rightful, held=False)
    return pass_host(room) if player.id == room.host else room


def heirs(room: Room) -> list[Player]:
    """Longest in the room first. A stranger cannot come to run a standing table by waiting in it."""
    people = [player for player in room.players if player.key and player.id != room.host]
    regulars = [player for player in people if player.known] if room.keep else people
    host_remains = any(player.key and player.id == room.host for player in room.players)
    return sorted(regulars or ([] if host_remains else people), key=lambda player: int(player.id[1:]))


def pass_host(room: Room) -> Room:
    """To an heir who is present, if there is one."""
    if not (people := heirs(room)):
        return replace(room, locked=False)
    return make_host(room, next((player for player in people if player.presence), people[0]))


def make_host(room: Room, heir: Player) -> Room:
    if heir.bot:
        raise Refused("not_a_person", "That is only for people, and not for bots.")
    rightful = None if room.rightful_host == heir.id else room.rightful_host
    return announce(replace(room, host=heir.id, rightful_host=rightful), "host", heir)


def lend_host(room: Room) -> Room:
    """The host is away, and gets the role back on returning."""
    return pass_host(replace(room, rightful_host=room.rightful_host or room.host))
