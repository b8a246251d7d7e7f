"""Every frame that a client may send, and how it is read. /api/schema.json is made from these."""

from typing import Annotated, Any, Literal, Union

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from app.room.commands.command import Command
from app.room.commands.dispatch import COMMANDS
from app.room.fields import Millis, Secret, Word, as_typed, what_is_wrong
from engine import Refused

MAX_FRAME_BYTES = 4096


class Hello(BaseModel):
    """The first frame. With no token, the socket is a spectator's."""

    type: Literal["hello"]
    token: Secret | None = None
    lean: bool | None = None
    timed: bool | None = None  # it echoes probes, and so its word on when it tapped counts
    screen: Secret | None = None  # a member's pass, with which a spectator may watch a private room
    organiser: Secret | None = None  # on a party's socket, for a guest who organises too


class Follow(BaseModel):
    """Brings a party's frames over a room's socket. With no `party`, it ends them."""

    type: Literal["follow"]
    party: Word | None = None
    token: Secret | None = None
    organiser: Secret | None = None
    screen: Secret | None = None


class Ping(BaseModel):
    """Answered with a pong, for clients that cannot see WebSocket pings."""

    type: Literal["ping"]
    at: Millis | None = None


class Echo(BaseModel):
    """The answer to a probe, at once."""

    type: Literal["echo"]


ClientFrame = Hello | Follow | Ping | Echo | Command
_ANY_FRAME: Any = Union[Hello, Follow, Ping, Echo, *COMMANDS.values()]
CLIENT_FRAME: TypeAdapter[ClientFrame] = TypeAdapter(Annotated[_ANY_FRAME, Field(discriminator="type")])


def too_large(max_bytes: int = MAX_FRAME_BYTES) -> Refused:
    return Refused("too_large", f"A frame or body may be at most {max_bytes} bytes.")


def read_object(raw: bytes, code: str, max_bytes: int = MAX_FRAME_BYTES) -> dict[str, Any]:
    if len(raw) > max_bytes:
        raise too_large(max_bytes)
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


def frame_in(fields: dict[str, Any]) -> ClientFrame:
    try:
        frame: ClientFrame = CLIENT_FRAME.validator.validate_python(fields)
    except ValidationError as errors:
        error = errors.errors(include_input=False)[0]
        if error["type"].startswith("union_tag"):
            raise Refused(
                "bad_frame", 'The field "type" must name a command, such as "play" or "draw".'
            ) from None
        raise Refused("bad_frame", what_is_wrong(error)) from None
    return frame
