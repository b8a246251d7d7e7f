"""What a body must pass before FastAPI checks its fields: the limit on size, and being a JSON object."""

from collections.abc import Callable, Coroutine
from typing import Any

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import Message

from app.web.limits.rates import address_of
from app.web.services import services_of
from app.web.socket.frames import MAX_FRAME_BYTES, read_object
from engine import Refused


class JsonRoute(APIRoute):
    """FastAPI's own `max_body_size` would refuse in plain text, where programs expect `too_large`."""

    max_bytes = MAX_FRAME_BYTES

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            fields = None
            try:
                fields = await _read_fields(request, self.max_bytes)
                return await handle(_with_json(request, fields))
            except (Refused, RequestValidationError) as error:
                if fields is None or isinstance(error, RequestValidationError):  # no route has counted it
                    services_of(request).limits.requests.spend(address_of(request))
                raise

        return handle_json if self.body_field else handle


async def _read_fields(request: Request, max_bytes: int) -> dict[str, Any]:
    raw = b""
    try:
        async for chunk in request.stream():
            raw += chunk
            if len(raw) > max_bytes:
                break
    except ClientDisconnect:
        raise Refused("bad_request", "The body did not arrive.") from None
    return read_object(raw or b"{}", "bad_request", max_bytes)


def _with_json(request: Request, fields: dict[str, Any]) -> Request:
    """Whatever content type the caller named: `curl -d` says that it sends a form."""

    async def receive() -> Message:
        return {"type": "http.request", "body": msgspec.json.encode(fields)}

    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
    return Request(request.scope, receive)
