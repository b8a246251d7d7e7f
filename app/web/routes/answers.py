"""What the JSON routes share: the caller's token and room, the answer, and its description for OpenAPI."""

import math
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NotRequired

import msgspec
from fastapi import Request, Response
from typing_extensions import TypedDict

from app.live.chores import Chore
from app.live.room.live_room import LiveRoom
from app.room.codes import as_code, read_code
from app.web.limits.rates import address_of
from app.web.services import services_of

STATUS = {
    401: ("bad_token", "bad_password"),
    403: (
        "not_host",
        "only_standing_in",
        "room_locked",
        "no_hints",
        "private",
        "not_organiser",
        "party_table",
        "fixed_table",
        "party_locked",
    ),
    404: ("no_such_room", "no_such_round", "no_such_player", "no_such_knock", "not_found"),
    409: (
        "room_full",
        "seat_in_use",
        "namesake_away",
        "not_your_turn",
        "round_over",
        "not_started",
        "party_full",
        "party_over",
        "party_started",
        "paused",
        "round_running",
        "device_full",
        "too_few_guests",
        "still_dealing",  # no 503, which a proxy may take for a node that is down
    ),
    410: ("bad_transfer", "room_unreadable"),
    413: ("too_large",),
    422: ("bad_request", "bad_name", "bad_rules", "bad_day", "bad_position"),
    429: ("too_fast", "turned_down"),
    503: ("store_unavailable", "newer_format"),
}
_OF_ANY_ROOM = (
    "no_such_room",
    "not_found",
    "room_unreadable",
    "too_fast",
    "store_unavailable",
    "newer_format",
)


class Problem(TypedDict):
    code: str
    message: str
    why: NotRequired[str]


def status_of(code: str) -> int:
    return next((number for number, codes in STATUS.items() if code in codes), 422)


def json_response(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, {"cache-control": "no-store"}, "application/json")


def described(
    answer: Any, *refusals: str, status: int = 200, token: str = "", media_type: str = ""
) -> dict[str, Any]:
    """A route's keywords: its answer, the codes that it refuses with, and whether it takes a token."""
    codes = [*refusals, "bad_request", "too_large"]
    responses: dict[int, dict[str, Any]] = {status: {"model": answer} if answer else {}}
    if media_type:
        responses[status] = {"content": {media_type: {"schema": {"type": "string"}}}}
    for number in sorted({*map(status_of, codes)}):
        named = ", ".join(f"`{code}`" for code in codes if status_of(code) == number)
        responses[number] = {"model": Problem, "description": named}
    security: list[dict[str, list[str]]] = [{"token": []}, {}] if token == "optional" else [{"token": []}]
    extra = {"security": security} if token else None
    return {"status_code": status, "responses": responses, "openapi_extra": extra}


def of_a_room(answer: Any, *refusals: str, **keywords: Any) -> dict[str, Any]:
    """`described`, for a route that opens a room or a party, and can therefore fail to."""
    return described(answer, *_OF_ANY_ROOM, *refusals, **keywords)


def bearer(request: Request) -> str:
    """The caller's token. A proxy that asks for a password needs `Authorization` for itself."""
    scheme, _, token = request.headers.get("authorization", "").strip().rpartition(" ")
    return request.headers.get("lastcard-token") or ("" if scheme.strip().lower() == "basic" else token)


def patience_of(request: Request) -> float:
    """The seconds that the caller will wait, by `Prefer: wait=4` (RFC 7240)."""
    found = re.search(r"(?:^|,)\s*wait=([0-9]{1,6})\s*(?:[,;]|$)", request.headers.get("prefer", "")[:200])
    return int(found[1]) if found else math.inf


@asynccontextmanager
async def chore_for(request: Request) -> AsyncIterator[Chore]:
    """Long work, which is charged to the caller's address."""
    (_, node, limits), address = services_of(request), address_of(request)
    async with limits.chore(address):
        chore = Chore(node.lane)
        try:
            yield chore
        finally:
            limits.work_ms.charge(address, 1 + chore.seconds * 1000)


@contextmanager
def live_room(request: Request, code: str, has_token: bool = False) -> Iterator[LiveRoom]:
    _, node, limits = services_of(request)
    address = address_of(request)
    limits.requests.spend(address)
    has_token = has_token or limits.venues.knows(address, as_code(code))
    with limits.guessing(address, has_token, bool(bearer(request))), node.room(read_code(code)) as live:
        yield live
