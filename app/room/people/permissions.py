"""Who may do something, when, and in which kinds of room."""

from typing import Literal, NamedTuple

from app.room.model.kinds import Casual, Daily, Kind, PartyTable, Practice, StandingTable
from app.room.model.members import Member
from app.room.model.room import Room
from app.room.people.hosts import is_online
from engine import Refused

# Each may do all that the ones before it may. The last three differ only while the role is lent, at a
# standing table or by an idle host: a stranger can then run the evening, and a regular also the door.
Rank = Literal["anyone", "host", "trusted_host", "own_host"]
_RANKS: tuple[Rank, ...] = ("anyone", "host", "trusted_host", "own_host")

Kinds = tuple[type[Kind], ...]
ORDINARY: Kinds = (Casual, StandingTable)
WITH_DEALS: Kinds = (*ORDINARY, Daily)  # where the players say when a round begins
HOSTED: Kinds = (*WITH_DEALS, Practice)
# Only for that with which nobody could hold up a party, or change what a fixed table plays.
EVERY_KIND: Kinds = (*HOSTED, PartyTable)


class Situation(NamedTuple):
    """All that a permission depends on."""

    kind: type[Kind]
    rank: Rank
    in_round: bool
    is_classroom: bool


class Permission(NamedTuple):
    rank: Rank = "anyone"
    when: Literal["always", "in_round", "between_rounds"] = "always"
    kinds: Kinds = ORDINARY
    in_classroom: bool = True

    def allows(self, situation: Situation) -> bool:
        kind, rank, in_round, is_classroom = situation
        if is_classroom and not self.in_classroom:
            return False
        is_time = self.when != ("between_rounds" if in_round else "in_round")
        return is_time and kind in self.kinds and _RANKS.index(rank) >= _RANKS.index(self.rank)

    def require(self, room: Room, member: Member) -> None:
        self.require_kind(room)
        require_rank(room, member, self.rank)
        if self.when == "in_round":
            room.require_round()
        elif self.when == "between_rounds":
            room.require_no_round()

    def require_kind(self, room: Room) -> None:
        if _is_classroom(room) and not self.in_classroom:
            raise Refused("party_table", "A classroom has no chat and no reactions.")
        if isinstance(room.kind, self.kinds):
            return
        if isinstance(room.kind, PartyTable):
            raise Refused("party_table", "That cannot be done at a party's table, which runs by itself.")
        raise Refused("fixed_table", "This room's players, rules and cards are fixed.")


def _is_classroom(room: Room) -> bool:
    return isinstance(room.kind, PartyTable) and room.kind.classroom


def _rank_of(room: Room, member: Member) -> Rank:
    if member.id != room.host.id:
        return "anyone"
    if not (room.host.lent_by and (room.is_standing or is_online(room, room.host.lent_by))):
        return "own_host"
    return "trusted_host" if member.is_known else "host"


def situation_of(room: Room, member: Member) -> Situation:
    return Situation(type(room.kind), _rank_of(room, member), room.playing is not None, _is_classroom(room))


def has_rank(room: Room, member: Member, rank: Rank) -> bool:
    return rank == "anyone" or _RANKS.index(_rank_of(room, member)) >= _RANKS.index(rank)


def require_rank(room: Room, member: Member, rank: Rank) -> None:
    if has_rank(room, member, rank):
        return
    if member.id != room.host.id:
        raise Refused("not_host", "Only the host can do that.")
    raise Refused("only_standing_in", "That has to wait for the room's own host, who is away.")


def rank_to_remove(room: Room, member: Member) -> Rank:
    if member.id == room.host.lent_by:
        return "own_host"
    return "trusted_host" if member.is_known else "host"


def is_removable(room: Room, member: Member) -> bool:
    """Whether the host's rank is enough to remove them."""
    if member.has_left or member.id == room.host.id:
        return False
    return not room.host.lent_by or has_rank(room, room.member(room.host.id), rank_to_remove(room, member))


def may_vouch(room: Room, member: Member) -> bool:
    """Else a stranger could join, and then confirm their own claim to anyone's seat."""
    return member.is_known or has_rank(room, member, "trusted_host")


def cannot_vouch() -> Refused:
    return Refused("cannot_vouch", "Only the host, or someone who has played here, can answer that.")


def may_let_in(room: Room, member: Member) -> bool:
    """The host does. Those who have played here do it for one who is away, or who may not unlock."""
    rank: Rank = "trusted_host" if room.door.locked else "host"
    host = room.find(room.host.id)
    is_host_there = host and host.socket and host.plays_in_person and has_rank(room, host, rank)
    return has_rank(room, member, rank) or (member.is_known and not is_host_there)
