"""What anyone may say, or do with their own seat."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from app.room.commands.command import Command, Cost
from app.room.draft import Draft
from app.room.fields import Avatar, NewToken, Secret, Whole, Word, as_typed
from app.room.model.kinds import PartyTable
from app.room.model.members import Member
from app.room.model.room import Room
from app.room.people import chat, devices, identity, knocks, leaving, reactions, seating, stand_ins
from app.room.people.permissions import (
    EVERY_KIND,
    HOSTED,
    ORDINARY,
    Permission,
    cannot_vouch,
    may_let_in,
    may_vouch,
)
from app.room.people.tokens import key_of
from app.room.text import clean_name
from engine import Refused

Reaction = Annotated[reactions.Reaction, BeforeValidator(as_typed)]


class Talk(Command):
    permission = Permission(kinds=EVERY_KIND, in_classroom=False)

    def cost(self, room: Room) -> Cost:
        return "talk"


class Chat(Talk):
    type: Literal["chat"]
    text: str

    def apply(self, draft: Draft, actor: Member) -> None:
        chat.say(draft, actor, self.text)


class React(Talk):
    type: Literal["react"]
    reaction: Reaction
    to: Word | None = None

    def apply(self, draft: Draft, actor: Member) -> None:
        reactions.react(draft, actor, self.reaction, self.to)


class AskRelaxed(Talk):
    type: Literal["ask_relaxed"]
    permission = Permission(kinds=EVERY_KIND)

    def apply(self, draft: Draft, actor: Member) -> None:
        draft.announce("asked_relaxed", actor)


class Rename(Command):
    type: Literal["rename"]
    name: str | None = None
    avatar: Avatar | None = None
    permission = Permission(kinds=HOSTED)

    def apply(self, draft: Draft, actor: Member) -> None:
        name = (
            actor.name
            if self.name is None
            else seating.free_name(draft.room, actor.id, clean_name(self.name))
        )
        draft.update_member(actor, name=name, avatar=self.avatar or actor.avatar)
        if name != actor.name:
            draft.announce("renamed", actor, name)


class SitOut(Command):
    type: Literal["sit_out"]
    sitting_out: bool

    def apply(self, draft: Draft, actor: Member) -> None:
        if self.sitting_out != actor.options.sitting_out:
            draft.update_options(actor, sitting_out=self.sitting_out)
            draft.set_ready(actor, False)
            draft.announce("sits_out" if self.sitting_out else "sits_in", actor)


class StepAway(Command):
    type: Literal["step_away"]
    permission = Permission(kinds=(*ORDINARY, PartyTable))
    shows_attention = False

    def apply(self, draft: Draft, actor: Member) -> None:
        stand_ins.step_away(draft, actor)


class Back(Command):
    type: Literal["back"]
    permission = Permission(kinds=EVERY_KIND)

    def apply(self, draft: Draft, actor: Member) -> None:
        """It only shows that its sender is here."""


class ShareDevice(Command):
    type: Literal["share_device"]
    device: NewToken
    permission = Permission(kinds=EVERY_KIND)
    shows_attention = False

    def apply(self, draft: Draft, actor: Member) -> None:
        draft.update_person(actor, device=devices.device_of(self.device))


class Vouch(Command):
    """With a `player`, someone who asked by name gets that member's seat back."""

    type: Literal["vouch"]
    knock: Whole
    allow: bool
    player: Word | None = None
    permission = Permission(kinds=HOSTED)

    @classmethod
    def is_offered(cls, room: Room, actor: Member) -> bool:
        return may_vouch(room, actor) or may_let_in(room, actor)

    def apply(self, draft: Draft, actor: Member) -> None:
        if not self.is_offered(draft.room, actor):
            raise cannot_vouch()
        knocks.answer(draft, actor, self.knock, self.allow, self.player)


class WasHere(Command):
    """Shows the token of an earlier seat. People share browsers, so the names must match too."""

    type: Literal["was_here"]
    token: Secret
    shows_attention = False

    def apply(self, draft: Draft, actor: Member) -> None:
        earlier = identity.leaver_with_key(draft.room, key_of(self.token))
        if not (
            earlier and earlier.was_removed and earlier.shown_name.casefold() == actor.shown_name.casefold()
        ):
            raise Refused("no_such_player", "Nobody of your name was removed with that token.")
        identity.merge(draft, actor, earlier.id)


class Leave(Command):
    type: Literal["leave"]
    permission = Permission(kinds=EVERY_KIND)
    leaves = True

    def apply(self, draft: Draft, actor: Member) -> None:
        leaving.remove(draft, actor, "left")


class Forget(Command):
    type: Literal["forget"]
    permission = Permission(kinds=EVERY_KIND)
    leaves = True

    def cost(self, room: Room) -> Cost:
        return "erasure"

    def apply(self, draft: Draft, actor: Member) -> None:
        leaving.forget_by_key(draft, actor.key)
