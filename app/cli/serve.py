"""`lastcard serve`."""

import argparse
import asyncio
import logging
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from app import __version__
from app.cli.environment import read_settings
from app.cli.failure import Failure
from app.cli.stores import opened
from app.cli.tunnel.programs import ways_out
from app.live.metrics import SHARED_DIRECTORY
from app.web.addresses.links import lan_address
from app.web.addresses.tunnel import Tunnel
from app.web.application import create_app
from app.web.assets import site
from app.web.connection import BoundedHttp, TidySocket
from app.web.settings import Settings

UVICORN_OPTIONS: dict[str, Any] = {
    "http": BoundedHttp,
    "ws": TidySocket,
    "ws_max_size": 64 * 1024,
    "ws_per_message_deflate": False,  # a zlib state for each socket would be most of its memory
    "ws_ping_interval": 10,  # well inside the idle timeout of common proxies
    "ws_ping_timeout": 20,
    "timeout_graceful_shutdown": 5,
    # Longer than Caddy's and nginx's, so that a proxy never reuses a closing connection.
    "timeout_keep_alive": 130,
    "access_log": False,
    "server_header": False,
}


def _not_a_clients_fault(record: logging.LogRecord) -> bool:
    return not str(record.msg).startswith(("Invalid UTF-8", "Invalid HTTP request"))


_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)-7s %(message)s", "datefmt": "%Y-%m-%d %H:%M:%S"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"lastcard": {"level": "INFO"}, "uvicorn.error": {"filters": [_not_a_clients_fault]}},
}


async def _try_store(settings: Settings) -> None:
    async with opened(settings, may_create=True) as store:
        await store.enlist()


def _listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]") or ("::" if socket.has_dualstack_ipv6() else "0.0.0.0")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, OverflowError, ValueError) as error:
        raise Failure(
            f"cannot listen on {host} port {port}: {error}. Try another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (65536 if most == resource.RLIM_INFINITY else most, most)
            )


def _how_others_come(settings: Settings, port: int) -> str:
    if settings.public_url:
        return f"Other devices open {settings.public_url}"
    if not settings.lan_links:
        return "To invite others, make a room, and type this computer's IP address where its lobby asks."
    if not settings.listens_everywhere:
        return ""
    if address := lan_address():
        return f"Other devices on this network open http://{address}:{port}"
    return "This machine has no address that other devices reach. --share gives it one."


def _print_welcome(settings: Settings, port: int, is_shared: bool) -> None:
    host = settings.host.strip("[]")
    here = "localhost" if settings.listens_everywhere else f"[{host}]" if ":" in host else host
    lines = (
        f"Lastcard is at http://{here}:{port} (version {__version__})",
        _how_others_come(settings, port),
        "Only those who know LASTCARD_PASSWORD may make a room."
        if settings.password.get_secret_value()
        else f"Anyone who can open it{' without the tunnel' if is_shared else ''} may make a room. "
        "Set LASTCARD_PASSWORD to change that.",
    )
    print(*filter(None, lines), sep="\n", flush=True)


def _also_as_ipv6(networks: str) -> str:
    """A socket that listens on both sees an IPv4 proxy as ::ffff:10.0.0.1."""
    plain = [network.split("/") for network in networks.split(",") if "." in network and ":" not in network]
    return ",".join([networks, *(f"::ffff:{address}/{96 + int(bits)}" for address, bits in plain)])


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(is_serving=True)
    if arguments.host is not None:
        settings.host = arguments.host
    if arguments.workers < 1:
        raise Failure("--workers must be at least 1.")
    if arguments.workers > 1 and not settings.redis_url:
        raise Failure("several workers need REDIS_URL: on SQLite they could not tell each other of moves.")
    ways = ways_out(settings.share_command) if arguments.share else []
    logging.getLogger("lastcard").setLevel(logging.ERROR)  # the server itself gives the store's warnings
    asyncio.run(_try_store(settings))
    allow_many_sockets()
    if arguments.workers == 1:
        site()  # slow work comes first: once the port is open, a player waits here who could use another node
    listener = _listen(settings.host, settings.port if arguments.port is None else arguments.port)
    _print_welcome(settings, listener.getsockname()[1], arguments.share)
    # uvicorn raises the signal again once it has stopped cleanly, which would read as a crash.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as running:
        listeners, tunnel = [listener], None
        if ways:
            from app.cli.tunnel.sharing import shared  # its HTTP client would slow every other start

            listeners.append(_listen("127.0.0.1", 0))
            tunnel = running.enter_context(shared(listeners[-1], ways, settings))
        return _serve(settings, listeners, arguments.workers, tunnel)


def _serve(settings: Settings, listeners: list[socket.socket], workers: int, tunnel: Tunnel | None) -> int:
    config = uvicorn.Config(
        partial(create_app, settings, tunnel),
        factory=True,
        workers=workers,
        log_config=_LOGGING,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=_also_as_ipv6(settings.trusted_proxies),
        **UVICORN_OPTIONS,
    )
    if workers == 1:
        server = uvicorn.Server(config)
        server.run(listeners)
        return 0 if server.started else 1
    with TemporaryDirectory(prefix="lastcard-metrics-") as os.environ[SHARED_DIRECTORY]:
        Multiprocess(config, sockets=listeners).run()
    return 0
