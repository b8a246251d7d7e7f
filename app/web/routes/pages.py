"""The page and its files. Every address in them is relative, so they work under any path."""

import json
import re
from contextlib import suppress
from html import escape

from fastapi import APIRouter, Request, Response
from starlette.types import Scope

from app import __version__
from app.room.codes import read_code
from app.web.addresses.links import has_fleeting_origin, public_origin
from app.web.addresses.tunnel import is_through_tunnel, tunnel_of
from app.web.assets import UNVERSIONED, file_of, serve, site
from app.web.limits.passwords import password_for
from app.web.services import services_of
from engine import Refused

_FOR_EVER = "public, max-age=31536000, immutable"
# So that the join screen is there as soon as the script is. The query keeps it from any other request.
_GLANCE = '<link rel="preload" as="fetch" crossorigin id="glance" href="{}?glance">'
_READ = ["GET", "HEAD"]
_NEARLY_A_ROOM = re.compile(r"(?:/r)?/(?P<code>[^/]+)(?P<tv>/tv)?/?|/tv/(?P<on_tv>[^/]+)/?", re.IGNORECASE)
# What a browser may ask for, and the language that serves it best. Older Android calls Indonesian "in".
_COUSINS = {"hr": "bs", "sr": "bs", "sh": "bs", "cnr": "bs", "in": "id"}

router = APIRouter(include_in_schema=False)


def _way_to_root(request: Request) -> str:
    return "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"


def likely_language(request: Request) -> str:
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "")[:200].lower())
    wishes = (request.cookies.get("lastcard-language", ""), *asked)
    tags = (tag for wish in wishes for tag in (wish, _COUSINS.get(wish, wish)))
    return next((tag for tag in tags if tag in site().languages), "en")


def _page(request: Request, code: str = "", status: int = 200) -> Response:
    settings, root, language = services_of(request).settings, _way_to_root(request), likely_language(request)
    about = {
        "version": __version__,
        "keepDays": settings.keep_days,
        "lanLinks": settings.lan_links,
        "password": bool(password_for(request)),
        "sharing": bool(tunnel_of(request)) and not is_through_tunnel(request),
        "fleeting": is_through_tunnel(request) and has_fleeting_origin(request, settings),
        "cousins": _COUSINS,
        "languages": {tag: words["language"] for tag, words in site().languages.items()},
    }
    words, files = site().languages[language], f"{root}static/{site().build}"
    on_tv = request.scope["path"].endswith(("/tv", "/tv/"))
    page = site().page.substitute(
        title=f"Play Lastcard with me: {code}" if code else "Lastcard: cards with friends",
        origin=escape(public_origin(request, settings)),
        path=f"/r/{code}" if code else "/",
        root=root,
        files=files,
        language=language,
        glance=_GLANCE.format(f"{root}api/rooms/{code}") if code and not on_tv else "",
        about=escape(json.dumps(about, ensure_ascii=False, separators=(",", ":"))),
        too_old=escape(words["too_old"]),
        connecting=escape(words["trouble.connecting"]) if code else "",
    )
    response = serve(request, file_of(page.encode(), "text/html"), "no-cache", status)
    response.headers["link"] = f"<{files}/main.js>; rel=modulepreload"  # before the page itself is read
    return response


@router.api_route("/", methods=_READ)
@router.api_route("/tv", methods=_READ)
async def home(request: Request) -> Response:
    return _page(request)


@router.api_route("/r/{code}", methods=_READ)
@router.api_route("/r/{code}/", methods=_READ)
@router.api_route("/r/{code}/tv", methods=_READ)
@router.api_route("/r/{code}/tv/", methods=_READ)
async def room_page(request: Request, code: str) -> Response:
    """Served for any code: the page itself says when there is no such room."""
    with suppress(Refused):
        return _page(request, read_code(code))
    return _page(request)


def redirect(scope: Scope, path: str, status: int) -> Response:
    """It keeps the query, which may hold the guest's name."""
    query = scope["query_string"].decode("latin-1")
    return Response(status_code=status, headers={"location": f"{path}?{query}" if query else path})


def lost(request: Request) -> Response | None:
    """For an address that no route has: the room that it seems to mean or, for a browser, a page."""
    path: str = request.scope["path"]
    if request.method not in _READ or path.startswith("/api/"):
        return None
    meant = "tv" if path.lower().strip("/") == "tv" else None
    if found := _NEARLY_A_ROOM.fullmatch(path):
        with suppress(Refused):
            on_tv = "/tv" if found["tv"] or found["on_tv"] else ""
            meant = f"r/{read_code(found['code'] or found['on_tv'])}{on_tv}"
    if meant:
        return redirect(request.scope, _way_to_root(request) + meant, 307)
    return _page(request, status=404) if "text/html" in request.headers.get("accept", "") else None


@router.api_route("/manifest.webmanifest", methods=_READ)
async def manifest(request: Request) -> Response:
    icons = [
        {
            "src": f"static/{site().build}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    about = {
        "name": "Lastcard",
        "short_name": "Lastcard",
        "description": "Cards with friends, from one link.",
    }
    looks = {"display": "standalone", "background_color": "#fbf3e4", "theme_color": "#231942", "icons": icons}
    content = json.dumps({**about, "start_url": "./", "scope": "./", **looks})
    return serve(request, file_of(content.encode(), "application/manifest+json"), "no-cache")


async def unversioned_file(request: Request) -> Response:
    return serve(request, site().files[request.scope["path"][1:]], "no-cache")


for _name in UNVERSIONED:
    router.add_api_route(f"/{_name}", unversioned_file, methods=_READ)


@router.api_route("/static/{build}/{name:path}", methods=_READ)
async def static_file(request: Request, build: str, name: str) -> Response:
    if build != site().build or name not in site().files:
        raise Refused("not_found", "There is no such file. If Lastcard was upgraded, reload the page.")
    return serve(request, site().files[name], _FOR_EVER)
