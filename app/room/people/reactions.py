"""Faces that are made and things that are thrown. A bot answers now and then, and never starts it."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from app.room.draft import Draft, RoomEvent
from app.room.model.members import Member
from app.room.model.story import Blow

Reaction = Literal["smile", "laugh", "wow", "sad", "angry", "love", "tomato", "snowball", "flower"]

KIND: Sequence[Reaction] = ("smile", "love", "flower")
CROSS: Sequence[Reaction] = ("tomato", "snowball", "angry", "sad")
ANSWERS_A_THROW, ANSWERS_A_HIT = 0.6, 0.3


def _tell(draft: Draft, member: Member, reaction: Reaction, target: Member | None) -> None:
    event: RoomEvent = {"type": "react", "player": member.id, "name": member.shown_name, "text": reaction}
    draft.tell({**event, "to": target.id} if target else event)


def _answer(draft: Draft, bot: Member, person: Member, chance: float, is_kind: bool) -> None:
    """The dice owe nothing to the cards. A relaxed player gets only kind answers."""
    dice = Random(f"{draft.room.code}:{draft.room.version}")
    if bot.level and not bot.has_left and person.plays_in_person and dice.random() < chance:
        _tell(draft, bot, dice.choice(KIND if is_kind or person.options.relaxed else CROSS), person)


def react(draft: Draft, member: Member, reaction: Reaction, to: str | None) -> None:
    target = None if to is None else draft.room.member(to)
    _tell(draft, member, reaction, target)
    if target:
        _answer(draft, target, member, ANSWERS_A_THROW, reaction in KIND)


def after_hit(draft: Draft, hit: Blow) -> None:
    target, by = draft.room.find(hit.target), draft.room.find(hit.by)
    if target and target.level and by:
        _answer(draft, target, by, ANSWERS_A_HIT, is_kind=False)
