"""`lastcard health`. It finds the server by the same settings as `serve`."""

import argparse
import sys

import httpx

from app.cli.environment import read_settings

_EVERYWHERE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings()
    host = settings.host.strip("[]")
    try:
        url = httpx.URL(scheme="http", host=_EVERYWHERE.get(host, host), port=settings.port, path="/healthz")
        answer = httpx.get(url, timeout=3, trust_env=False)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        print(f"lastcard: no server answers on port {settings.port}: {error}", file=sys.stderr)
        return 1
    print(answer.text)
    return int(answer.status_code != 200)
