"""All the JSON routes in one router, and the handlers as programs of 1.0 call them."""

from fastapi import APIRouter, Request, Response

from app.edge import looking_back, seats, service
from app.edge.answers import Body, json_response
from app.edge.schema import frame_schema
from app.edge.seats import claim_seat, create_room, describe_room, invitation, join_room, offer_seat
from app.edge.service import health, report_metrics
from app.edge.services import services_of
from app.live.chores import Chore

__all__ = [
    "Body",
    "claim_seat",
    "create_room",
    "describe_room",
    "download_round",
    "health",
    "invitation",
    "join_room",
    "json_response",
    "offer_seat",
    "report_metrics",
    "round_steps",
    "router",
    "schema",
]

router = APIRouter()
for _routes in (seats, looking_back, service):
    router.include_router(_routes.router)


async def download_round(request: Request, code: str, number: str) -> Response:
    return await looking_back.download_round(request, code, number, Chore(services_of(request).node.lane))


async def round_steps(request: Request, code: str, number: str) -> Response:
    return await looking_back.round_steps(request, code, number, Chore(services_of(request).node.lane))


async def schema() -> Response:
    return json_response(frame_schema())
