"""What the host does to the members."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from app.room.commands.command import Command
from app.room.draft import Draft
from app.room.fields import Level, Word
from app.room.model.members import Bot, Member
from app.room.people import hosts, identity, leaving, privacy, seating, stand_ins, transfers
from app.room.people.permissions import HOSTED, Permission, has_rank, rank_to_remove, require_rank
from app.room.play import clocks
from engine import Refused
from engine.choices import MAX_HEAD_START


class AddBot(Command):
    type: Literal["add_bot"]
    level: Level | None = None
    add_seat: bool | None = None
    permission = Permission("host")

    def apply(self, draft: Draft, actor: Member) -> None:
        seating.add_bot(draft, self.level or "normal", bool(self.add_seat))


class Kick(Command):
    """Removing a person closes the door, unless `keep_out` is false or the host may not lock it."""

    type: Literal["kick"]
    player: Word
    keep_out: bool | None = None
    permission = Permission("host")

    def apply(self, draft: Draft, actor: Member) -> None:
        if (member := draft.room.staying_member(self.player)).id == actor.id:
            raise Refused("own_seat", "To go yourself, leave the room.")
        require_rank(draft.room, actor, rank_to_remove(draft.room, member))
        leaving.remove(draft, member, "removed")
        if self.keep_out is not False and not member.level and has_rank(draft.room, actor, "trusted_host"):
            privacy.set_private(draft, True)
            draft.update_door(locked=True, listed=False)


class Merge(Command):
    """The host's word that a player is the same person as an `earlier` one, who has left."""

    type: Literal["merge"]
    player: Word
    earlier: Word
    permission = Permission("trusted_host")

    def apply(self, draft: Draft, actor: Member) -> None:
        stand_ins.require_person(member := draft.room.staying_member(self.player))
        identity.merge(draft, member, self.earlier)


class MakeHost(Command):
    type: Literal["make_host"]
    player: Word
    permission = Permission("host", kinds=HOSTED)

    def apply(self, draft: Draft, actor: Member) -> None:
        hosts.make_host(draft, draft.room.staying_member(self.player))


class CallStandIn(Command):
    type: Literal["stand_in"]
    player: Word
    permission = Permission("host")

    def apply(self, draft: Draft, actor: Member) -> None:
        stand_ins.step_away(draft, draft.room.staying_member(self.player))


class HandOver(Command):
    type: Literal["hand_over"]
    player: Word
    to: Word
    permission = Permission("trusted_host", kinds=HOSTED)

    def apply(self, draft: Draft, actor: Member) -> None:
        transfers.hand_over(draft, draft.room.member(self.player), draft.room.member(self.to))


class SetPlayer(Command):
    type: Literal["set_player"]
    player: Word
    head_start: Annotated[StrictInt, Field(ge=0, le=MAX_HEAD_START)] | None = None
    relaxed: bool | None = None
    level: Level | None = None
    permission = Permission("host")

    def apply(self, draft: Draft, actor: Member) -> None:
        member = draft.room.staying_member(self.player)
        if self.level:
            if not member.level:
                raise Refused("not_a_bot", "Only a bot has a level.")
            draft.update_member(member, who=Bot(self.level))
        if self.head_start is not None:
            draft.update_options(member, head_start=self.head_start)
        if self.relaxed is not None:
            clocks.set_relaxed(draft, member, self.relaxed)
