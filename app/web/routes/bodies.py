"""The bodies that the routes take."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StrictInt

from app.party import terms
from app.room.fields import Avatar, NewToken, Secret, Whole, Word, as_typed


class Join(BaseModel):
    name: str
    token: NewToken | None = None


class NewPlayer(Join):
    avatar: Avatar | None = None
    unless_away: bool = Field(False, description="Refuse if someone of this name is away.")


class NewPractice(Join):
    step: Annotated[StrictInt, Field(ge=0, le=10**9)]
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


class KeptSeat(BaseModel):
    code: str
    keep: bool = True
    company: list[NewToken] = Field([], max_length=9, description="The device's other seats in that room.")


def _within(name: str) -> Any:
    allowed = terms.NUMBERS[name]
    return Field(None, ge=allowed["least"], le=allowed["most"])


class NewParty(BaseModel):
    title: str | None = None
    rules: dict[str, Any] | None = None
    table_size: StrictInt | None = _within("table_size")
    heats: StrictInt | None = _within("heats")
    finalists: StrictInt | None = _within("finalists")
    password: str | None = None


class NewGuest(Join):
    beside: Secret | None = Field(None, description="The token of a guest whose device they share.")


class PartyCommand(BaseModel):
    type: Annotated[Literal["start", "next", "remove", "end"], BeforeValidator(as_typed)]
    player: Word | None = None
    heat: Annotated[Whole | None, Field(description="For `next`: end only the break after it.")] = None


class RoleClaim(BaseModel):
    key: Secret
    token: NewToken | None = None
