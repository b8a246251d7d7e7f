"""What the host does to the room itself."""

from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field, StrictInt

from app.room.commands.command import Command, Cost
from app.room.draft import Draft
from app.room.fields import Pace
from app.room.kinds import next_evening
from app.room.model.kinds import Casual, StandingTable
from app.room.model.members import Member
from app.room.model.room import Room
from app.room.people import knocks, privacy
from app.room.people.permissions import HOSTED, Permission
from app.room.text import clean_title
from engine import Refused

# The fields of `set_room`. Sending a value that a setting has already needs no permission.
SETTINGS = {
    "pace": Permission("host", kinds=HOSTED),
    "private": Permission("trusted_host", kinds=HOSTED),
    "locked": Permission("trusted_host"),
    "listed": Permission("trusted_host"),
    "title": Permission("trusted_host", kinds=HOSTED),
    "next_evening": Permission("trusted_host", kinds=HOSTED),
    "keep": Permission("own_host"),
}


class Lock(Command):
    type: Literal["lock"]
    locked: bool
    permission = Permission("trusted_host")

    def apply(self, draft: Draft, actor: Member) -> None:
        knocks.set_lock(draft, self.locked)


class SetRoom(Command):
    """A `next_evening` of 0 takes the date away."""

    type: Literal["set_room"]
    title: str | None = None
    keep: bool | None = None
    pace: Pace | None = None
    locked: bool | None = None
    private: bool | None = None
    listed: bool | None = None
    next_evening: Annotated[StrictInt, Field(ge=0, lt=10**13)] | None = None
    permission = Permission("host", kinds=HOSTED)

    def cost(self, room: Room) -> Cost | None:
        return "standing_table" if self.keep and not room.is_standing else None

    def apply(self, draft: Draft, actor: Member) -> None:
        room = draft.room

        def changes(setting: str, wanted: object, current: object) -> bool:
            if wanted is not None and wanted != current:
                SETTINGS[setting].require(room, actor)
            return wanted is not None and wanted != current

        title = None if self.title is None else clean_title(self.title)
        if changes("title", title, room.settings.title):
            draft.update(settings=replace(draft.room.settings, title=title))
        if changes("pace", self.pace, room.settings.pace):
            draft.update(settings=replace(draft.room.settings, pace=self.pace))
        if changes("keep", self.keep, room.is_standing):
            if self.keep and not room.finished_rounds:
                raise Refused("too_early_to_keep", "A room can be kept once a round has been played in it.")
            draft.update(kind=StandingTable() if self.keep else Casual())
            draft.tell({"type": "kept" if self.keep else "unkept"})
        if changes("private", self.private, room.door.private):
            privacy.set_private(draft, bool(self.private))
        if changes("locked", self.locked, room.door.locked):
            knocks.set_lock(draft, bool(self.locked))
        if changes("listed", self.listed, room.door.listed):
            draft.update_door(listed=self.listed)
        if changes("next_evening", self.next_evening, draft.room.next_evening or 0):
            next_evening.plan(draft, self.next_evening or None)


class DeleteRoom(Command):
    type: Literal["delete_room"]
    permission = Permission("own_host", kinds=HOSTED)

    def cost(self, room: Room) -> Cost:
        return "erasure"

    def apply(self, draft: Draft, actor: Member) -> None:
        draft.delete()
