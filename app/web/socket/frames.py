"""Every frame that a client may send, and how it is read. /api/schema.json is made from these."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    StrictInt,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import from_json

from app.room.fields import Avatar, Level, NewToken, Pace, Secret, Whole, Word, as_typed, what_is_wrong
from engine import Refused
from engine.choices import MAX_HEAD_START

T = TypeVar("T")

MAX_FRAME_BYTES = 4096


Reaction = Annotated[Literal["smile", "laugh", "wow", "sad", "angry", "love"], BeforeValidator(as_typed)]


class Hello(BaseModel):
    """The first frame. With no token, the socket is a spectator's."""

    type: Literal["hello"]
    token: Secret | None = None
    lean: bool | None = None
    screen: Secret | None = None  # a member's pass, with which a spectator may watch a private room


class Ping(BaseModel):
    """Answered with a pong, for clients that cannot see WebSocket pings."""

    type: Literal["ping"]


class Command(BaseModel):
    id: Whole


class Play(Command):
    type: Literal["play"]
    card: Word
    color: Word | None = None
    target: Whole | None = None
    uno: bool | None = None
    more: bool | None = None


class NameColor(Command):
    type: Literal["color"]
    color: Word


class Catch(Command):
    type: Literal["catch"]
    target: Whole


class Plain(Command):
    type: Literal[
        "draw",
        "pass",
        "uno",
        "challenge",
        "start",
        "leave",
        "back",
        "pause",
        "resume",
        "step_away",
        "end_round",
        "new_match",
        "stop_countdown",
        "skip_round",
        "forget",
        "delete_room",
        "hurry",
        "carry_on",
        "ask_relaxed",
    ]


class SetRules(Command):
    type: Literal["rules"]
    rules: dict[str, Any]


class AddBot(Command):
    type: Literal["add_bot"]
    level: Level | None = None


class Kick(Command):
    type: Literal["kick", "make_host", "stand_in"]
    player: Word


class Lock(Command):
    type: Literal["lock"]
    locked: bool


class HandOver(Command):
    type: Literal["hand_over"]
    player: Word
    to: Word


class Chat(Command):
    type: Literal["chat"]
    text: str


class React(Command):
    type: Literal["react"]
    reaction: Reaction


class Rename(Command):
    type: Literal["rename"]
    name: str | None = None
    avatar: Avatar | None = None


class Ready(Command):
    type: Literal["ready"]
    ready: bool


class SitOut(Command):
    type: Literal["sit_out"]
    sitting_out: bool


class ShareDevice(Command):
    type: Literal["share_device"]
    device: NewToken


class Hold(Command):
    type: Literal["hold"]
    held: bool


class Vouch(Command):
    type: Literal["vouch"]
    knock: Whole
    allow: bool


class SeatOrder(Command):
    type: Literal["seat_order"]
    players: list[Word]


class SetPlayer(Command):
    type: Literal["set_player"]
    player: Word
    head_start: Annotated[StrictInt, Field(ge=0, le=MAX_HEAD_START)] | None = None
    relaxed: bool | None = None
    level: Level | None = None


class SetRoom(Command):
    type: Literal["set_room"]
    title: str | None = None
    keep: bool | None = None
    pace: Pace | None = None
    private: bool | None = None
    next_evening: Annotated[StrictInt, Field(ge=0, lt=10**13)] | None = None


ClientFrame = Annotated[
    Hello
    | Ping
    | Play
    | NameColor
    | Catch
    | Plain
    | SetRules
    | AddBot
    | Kick
    | Lock
    | HandOver
    | Chat
    | React
    | Rename
    | Ready
    | SitOut
    | ShareDevice
    | Hold
    | Vouch
    | SeatOrder
    | SetPlayer
    | SetRoom,
    Field(discriminator="type"),
]
CLIENT_FRAME: TypeAdapter[ClientFrame] = TypeAdapter(ClientFrame)


def too_large() -> Refused:
    return Refused("too_large", f"A frame or body may be at most {MAX_FRAME_BYTES} bytes.")


def read_object(raw: bytes, code: str) -> dict[str, Any]:
    if len(raw) > MAX_FRAME_BYTES:
        raise too_large()
    try:
        fields = from_json(raw.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        raise Refused(code, f"That is not valid JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise Refused(code, "That is not a JSON object.")
    if "type" in fields:
        fields["type"] = as_typed(fields["type"])
    return fields


def id_in(fields: dict[str, Any]) -> int | None:
    given = fields.get("id")
    return given if type(given) is int and abs(given) < 2**53 else None


def validate(adapter: TypeAdapter[T], fields: dict[str, Any], code: str) -> T:
    try:
        valid: T = adapter.validator.validate_python(fields)
    except ValidationError as errors:
        error = errors.errors(include_input=False)[0]
        if error["type"].startswith("union_tag"):
            raise Refused(code, 'The field "type" must name a command, such as "play" or "draw".') from None
        raise Refused(code, what_is_wrong(error)) from None
    return valid
