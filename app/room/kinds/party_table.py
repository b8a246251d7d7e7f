"""A party's table: its seats are reserved, and it deals one round by itself."""

from msgspec.structs import replace

from app.effects import Erase
from app.room.draft import Draft
from app.room.model.kinds import PartyTable
from app.room.model.members import Away, Bot, CutOff, Member
from app.room.model.phases import Lobby, Paused, Wait
from app.room.model.room import Room
from app.room.people import leaving, stand_ins, transfers
from app.room.play import clocks
from engine.choices import MIN_SEATS

KEPT_SECONDS = 7 * 24 * 3600  # a party and each of its tables, after its last change
PAUSE = Paused(by="organiser")


def table_of(room: Room) -> PartyTable:
    assert isinstance(room.kind, PartyTable)
    return room.kind


def count_arrival(draft: Draft, member: Member) -> None:
    if isinstance(table := draft.room.kind, PartyTable) and not table.closed:
        draft.update(kind=replace(table, awaited=tuple(one for one in table.awaited if one != member.id)))


def deal_time(room: Room, wait: Wait, now: int) -> int | None:
    """As soon as all are connected, and otherwise when their time to come is up."""
    if table_of(room).closed or wait.halt:
        return None
    if all(member.socket for member in room.staying):
        return min(wait.deals_at or now, now)
    return table_of(room).deals_by


def those_who_came(room: Room) -> list[Member]:
    return [member for member in room.staying if member.id not in table_of(room).awaited]


def last_call(draft: Draft) -> bool:
    """Reserves replace those who never came, and whoever is away gets a stand-in. False if too few remain."""
    room, table = draft.room, table_of(draft.room)
    came = those_who_came(room)
    seated = [*came, *table.reserves, *(one for one in room.staying if one not in came)][: room.rules.seats]
    called = [member for member in table.reserves if member in seated]
    draft.update(
        members=(*(member for member in room.members if member in seated), *called),
        kind=replace(table, awaited=(*table.awaited, *(member.id for member in called)), reserves=()),
    )
    for member in called:
        draft.update_person(member, where=Away(draft.now))
    if len(seated) < MIN_SEATS:
        close(draft)
        return False
    for member in seated:
        if not (member.socket or member.has_stand_in):
            stand_ins.call(draft, member)
    return True


def _drop_reserve(draft: Draft, member_id: str) -> None:
    table = table_of(draft.room)
    draft.update(kind=replace(table, reserves=tuple(one for one in table.reserves if one.id != member_id)))


def remove(draft: Draft, member_id: str) -> None:
    """A player or a reserve. Removing them twice is harmless."""
    _drop_reserve(draft, member_id)
    if (member := draft.room.find(member_id)) and not member.has_left:
        leaving.remove(draft, member, "removed")


def forget(draft: Draft, member: Member) -> None:
    """A player, a former one or a reserve. Forgetting them twice is harmless."""
    assert not isinstance(member.who, Bot)
    if member in table_of(draft.room).reserves:
        _drop_reserve(draft, member.id)
        draft.effects.append(Erase())
    elif member.name:
        leaving.forget_by_key(draft, member.who.key)


def identify(draft: Draft, member: Member, name: str, key: str) -> None:
    """Gives a player, a former one or a reserve the name and the token that they have at the party."""
    assert not isinstance(member.who, Bot)
    if member.name is None or (member.name, member.who.key) == (name, key):
        return
    room, table = draft.room, table_of(draft.room)
    changed = replace(member, name=name, who=replace(member.who, key=key))
    members, former, reserves = (
        tuple(changed if one.id == member.id else one for one in listed)
        for listed in (room.members, room.former, table.reserves)
    )
    draft.update(members=members, former=former, kind=replace(table, reserves=reserves))
    if changed not in draft.room.people:
        return
    if name != member.name:
        draft.announce("renamed", member, name)
    if key != member.key:
        transfers.rekey(draft, changed, key)
        draft.announce("moved", changed)


def relax(draft: Draft, member_id: str, relaxed: bool) -> None:
    """A player or a reserve."""
    table, member = table_of(draft.room), draft.room.find(member_id)
    reserves = (
        replace(one, options=replace(one.options, relaxed=relaxed)) if one.id == member_id else one
        for one in table.reserves
    )
    draft.update(kind=replace(table, reserves=tuple(reserves)))
    if member and not table.closed:
        clocks.set_relaxed(draft, member, relaxed)


def pause(draft: Draft) -> None:
    if not clocks.halt_of(draft.room):
        clocks.stop(draft, PAUSE, draft.now)


def resume(draft: Draft, deals_by: int, ends_by: int) -> None:
    """A table that has missed the whole pause, since a node died, only gets its later end."""
    draft.update(kind=(table := replace(table_of(draft.room), ends_by=ends_by)))
    if not clocks.halt_of(draft.room):
        return
    deals_by = table.deals_by if draft.room.playing else deals_by
    draft.update(kind=replace(table, deals_by=deals_by, resumed_at=draft.now))
    clocks.run(draft)
    if not draft.room.first_socket:
        clocks.stop_for_nobody(draft, draft.now)


def gone_since(room: Room) -> dict[str, int]:
    """Who is away from the table, or was when it closed. A node's fault counts only once a stand-in plays."""
    table = table_of(room)
    if table.closed:
        return table.gone
    began = table.deals_by if isinstance(room.phase, Lobby) else room.phase.deal.at

    def since(member: Member) -> int:
        where = None if member.id in table.awaited else member.where
        return max(began, where.since) if isinstance(where, Away | CutOff) else began

    return {
        member.id: since(member)
        for member in room.members
        if not member.socket and (member.has_stand_in or not isinstance(member.where, CutOff))
    }


def close(draft: Draft) -> None:
    """From now on, who comes or goes changes nothing for the party."""
    if isinstance(table := draft.room.kind, PartyTable):
        draft.update(kind=replace(table, closed=True, gone=gone_since(draft.room)))
        draft.update_wait(halt=None)
