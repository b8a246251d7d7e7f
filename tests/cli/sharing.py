"""A server that is started with --share, and the stand-in as its tunnel."""

import re
import shlex
import sys
from types import SimpleNamespace

import psutil

from bench.processes import lastcard, wait_until
from scripts.environment import ROOT

STAND_IN = shlex.join([sys.executable, str(ROOT / "tests/cli/stand_in_tunnel.py")])


def sharing(folder, *options, redis_url="", others="", **env):
    env = {"LASTCARD_SHARE_COMMAND": f"{STAND_IN} cloudflared {{port}} {others}", **env}
    return lastcard(folder, redis_url, "--share", *options, **env)


def install(folder, name, file=None):
    """The stand-in is this script's child, and must end with it."""
    program = folder / (file or name)
    program.write_text(f'#!/bin/sh\n[ "$TAILSCALE_BE_CLI" = 1 ] && {STAND_IN} {name} "$@"\n:')
    program.chmod(0o755)


def runs_in(folder):
    return (folder / "tunnel.runs").read_text().splitlines()


def far_end(server, number=1):
    """The address and the password, once the server has printed that many."""

    def printed():
        return re.findall(
            r"Friends anywhere open (\S+).*?needs (?:the password )?(.+?)\n", server.log(), re.S
        )

    wait_until(lambda: len(printed()) >= number, "the tunnel's address")
    url, password = printed()[number - 1]
    return SimpleNamespace(url=url, password=password, port=int(url.rpartition(":")[2]))


def tunnel_process(server):
    return psutil.Process(int((server.folder / "tunnel.pid").read_text()))
