"""What every route needs."""

from typing import NamedTuple

from starlette.requests import HTTPConnection

from app.live.node import Node
from app.web.limits.rates import Limits
from app.web.settings import Settings
from engine import Refused


class Services(NamedTuple):
    settings: Settings
    node: Node
    limits: Limits


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def store_unavailable(why: str | None = None) -> Refused:
    return Refused(
        "store_unavailable", "The server cannot reach its store. Nothing is lost: try again shortly.", why
    )
