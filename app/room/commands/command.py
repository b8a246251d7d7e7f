"""A command is one class: its fields, who may give it and when, what it costs, and what it does.

Declaring it in one of the modules that dispatch.py imports is all that it takes. The frames' schema, the
limits and each viewer's `may` follow from the class.
"""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal

from pydantic import BaseModel

from app.room.draft import Draft
from app.room.fields import Whole
from app.room.model.members import Member
from app.room.model.room import Room
from app.room.people.permissions import Permission

# Which limit of the server it counts against, besides that on frames.
Cost = Literal["talk", "deal", "erasure", "standing_table"]


class Command(BaseModel, ABC):
    id: Whole

    permission: ClassVar[Permission] = Permission()
    shows_attention: ClassVar[bool] = True  # so it ends the sender's stand-in, and a hurry of the host
    leaves: ClassVar[bool] = False
    is_move: ClassVar[bool] = False

    @abstractmethod
    def apply(self, draft: Draft, actor: Member) -> None: ...

    @classmethod
    def permission_in(cls, room: Room) -> Permission:
        return cls.permission

    @classmethod
    def is_offered(cls, room: Room, actor: Member) -> bool:
        """To someone who has the permission. False where `apply` would refuse them whatever they send."""
        return True

    def cost(self, room: Room) -> Cost | None:
        return None
