"""`lastcard health`. It finds the server by the same settings as `serve`."""

import argparse
import sys
from http.client import HTTPConnection, HTTPException

from app.cli.dotenv import read_settings

_EVERYWHERE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings()
    host = settings.host.strip("[]")
    connection = HTTPConnection(_EVERYWHERE.get(host, host), settings.port, timeout=3)
    try:
        connection.request("GET", "/healthz")
        answer = connection.getresponse()
        print(answer.read().decode(errors="replace"))
    except (OSError, HTTPException) as error:
        print(f"lastcard: no server answers on port {settings.port}: {error}", file=sys.stderr)
        return 1
    return int(answer.status != 200)
