"""The HTTP routes, in one router."""

from fastapi import APIRouter

from app.web.routes import club, pages, parties, reach, replays, seats, server, solo

router = APIRouter()
for _routes in (seats, replays, solo, club, parties, server, reach, pages):
    router.include_router(_routes.router)
