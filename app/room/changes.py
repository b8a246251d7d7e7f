"""The one way in which a room changes."""

from collections.abc import Callable

from msgspec.structs import replace

from app.effects import Change
from app.room.draft import Draft
from app.room.model.phases import Playing
from app.room.model.room import Room
from app.room.play import clocks, countdown

Edit = Callable[[Draft], object]


def decide(room: Room, edit: Edit, now: int, new_seed: Callable[[], str]) -> Change[Room] | None:
    """The next version of the room, or None if nothing changes. It raises `Refused` if `edit` does."""
    draft = Draft(room, now, new_seed)
    edit(draft)
    if not isinstance(draft.room.phase, Playing):
        countdown.follow(draft)
    elif draft.room.members is not room.members and not draft.room.first_socket:
        clocks.stop_for_nobody(draft, now)
    if not (draft.events or draft.effects) and draft.room == room:
        return None
    return Change(replace(draft.room, version=room.version + 1), draft.events, draft.effects)
