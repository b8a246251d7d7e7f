"""The other sites that may frame the page and call the API: LASTCARD_ALLOWED_ORIGINS."""

import re

from pydantic import HttpUrl, ValidationError

# A policy's `frame-ancestors` can name no other kind of host.
_NAME_OR_IPV4 = re.compile(r"[a-z0-9.-]+")


def read_origin(typed: str) -> str:
    """As a browser writes it in its Origin header. Raises `ValueError`, with the cause, if it is none."""
    if "*" in typed:
        raise ValueError(f"{typed!r} has a wildcard. Name each site, as in https://example.com")
    try:
        url = HttpUrl(typed)
    except ValidationError:
        raise ValueError(f"{typed!r} is no origin, such as https://example.com") from None
    if url.username or url.password:
        raise ValueError(f"an origin has no user or password, but that of {url.host} does")
    if not _NAME_OR_IPV4.fullmatch(url.host or ""):
        raise ValueError(f"{typed!r} needs a host name of letters, digits and hyphens, or an IPv4 address")
    origin = "/".join(str(url).split("/")[:3])
    if str(url).rstrip("/") != origin:
        raise ValueError(f"{typed!r} is a page, and browsers can only allow a whole site. Write {origin}")
    return origin
