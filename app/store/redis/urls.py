"""Reads a Redis URL as people write it: with the password as it is, whatever signs it has."""

import re
from typing import NamedTuple
from urllib.parse import quote

_HOST = r"(?:\[[\w:.%]+\]|[\w.-]*)(?::\d{1,5})?"
# The login is the shortest that leaves an address, so an @ may be in the password or in an option.
_URL = re.compile(
    r"(?P<scheme>(?:rediss?(?:\+sentinel)?|unix))://(?:(?P<login>.*?)@)??"
    rf"(?P<address>{_HOST}(?:,{_HOST})*(?:/[^?@#]*)?)(?P<options>\?\w+=.*)?",
    re.IGNORECASE | re.DOTALL,
)


class RedisUrl(NamedTuple):
    whole: str  # with every sign of its passwords escaped
    public: str  # with no login or options


def read_url(typed: str) -> RedisUrl:
    """Its error quotes nothing, since any part of a wrong URL may be the password."""
    if not (found := _URL.fullmatch(typed)):
        raise ValueError("it must be an address such as redis://host:6379 or redis://:password@host:6379")
    scheme, address = found["scheme"].lower(), found["address"]
    login = f"{quote(found['login'], safe=':%')}@" if found["login"] else ""
    options = (found["options"] or "").replace("#", "%23")
    return RedisUrl(f"{scheme}://{login}{address}{options}", f"{scheme}://{address}")
