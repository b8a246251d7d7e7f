"""The bodies that the routes take."""

from typing import Annotated

from pydantic import BaseModel, Field, StrictInt

from app.room.fields import Avatar, NewToken, Secret, Word
from engine import Refused


class Join(BaseModel):
    name: str
    token: NewToken | None = None


class NewPlayer(Join):
    avatar: Avatar | None = None
    unless_away: bool = Field(False, description="Refuse if someone of this name is away.")


class NewPractice(Join):
    step: Annotated[StrictInt, Field(ge=0, le=10**9)]
    password: str | None = None


class TakeOver(Join):
    position: Secret = Field(description="What follows `#try=` in the link to a turning point.")
    password: str | None = None


class NewTransfer(BaseModel):
    player: Word | None = None


class Claim(BaseModel):
    key: Secret
    token: NewToken | None = None
    name: str = "Guest"  # for a seat whose player has left


class NewKnock(BaseModel):
    player: Word | None = Field(None, description="Whose seat is asked for. A newcomer gives a `name`.")
    name: str | None = None
    token: NewToken

    def require_one_wish(self) -> None:
        if (self.player is None) == (self.name is None):
            raise Refused("bad_request", 'Give either "name", to come in, or "player", to say who you are.')


class KeptSeat(BaseModel):
    code: str
    keep: bool = True
    company: list[NewToken] = Field([], max_length=9, description="The device's other seats in that room.")
