"""Compose and the image, as far as they go with no engine: the real Compose reads the files."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import psutil
import pytest
from redis import Redis

from app.cli.environment import read_settings
from app.cli.failure import Failure
from bench.processes import DURABLE, Process, RedisServer, lastcard, program, wait_until
from scripts.environment import ROOT, find_program
from tests.cli.command import run
from tests.client import http, make_moves, start

OWN_REDIS = "unix:///redis/redis.sock"
DOCKERFILE = (ROOT / "Dockerfile").read_text()


@pytest.fixture
def natively(tmp_path, monkeypatch):
    def natively(text, encoding="utf-8", **environment):
        (tmp_path / ".env").write_text(text, encoding)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(os, "environ", environment)
        return read_settings()

    return natively


@pytest.fixture
def config(tmp_path_factory):
    """What Compose makes of our files, with this .env and these variables in the shell."""
    if not (compose := find_program("docker-compose")):
        pytest.skip("Docker Compose is not installed")

    def config(text=None, **shell):
        folder = tmp_path_factory.mktemp("clone")
        if text is not None:
            (folder / ".env").write_text(text)
        for file in ROOT.glob("docker-compose*.yml"):
            shutil.copy(file, folder)
        printed = subprocess.check_output([compose, "config", "--format", "json"], cwd=folder, env=shell)
        return json.loads(printed.replace(b"$$", b"$"))

    return config


def environment_in(config):
    given = config["services"]["app"]["environment"]
    return {name: value for name, value in given.items() if value is not None}


@pytest.fixture
def composed(config, tmp_path_factory, monkeypatch):
    def composed(text=None, **shell):
        environment = environment_in(config(text, **shell))
        monkeypatch.chdir(tmp_path_factory.mktemp("container"))
        monkeypatch.setattr(os, "environ", environment)
        return read_settings()

    return composed


@pytest.mark.parametrize(
    ("line", "password"),
    [
        ("LASTCARD_PASSWORD='$ecret'", "$ecret"),
        ("LASTCARD_PASSWORD='a $ #b'", "a $ #b"),
        ("LASTCARD_PASSWORD='a${HOME}b'", "a${HOME}b"),
        ('\ufefflastcard_password="open sesame"\r\n', "open sesame"),
        ("export LASTCARD_PASSWORD = hush # ours", "hush"),
        ("LASTCARD_PASSWORD=#1", "#1"),
        ("#LASTCARD_PASSWORD=old", ""),
    ],
)
def test_a_password_is_the_same_in_both(natively, composed, line, password):
    assert [read(line).password.get_secret_value() for read in (composed, natively)] == [password] * 2


@pytest.mark.parametrize(
    "line", ["LASTCARD_PASSWORD='hush", "LASTCARD_PASSWORD: hush", "set lastcard_password=hush"]
)
def test_a_password_that_cannot_be_read_stops_the_server(natively, line):
    with pytest.raises(Failure, match=r"^LASTCARD_PASSWORD in \.env cannot be read") as failure:
        natively(f"OTHER=1\n{line}\n")
    assert "hush" not in str(failure.value)


@pytest.mark.parametrize(
    ("text", "environment", "port"),
    [
        ("", {}, 8000),
        ("PORT=1", {"PORT": ""}, 1),
        ("LASTCARD_PORT=1\nPORT=2", {}, 1),
        ("LASTCARD_PORT=1", {"PORT": "2"}, 2),
        ("PORT=1", {"LASTCARD_PORT": "2"}, 2),
    ],
)
def test_the_environment_beats_the_file_under_either_name_of_the_port(natively, text, environment, port):
    assert natively(text, **environment).port == port


@pytest.mark.parametrize("name", ["PORT", "LASTCARD_PORT", "LASTCARD_KEEP_DAYS", "REDIS_URL"])
def test_a_wrong_setting_in_the_file_is_named_as_it_was_written(natively, name):
    with pytest.raises(Failure, match=f"^{name} is wrong"):
        natively(f"{name}=many")


def test_a_password_in_a_code_page_is_not_guessed_at(natively):
    with pytest.raises(Failure, match="not saved as UTF-8"):
        natively("LASTCARD_PASSWORD=pää", "cp1252")


@pytest.mark.parametrize("line", ["LASTCARD_PASSWORD=$ecret", "lastcard_password=$ecret"])
def test_a_password_that_compose_makes_empty_stops_the_server(config, line):
    done = run("--host", "127.0.0.1", "--port", 0, **environment_in(config(line)))
    assert (done.returncode, "single quotes" in done.stderr) == (2, True)


@pytest.mark.parametrize("spelled", [str, str.lower])
def test_what_is_meant_for_a_native_server_does_not_break_the_container(composed, spelled):
    lines = "REDIS_URL=redis://localhost:6379 LASTCARD_HOST=127.0.0.1 LASTCARD_TRUSTED_PROXIES=127.0.0.1"
    settings = composed(spelled(f"{lines} LASTCARD_KEEP_DAYS=9").replace(" ", "\n"))
    assert (settings.redis_url, settings.host, settings.keep_days) == (OWN_REDIS, "", 9)
    assert "10.213.84.2/32" in settings.trusted_proxies.split(",")


@pytest.mark.parametrize("spelled", [str, str.lower])
def test_a_redis_elsewhere_is_used_and_the_shell_beats_the_file(composed, spelled):
    text = spelled("REDIS_URL=redis://db.example\nLASTCARD_PASSWORD=file")
    settings = composed(text, LASTCARD_PASSWORD="$hell")
    assert (settings.redis_url, settings.password.get_secret_value()) == ("redis://db.example", "$hell")


class OnASocket(Process):
    def _answers(self):
        with Redis(unix_socket_path=f"{self.folder}/redis.sock") as client:
            return client.ping()


@pytest.fixture
def volume():
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        yield folder


def test_with_no_file_it_plays_on_a_redis_with_no_port_and_says_what_to_do(config, volume, launch, tmp_path):
    """Both commands run as Compose gives them, with a folder in place of the volume."""
    whole = config()
    app, redis = (whole["services"][name] for name in ("app", "redis"))
    assert [(one["source"], one["target"]) for one in (*app["volumes"], *redis["volumes"])] == [
        ("rooms", "/redis"),
        ("rooms", "/data"),
    ]
    assert (redis["network_mode"], " ".join(DURABLE) in " ".join(redis["command"])) == ("none", True)
    command = [word.replace("/data", volume) for word in redis["command"][1:]]
    store = launch(OnASocket([program("redis-server"), *command], 0, Path(volume)))
    env = {name: value.replace("/redis/", f"{volume}/") for name, value in environment_in(whole).items()}
    server = launch(lastcard(tmp_path, **env))
    make_moves(start(server, server), 4)
    health = redis["healthcheck"]["test"][1].replace("/data", volume)
    assert subprocess.run(health, shell=True, check=False).returncode == 0
    assert http.get(f"{server.url}/healthz").json()["risks"] == []
    assert psutil.Process(store.process.pid).net_connections("inet") == []
    said = server.log()
    assert ("where its lobby asks" in said, "Anyone who can open it may make a room" in said) == (True, True)
    assert "--share" not in said


def ports_in(config):
    services = config["services"].items()
    return {(name, one.get("host_ip")) for name, service in services for one in service.get("ports", ())}


def test_the_manuals_proxy_settings_close_port_8000_on_every_up(config):
    [settings] = re.findall(r"```ini\n(.*?)```", (ROOT / "docs/self-hosting.md").read_text(), re.DOTALL)
    assert ports_in(config(settings)) == {("app", "127.0.0.1"), ("proxy", "0.0.0.0")}
    assert config(settings)["services"]["app"]["scale"] == 3


def test_nothing_needs_ipv6_until_it_is_asked_for(config):
    plain = config("COMPOSE_PROFILES=proxy")
    assert ports_in(plain) == {("app", "0.0.0.0"), ("proxy", "0.0.0.0")}
    assert not re.search("ipv6|::", json.dumps([plain["networks"], plain["services"]["proxy"]]))
    [setting] = re.findall(r"`(COMPOSE_FILE=.*?)`", (ROOT / "docs/self-hosting.md").read_text())
    both = config(f"COMPOSE_PROFILES=proxy\n{setting}")
    assert (both["networks"]["default"]["enable_ipv6"], ports_in(both)) == (
        True,
        {("app", None), ("proxy", None)},
    )
    trusted = environment_in(both)["LASTCARD_TRUSTED_PROXIES"].split(",")
    assert {*both["services"]["proxy"]["networks"]["default"].values()} <= {*trusted}


def test_the_images_health_check_follows_the_server_and_starts_no_python(launch, tmp_path):
    command = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
    redis = launch(RedisServer(tmp_path))
    server = launch(lastcard(tmp_path, redis.url))

    def is_healthy(**env):
        return not subprocess.run(
            [shutil.which(command[0]), *command[1:]], env={"PATH": "", **env}
        ).returncode

    assert is_healthy(PORT=str(server.port))
    assert is_healthy(LASTCARD_PORT=f"'{server.port}'", PORT="1", LASTCARD_HOST="127.0.0.1")
    redis.kill()
    wait_until(lambda: not is_healthy(PORT=str(server.port)), "bad health")
    server.kill()
    assert not is_healthy(PORT=str(server.port))


def test_the_image_installs_the_dependencies_before_it_sees_the_code_and_has_a_fixed_user():
    image = DOCKERFILE.rpartition("\nFROM ")[2]
    before, _, after = image.partition("--requirement")
    assert re.findall(r"^COPY (.*) \S+$", before, re.MULTILINE) == ["pyproject.toml constraints.txt"]
    assert re.findall(r"pip install (.*) \S+\.whl", after) == ["--no-cache-dir --no-deps --no-index"]
    assert {"USER 999:999", "VOLUME /data"} <= {*after.splitlines()}
