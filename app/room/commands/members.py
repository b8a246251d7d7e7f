"""What the host does to the members."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from app.room.commands.command import Command
from app.room.draft import Draft
from app.room.fields import Level, Word
from app.room.model.members import Bot, Member
from app.room.people import hosts, leaving, seating, stand_ins, transfers
from app.room.people.permissions import HOSTED, Permission, rank_to_remove, require_rank
from app.room.play import clocks
from engine import Refused
from engine.choices import MAX_HEAD_START


class AddBot(Command):
    type: Literal["add_bot"]
    level: Level | None = None
    permission = Permission("host")

    def apply(self, draft: Draft, actor: Member) -> None:
        seating.add_bot(draft, self.level or "normal")


class Kick(Command):
    type: Literal["kick"]
    player: Word
    permission = Permission("host")

    def apply(self, draft: Draft, actor: Member) -> None:
        if (member := draft.room.staying_member(self.player)).id == actor.id:
            raise Refused("own_seat", "To go yourself, leave the room.")
        require_rank(draft.room, actor, rank_to_remove(draft.room, member))
        leaving.remove(draft, member, "removed")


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
        if self.relaxed not in (None, member.options.relaxed):
            draft.update_options(member, relaxed=self.relaxed)
            draft.announce("relaxed" if self.relaxed else "unrelaxed", member)
            if (on_turn := draft.room.on_turn) and on_turn.id == member.id:
                clocks.begin_turn(draft)
