"""The settings, as a running server takes them."""

import re
import socket
import subprocess
import sys

import pytest

from app import __version__
from app.cli import serve
from app.cli.environment import NAMES
from bench.processes import Process, free_port, lastcard, program
from scripts.environment import ROOT
from tests.cli.command import run
from tests.client import Client, create, http

SERVE = [sys.executable, "-m", "app"]


def test_the_version_shows_everywhere(server):
    shown = [
        run("--version").stdout,
        server.log(),
        http.get(f"{server.url}/healthz").text,
        http.get(server.url).text,
    ]
    assert [__version__ in text for text in shown] == [True] * 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dot_env_is_read_as_people_save_it(launch, tmp_path, encoding):
    port = free_port()
    lines = [
        f"export LASTCARD_PORT = {port}",
        "# a note",
        "LASTCARD_PASSWORD='pä$s \"w'",
        "OTHER=1",
        "LASTCARD_PASWORD=hush",
    ]
    lines += ['LASTCARD_HOST="127.0.0.1"  # only here', "LASTCARD_KEEP_DAYS=9", "LASTCARD_DATA_DIR=."]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode(encoding))
    server = launch(Process(SERVE, port, tmp_path, {"LASTCARD_KEEP_DAYS": "0"}))
    assert re.findall(r"From \.env: LASTCARD_(\w+)", server.log()) == ["PORT", "PASSWORD", "HOST", "DATA_DIR"]
    assert re.search("LASTCARD_PASWORD.*nearest is LASTCARD_PASSWORD", server.log())
    assert not re.search("hush|pä", server.log())
    host = Client(
        server, http.post(f"{server.url}/api/rooms", json={"name": "A", "password": 'pä$s "w'}).json()
    )
    assert host.send("set_room", keep=True) == "no_standing_tables"


def test_lastcard_port_beats_port_and_the_health_command_follows(launch, tmp_path):
    port = free_port()
    env = {"LASTCARD_DATA_DIR": ".", "LASTCARD_HOST": "127.0.0.1"}
    server = launch(Process(SERVE, port, tmp_path, {**env, "PORT": "1", "LASTCARD_PORT": str(port)}))
    assert run("health", PORT=str(port)).returncode == 0
    server.kill()
    assert (run("health", PORT=str(port)).returncode, "PORT is wrong" in run(PORT="many").stderr) == (1, True)


def test_with_no_host_it_asks_for_one_socket_for_ipv4_and_ipv6(monkeypatch):

    asked, create_server = [], socket.create_server
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(
        socket,
        "create_server",
        lambda address, **how: asked.append((address, how)) or create_server(("127.0.0.1", 0)),
    )
    serve._listen("", 8000).close()
    assert (asked[0][0], asked[0][1]["dualstack_ipv6"]) == (("::", 8000), True)


def test_the_example_file_compose_and_the_docs_name_every_setting():
    for path in (".env.example", "docker-compose.yml", "docs/self-hosting.md"):
        assert [name for name in NAMES if name not in (ROOT / path).read_text()] == [], path


def test_the_password_is_for_making_rooms_and_guesses_are_limited(launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PASSWORD="open sesame", LASTCARD_RATE_LIMITS="on"))

    def make(**body):
        return http.post(f"{server.url}/api/rooms", json={"name": "A", **body})

    code = make(password=" open\N{NO-BREAK SPACE}sesame ").json()["code"]
    assert http.post(f"{server.url}/api/rooms/{code}/players", json={"name": "B"}).status_code == 201
    assert (make().status_code, make().json()["code"]) == (401, "bad_password")
    assert [make(password="guess").status_code for _ in range(11)] == [401] * 10 + [429]
    assert (make(password="open sesame").status_code, "sesame" in server.log()) == (429, False)


def test_curl_with_http2_keeps_its_body_and_a_large_cookie_opens_the_socket(server):
    command = [
        program("curl"),
        "-s",
        "--noproxy",
        "*",
        "--http2",
        "-d",
        '{"name": "Amra"}',
        f"{server.url}/api/rooms",
    ]
    assert (
        subprocess.run([*command, command[-1]], capture_output=True, text=True, check=True).stdout.count(
            "token"
        )
        == 2
    )
    assert Client(server, create(server), additional_headers={"cookie": "x" * 30_000}).until()["you"] == "p1"
