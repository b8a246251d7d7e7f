"""When the next round is dealt by itself."""

from app.room.draft import Draft
from app.room.kinds import party_table
from app.room.model.kinds import PartyTable
from app.room.model.phases import Lobby, Wait
from app.room.model.room import Room
from app.room.people.hosts import is_online
from app.room.play.lineup import bench, obstacle
from app.room.play.stalls import CLOCK_ERROR_MS

COUNTDOWN_MS = 6000


def waits_for_host(room: Room) -> bool:
    """Before the first deal the host may be away sending the link, or still choosing the rules."""
    return isinstance(room.phase, Lobby) and room.host.id not in room.phase.wait.ready


def _are_enough_ready(room: Room, wait: Wait) -> bool:
    """Half of those who are here, and would play."""
    online, benched = [member for member in room.members if member.socket], bench(room)
    ready = sum(member.id in wait.ready for member in online)
    unready = sum(
        member.id not in wait.ready
        and not (member.has_stand_in or member.options.sitting_out or member in benched)
        for member in online
    )
    return ready > 0 and ready >= unready and not waits_for_host(room)


def _deal_time(room: Room, wait: Wait, now: int) -> int | None:
    if isinstance(room.kind, PartyTable):
        return party_table.deal_time(room, wait, now)
    if wait.halt or not _are_enough_ready(room, wait) or obstacle(room):
        return None
    is_running = wait.deals_at and wait.deals_at <= now + COUNTDOWN_MS + CLOCK_ERROR_MS
    return wait.deals_at if is_running else now + COUNTDOWN_MS


def follow(draft: Draft) -> None:
    """Starts or stops it, after any change between rounds. A host is hurried only while someone waits."""
    room, wait = draft.room, draft.room.require_no_round()
    deals_at = _deal_time(room, wait, draft.now)
    is_waiting = wait.hurry and is_online(room, wait.hurry.by) and not deals_at
    draft.update_wait(deals_at=deals_at, hurry=wait.hurry if is_waiting else None)


def call_off(draft: Draft) -> None:
    draft.update_wait(ready=(), deals_at=None)
