"""JSON Schema for the frames, in both directions."""

from functools import cache
from typing import Any, Literal, NotRequired

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from app.room.views.scene import State
from app.web.socket.frames import CLIENT_FRAME


class Refusal(TypedDict):
    type: Literal["refused"]
    id: int | None
    code: str
    message: str
    why: NotRequired[str]


class Pong(TypedDict):
    type: Literal["pong"]
    now: int


class Probe(TypedDict):
    type: Literal["probe"]


class Unfollowed(TypedDict):
    """A party's frames have ended, for a reason for which its own socket would have closed."""

    type: Literal["unfollowed"]
    reason: str


@cache
def frame_schema() -> dict[str, Any]:
    server: TypeAdapter[Any] = TypeAdapter(State | Refusal | Pong | Probe | Unfollowed)
    schemas, shared = TypeAdapter.json_schemas(
        [("client", "validation", CLIENT_FRAME), ("server", "validation", server)]
    )
    frames = {f"{sender.title()}Frame": schema for (sender, _), schema in schemas.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A frame on a Lastcard socket",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in frames],
        "$defs": {**frames, **shared["$defs"]},
    }
