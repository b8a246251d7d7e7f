"""Who may make something new on this server."""

import unicodedata
from hashlib import sha256
from hmac import compare_digest

from starlette.requests import HTTPConnection

from app.web.addresses.tunnel import is_through_tunnel, tunnel_of
from app.web.limits.rates import address_of
from app.web.services import services_of
from engine import Refused


def password_for(request: HTTPConnection) -> str:
    """Empty if this caller needs none."""
    if (tunnel := tunnel_of(request)) and is_through_tunnel(request):
        return tunnel.password
    return services_of(request).settings.password.get_secret_value()


def _digest(text: str) -> bytes:
    """Compared in place of the text, so that the time shows not even the length."""
    return sha256(unicodedata.normalize("NFKC", text.strip()).encode(errors="replace")).digest()


def require_password(request: HTTPConnection, typed: str | None) -> None:
    """Every route that makes something calls this first."""
    if not (password := password_for(request)):
        return
    limits = services_of(request).limits
    guesses = [(limits.wrong_passwords, address_of(request))]
    if is_through_tunnel(request):  # behind a tunnel that only passes bytes on, a guest can name any address
        guesses.append((limits.wrong_tunnel_passwords, "all"))
    for allowance, caller in guesses:
        allowance.check(caller)
    if not compare_digest(_digest(password), _digest(typed or "")):
        for allowance, caller in guesses:
            allowance.charge(caller, bool(typed))
        if typed and typed.strip():
            raise Refused("bad_password", "That is not this server's password.", "wrong_password")
        raise Refused("bad_password", "Making a room or a party on this server needs its password.")
