import re
import time
from types import SimpleNamespace

import pytest

from app.cli import main
from bench.processes import RedisServer, free_port, lastcard
from scripts.environment import ROOT
from tests.cli.command import run
from tests.client import create, http
from tests.forks import forked
from tests.web.proxies import LOGIN, caddy_with, nginx, with_password


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with forked(lastcard(tmp_path_factory.mktemp("node"), LASTCARD_TRUSTED_PROXIES="127.0.0.1")) as node:
        yield node


@pytest.fixture
def faults(capsys):
    def faults(url):
        status = main(["doctor", url])
        found = dict(re.findall(r"^FAULT (\w+): (.*)", capsys.readouterr().out, re.MULTILINE))
        assert status == bool(found)
        return found

    return faults


def test_the_documented_proxy_has_no_fault_and_a_rooms_link_will_do(launch, tmp_path, node, faults):
    proxy = launch(nginx(tmp_path, [node]))
    assert faults(f" 127.0.0.1:{proxy.port}/r/K7MQ4X#move=1 ") == {}


def test_the_recipe_for_a_rented_machine_has_no_fault(launch, tmp_path, faults):
    """With its own settings and Caddyfile, but on loopback and without a certificate."""
    guide, port = (ROOT / "docs/self-hosting.md").read_text(), free_port()
    settings, site = re.findall(r"<<'END'\n(.*?)\nEND", guide, re.DOTALL)
    node = launch(lastcard(tmp_path, **dict(line.split("=") for line in settings.splitlines())))
    site = site.replace("cards.example.com", f"http://127.0.0.1:{port}").replace(":8000", f":{node.port}")
    proxy = launch(caddy_with(tmp_path, site, port))
    assert faults(proxy.url) == {}
    assert http.get(f"{proxy.url}/metrics").status_code == 404
    assert http.post(f"{proxy.url}/api/rooms", json={"name": "Amra"}).status_code == 401


@pytest.mark.parametrize(
    ("header", "check", "remedy"),
    [
        ("Upgrade", "socket", "Upgrade and Connection"),
        ("Host", "links", "LASTCARD_PUBLIC_URL="),
        ("X-Forwarded-For", "address", "send X-Forwarded-For"),
    ],
)
def test_a_header_that_the_proxy_drops_is_named(launch, tmp_path, node, faults, header, check, remedy):
    proxy = launch(nginx(tmp_path, [node], lambda site: re.sub(f"proxy_set_header {header} .*", "", site)))
    [(failed, finding)] = faults(proxy.url).items()
    assert (failed, remedy in finding) == (check, True)


def test_wrong_settings_and_a_lost_store_are_named(launch, tmp_path):
    redis = launch(RedisServer(tmp_path))
    node = launch(lastcard(tmp_path, redis.url, LASTCARD_PUBLIC_URL="https://old.example"))
    proxy = launch(
        nginx(
            tmp_path, [node], lambda site: site.replace("$proxy_add_x_forwarded_for", "203.0.113.5"), tls=True
        )
    )
    redis.kill()
    done = run("doctor", f"https://127.0.0.1:{proxy.port}", SSL_CERT_FILE=str(tmp_path / "certificate.pem"))
    found = dict(re.findall(r"^FAULT (\w+): .*?([A-Z]+_[A-Z_]+)", done.stdout, re.MULTILINE))
    assert found == {
        "address": "LASTCARD_TRUSTED_PROXIES",
        "scheme": "LASTCARD_TRUSTED_PROXIES",
        "links": "LASTCARD_PUBLIC_URL",
        "store": "REDIS_URL",
    }


def test_a_wrong_clock_is_named(node, faults, monkeypatch):
    monkeypatch.setattr("app.cli.doctor.time", SimpleNamespace(time=lambda: time.time() - 3600))
    assert "3600 s ahead of" in faults(node.url)["clock"]


def test_nobody_there_and_no_address_are_clear(faults):
    assert "LASTCARD_PORT" in faults(f"http://127.0.0.1:{free_port()}")["page"]
    assert main(["doctor", "ftp://"]) == 2


def test_behind_a_proxys_password_the_doctor_and_a_token_still_work(launch, tmp_path, node, faults):
    proxy, seat = launch(nginx(tmp_path, [node], with_password(tmp_path))), create(node)
    assert "USER:PASSWORD@" in faults(proxy.url)["page"]
    assert faults(proxy.url.replace("//", "//{}:{}@".format(*LOGIN))) == {}
    room = f"{proxy.url}/api/rooms/{seat['code']}"
    assert http.get(room, auth=LOGIN, headers={"lastcard-token": seat["token"]}).json()["you"] == "p1"
    assert "you" not in http.get(room, auth=LOGIN).json()
