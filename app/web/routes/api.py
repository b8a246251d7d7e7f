"""The HTTP routes, in the order that they are tried."""

from app.web.routes import (
    bundles,
    club,
    cookies,
    new_parties,
    pages,
    parties,
    reach,
    replays,
    rooms,
    seats,
    server,
    solo,
)

# Not `include_router`, which builds every route's schemas again and so doubles the time to start.
ROUTES = [
    route
    for module in (
        rooms,
        seats,
        cookies,
        bundles,
        replays,
        solo,
        club,
        new_parties,
        parties,
        server,
        reach,
        pages,
    )
    for route in module.router.routes
]
