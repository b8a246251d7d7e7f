"""The routes that are about the server itself."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST
from typing_extensions import TypedDict

from app import __version__
from app.live import metrics
from app.store.contract import Risk, StoreUnavailable
from app.web.addresses.tunnel import is_proxied
from app.web.assets import serve, shared_json
from app.web.routes.answers import described, json_response
from app.web.services import services_of, store_unavailable
from app.web.socket.schema import frame_schema
from engine import Refused
from engine.rules.catalogue import Catalogue, catalogue

router = APIRouter()


class Health(TypedDict):
    status: Literal["ok"]
    version: str
    risks: list[Risk]
    missing_rights: list[str]


@router.get("/api/rules", **described(Catalogue))
async def rules(request: Request) -> Response:
    """Every rule with its values, defaults and clashes; the presets; and the cards of each deck."""
    return serve(request, shared_json(catalogue), "no-cache")


@router.get("/api/schema.json", **described(dict[str, Any]))
async def schema(request: Request) -> Response:
    """JSON Schema for the socket's frames."""
    return serve(request, shared_json(frame_schema), "no-cache")


@router.get("/healthz", **described(Health, "store_unavailable"))
@router.head("/healthz", include_in_schema=False)
async def health(request: Request) -> Response:
    """Healthy means that a move can be stored."""
    try:
        risks, rights = await services_of(request).node.check_health()
    except StoreUnavailable as error:
        raise store_unavailable(error.why) from None
    return json_response(Health(status="ok", version=__version__, risks=[*risks], missing_rights=[*rights]))


@router.get("/metrics", include_in_schema=False)
async def report_metrics(request: Request) -> Response:
    if is_proxied(request):
        raise Refused("not_found", "The metrics are not served through a proxy or a tunnel.")
    return Response(metrics.report(), media_type=CONTENT_TYPE_LATEST)
