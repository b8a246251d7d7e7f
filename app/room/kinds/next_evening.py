"""A standing table's next evening, and which entry in people's calendars it is."""

from app.room.draft import Draft
from app.room.model.kinds import CalendarEntry, StandingTable
from app.room.model.room import Room
from app.room.scoring.feats import EVENING_GAP_MS
from engine import Refused


def _latest_entry(table: StandingTable) -> CalendarEntry | None:
    """Older releases stored none, and gave out the evening's time as its id."""
    if table.next_evening and not table.entry:
        return CalendarEntry(table.next_evening, table.next_evening)
    return table.entry


def entry_of(room: Room) -> CalendarEntry | None:
    return _latest_entry(room.kind) if isinstance(room.kind, StandingTable) and room.next_evening else None


def _is_moved(entry: CalendarEntry, begins: int, now: int) -> bool:
    """Once an evening has begun, only a time in the same night is still that evening."""
    return now < entry.begins or abs(begins - entry.begins) < EVENING_GAP_MS


def plan(draft: Draft, begins: int | None) -> None:
    if not isinstance(table := draft.room.kind, StandingTable):
        raise Refused("not_kept", "Only a kept room can have a next evening.")
    entry = _latest_entry(table)
    if begins and entry and _is_moved(entry, begins, draft.now):
        entry = CalendarEntry(entry.id, begins, entry.revision + 1)
    elif begins:
        entry = CalendarEntry(draft.now, begins)
    draft.update(kind=StandingTable(begins, entry))
