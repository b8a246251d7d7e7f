"""Passes on what Redis has refused in its own words, with the remedy where there is a plain one."""

import re

from redis.exceptions import (
    AuthenticationError,
    BusyLoadingError,
    OutOfMemoryError,
    ReadOnlyError,
    ResponseError,
)

from app.store.contract import StoreUnavailable, StoreUnfit


def explained(store: str, error: Exception) -> StoreUnavailable:
    cause = next((one for one in error.args if isinstance(one, Exception)), error)  # a pipe wraps its error
    words = re.sub(r" script: \w+, on @user_script.*", "", str(cause)).rstrip(".")
    said = f"{store}: it says: {words}."
    match cause:
        case AuthenticationError():
            return StoreUnfit(
                f"{said} Check the login: REDIS_URL is redis://user:password@host, with % as %25."
            )
        case ReadOnlyError():
            return StoreUnfit(f"{said} REDIS_URL must lead to the primary.")
        case OutOfMemoryError():
            return StoreUnfit(f"{said} Raise its maxmemory.", "full")
        case ResponseError() | BusyLoadingError():
            return StoreUnfit(said, "damaged" if "WRONGTYPE" in words else None)
        case TypeError() | ValueError():
            return StoreUnfit(f"{store}: a part of REDIS_URL is wrong: {words.rpartition('() ')[2]}.")
    return StoreUnfit(said) if "max number of clients" in words else StoreUnavailable(f"{store}: {error}")
