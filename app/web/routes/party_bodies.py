"""The bodies that a party's routes take."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, StrictInt

from app.party.state import MAX_GUESTS, MINUTES, NUMBERS, Range
from app.room.fields import NewToken, Secret, Whole, Word, as_typed
from engine import Refused

_Value = TypeVar("_Value")


def _within(allowed: Range) -> Any:
    return Field(None, ge=allowed["least"], le=allowed["most"])


class NewParty(BaseModel):
    title: str | None = None
    rules: dict[str, Any] | None = None
    table_size: StrictInt | None = _within(NUMBERS["table_size"])
    heats: StrictInt | None = _within(NUMBERS["heats"])
    finalists: StrictInt | None = _within(NUMBERS["finalists"])
    minutes: StrictInt | None = _within(MINUTES)
    classroom: bool | None = None
    language: str | None = Field(None, description="Of a classroom's names. The default is the caller's.")
    password: str | None = None


class NewGuest(BaseModel):
    name: str
    token: NewToken | None = None
    beside: Secret | None = Field(None, description="The token of a guest whose device they share.")
    unless_away: bool = Field(False, description="Refuse if a guest of this name is away.")


class PartyCommand(BaseModel):
    type: Annotated[
        Literal[
            "start",
            "next",
            "pause",
            "resume",
            "final",
            "end",
            "again",
            "delete",
            "set_party",
            "lock",
            "vouch",
            "remove",
            "rename",
            "set_player",
        ],
        BeforeValidator(as_typed),
    ]
    player: Word | None = None
    heat: Annotated[Whole | None, Field(description="For `next`: end only the break after it.")] = None
    locked: bool | None = None
    keep_out: bool | None = Field(
        None, description="For `remove`: lock too. True unless people still gather."
    )
    name: str | None = None
    knock: Whole | None = None
    knocks: list[Whole] | None = Field(
        None, max_length=MAX_GUESTS, description="For `vouch`, in place of `knock`: a yes to many at once."
    )
    allow: bool | None = None
    minutes: StrictInt | None = _within(MINUTES)
    relaxed: bool | None = None

    def needs(self, field: str, value: _Value | None) -> _Value:
        if value is None:
            raise Refused("bad_request", f'The command "{self.type}" needs the field "{field}".')
        return value


class RoleClaim(BaseModel):
    key: Secret
    token: NewToken | None = None
