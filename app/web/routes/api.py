"""The HTTP routes, in one router."""

from fastapi import APIRouter

from app.web.routes import bundles, club, cookies, pages, parties, reach, replays, rooms, seats, server, solo

router = APIRouter()
for _routes in (rooms, seats, cookies, bundles, replays, solo, club, parties, server, reach, pages):
    router.include_router(_routes.router)
