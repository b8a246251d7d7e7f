"""Who is in the room."""

from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest
from typing import get_args

from msgspec.structs import replace

from app.room import clocks, devices, evenings, hosts, stand_ins, whereabouts
from app.room.documents import ROOM_FORMAT
from app.room.hosts import heirs as heirs
from app.room.hosts import lend_host as lend_host
from app.room.hosts import make_host as make_host
from app.room.hosts import pass_host as pass_host
from app.room.lineup import seats_taken
from app.room.state import Avatar, Level, Player, Room, announce, everyone, members, update, with_note
from app.room.text import clean_name, distinct_name
from engine import Refused, Rules
from engine.rules import changes_in

BOT_NAMES = ("Pip", "Dot", "Juno", "Kit", "Moss", "Nova", "Otto", "Rue", "Sol", "Tam")
AVATARS: tuple[Avatar, ...] = get_args(Avatar)
MAX_MEMBERS = 40
MAX_FORMER = 20  # besides the players of the match, of whom there may be twice as many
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


def join(room: Room, name: str, key: str, now: int, avatar: Avatar | None = None) -> Room:
    """A key that is here already gets its seat again, and one that has left gets back its name and points."""
    name = clean_name(name)
    if holder_of(room, key):
        return room
    if room.locked:
        raise Refused("room_locked", "The host has locked this room.")
    room, deserted = evenings.as_of(room, now), not any(player.key for player in room.players)
    before = next((one for one in everyone(room) if compare_digest(one.old_key, key)), Player("", ""))
    newcomer = replace(before, name=name, key=key, old_key="", avatar=avatar or before.avatar)
    room = _add(room, whereabouts.expected(newcomer, now))
    return hosts.found(room, player_with_key(room, key)) if deserted else room


def add_bot(room: Room, level: Level) -> Room:
    taken = {player.name for player in room.players}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    return _add(room, Player("", name, bot=level))


def _add(room: Room, player: Player) -> Room:
    require_space(room)
    if not player.id:
        room = replace(room, joins=room.joins + 1)
        player = replace(player, id=f"p{room.joins}", avatar=player.avatar or _free_avatar(room))
    player = replace(player, name=free_name(room, player, player.name))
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


def person_note(player_id: str) -> str:
    """Keeps for the history someone who no longer fits among the room's `former` players."""
    return f"person:{player_id}"


def leaver_note(key: str) -> str:
    """Names whose token this was, so that they can still ask to be forgotten."""
    return f"leaver:{key}"


def retire_leavers(room: Room, everyone: bool = True) -> Room:
    """Takes them off the list or, unless `everyone`, only those who have no seat in the latest round."""
    gone = [player for player in room.players if player.left and (everyone or player.seat is None)]
    if not gone:
        return room
    remembered = [replace(player, seat=None) for player in gone if _is_in_a_result(player)]
    players = tuple(player for player in room.players if player not in gone)
    former = sorted((*room.former, *remembered), key=lambda player: player.standing != "waiting")
    kept = MAX_FORMER + min(2 * MAX_FORMER, sum(player.standing != "waiting" for player in former))
    for player in former[:-kept]:
        if player.name != NO_NAME:
            room = with_note(room, person_note(player.id), replace(player, old_key=""))
    return replace(room, players=players, former=tuple(former[-kept:]))


def _is_in_a_result(player: Player) -> bool:
    is_in_match = player.standing != "waiting"
    if player.name == NO_NAME:
        return is_in_match
    return bool(is_in_match or player.known or player.feats.rounds or player.score or player.seat is not None)


def remove(room: Room, player: Player, why: str) -> Room:
    """The token dies at once. A seat in a round stays, with a stand-in."""
    is_named = player.name != NO_NAME
    if player.key and is_named:
        room = with_note(room, leaver_note(player.key), player.id)
    old_key = player.key if why == "left" and is_named else ""
    room = update(room, player, key="", old_key=old_key, transfer=None, ready=False)
    room = stand_ins.abandon_seat(whereabouts.leave(devices.part(room, player), player), player)
    room = replace(clocks.let_go(room), knocks=tuple(one for one in room.knocks if one.player != player.id))
    return hosts.without_host(announce(retire_leavers(room, everyone=False), why, player), player)
