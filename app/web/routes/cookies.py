"""The routes that keep a standing table's seats in cookies."""

from typing import NotRequired

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from app.room.codes import read_code
from app.room.people.tokens import key_of, member_with_key
from app.web.routes import bodies
from app.web.routes.answers import bearer, described, json_response, live_room, of_a_room
from app.web.routes.json_route import JsonRoute
from engine import Refused

COOKIE = "lastcard_"
_COMPANY_COOKIE = "lastcard-company_"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow

router = APIRouter(route_class=JsonRoute)


class KeptSeats(TypedDict):
    tokens: dict[str, str]
    company: NotRequired[dict[str, list[str]]]  # the other seats of a shared device


@router.get("/api/seats/kept", **described(KeptSeats))
async def kept_seats(request: Request) -> Response:
    """The seats in this browser's cookies. Safari drops what scripts store, but not what a server sets."""
    tokens, company = (
        {name.removeprefix(kind): value for name, value in request.cookies.items() if name.startswith(kind)}
        for kind in (COOKIE, _COMPANY_COOKIE)
    )
    shared = {code: joined.split(".") for code, joined in company.items()}
    return json_response(KeptSeats(tokens=tokens, company=shared) if shared else KeptSeats(tokens=tokens))


@router.post("/api/seats/kept", **of_a_room(KeptSeats, "bad_token", token="needed"))
async def keep_seat(request: Request, body: bodies.KeptSeat) -> Response:
    """Puts the caller's token into a cookie or, with `keep` false, deletes that."""
    token = bearer(request)
    if not token.replace("-", "").replace("_", "").isalnum():
        raise Refused("bad_token", "This needs a seat's token.")
    if body.keep:
        with live_room(request, body.code, has_token=True) as live:
            member_with_key(await live.copy.read(), key_of(token))
    code = read_code(body.code)
    response = json_response({"tokens": {code: token} if body.keep else {}})
    # With no path it goes to this folder alone, wherever a proxy has put that.
    secure = request.headers.get("origin", "").startswith("https:")
    cookies = {COOKIE + code: token}
    if body.company or _COMPANY_COOKIE + code in request.cookies:
        cookies[_COMPANY_COOKIE + code] = ".".join(body.company)
    for name, kept in cookies.items():
        lifetime, value = (COOKIE_SECONDS, kept) if body.keep and kept else (0, "")
        response.set_cookie(name, value, lifetime, path=None, secure=secure, httponly=True, samesite="strict")
    return response
