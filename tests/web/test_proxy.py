import re
import time

import pytest

from bench.processes import lastcard
from bench.rigging import stored_room
from tests.client import Client, create, http, make_moves, start
from tests.web.proxies import WITH_TWO_ADAPTERS, caddy, nginx

IDLE_SECONDS = 3
PINGS_OFTEN = "from app.cli import main, serve; serve.UVICORN_OPTIONS['ws_ping_interval'] /= 10; main()"


@pytest.mark.parametrize("replicas", [1, 2])
def test_behind_caddy_a_rooms_sockets_share_a_replica_and_outlive_it(launch, tmp_path, redis, replicas):
    nodes = [launch(lastcard(tmp_path, redis.url)) for _ in range(replicas)]
    proxy = launch(caddy(tmp_path, nodes))
    tables = [start(*[proxy] * 3) for _ in range(16)]
    homes = [{player.socket.node for player in stored_room(redis, host.code).members} for host, *_ in tables]
    assert ({*map(len, homes)}, len(set().union(*homes))) == ({1}, replicas)
    assert http.get(f"{proxy.url}/metrics").status_code == 404
    for node in nodes[1:]:
        node.kill()
    for clients in tables:
        make_moves([Client(proxy, client.seat) for client in clients], 1)


def test_behind_nginx_links_are_public_and_sockets_outlive_the_idle_timeout(launch, tmp_path, redis):
    settings = {"entry": ("-c", PINGS_OFTEN), "LASTCARD_TRUSTED_PROXIES": "127.0.0.1"}
    nodes = [launch(lastcard(tmp_path, redis.url, **settings)) for _ in range(2)]
    proxy = launch(
        nginx(
            tmp_path,
            nodes,
            lambda site: site.replace("listen 80;", f"listen 80; proxy_read_timeout {IDLE_SECONDS}s;"),
        )
    )
    made = http.post(
        f"{proxy.url}/api/rooms", json={"name": "Amra"}, headers={"host": "cards.example"}
    ).json()
    assert made["url"] == f"http://cards.example/r/{made['code']}"
    assert http.get(f"{proxy.url}/metrics").status_code == 404
    clients = start(*[proxy] * 4, turn_seconds=0)
    time.sleep(IDLE_SECONDS + 1)
    make_moves(clients, 4)


@pytest.mark.parametrize(
    ("trusted", "scheme", "last"), [("", "http", 429), ("10.0.0.0/8, 127.0.0.1", "https", 404)]
)
def test_forwarded_headers_are_believed_only_from_a_configured_proxy(launch, tmp_path, trusted, scheme, last):
    server = launch(lastcard(tmp_path, LASTCARD_TRUSTED_PROXIES=trusted, LASTCARD_RATE_LIMITS="on"))
    made = http.post(f"{server.url}/api/rooms", json={"name": "Amra"}, headers={"x-forwarded-proto": "https"})
    assert made.json()["url"].startswith(f"{scheme}://")
    statuses = [
        http.get(
            f"{server.url}/api/rooms/AAAAAA", headers={"x-forwarded-for": f"198.51.100.{number}"}
        ).status_code
        for number in range(130)
    ]
    assert max(statuses) == last


@pytest.mark.parametrize(
    "edit", [str, lambda site: re.sub("proxy_(set_header|http_version) .*", "", site)], ids=["ours", "bare"]
)
def test_a_proxy_gets_neither_the_metrics_nor_the_machines_address(launch, tmp_path, edit):
    node = launch(lastcard(tmp_path, entry=("-c", WITH_TWO_ADAPTERS)))
    proxy = launch(nginx(tmp_path, [node], edit))

    def learns(url):
        pages = [http.get(f"{url}{path}").text for path in ("/", "/api/address", "/api/checkup")]
        return http.get(f"{url}/metrics").status_code, ["192.168.1.20" in page for page in pages]

    assert [learns(node.url), learns(proxy.url)] == [(200, [True] * 3), (404, [False] * 3)]


def test_the_public_url_setting_wins(launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PUBLIC_URL=' "HTTPS://Cards.example/" '))
    assert create(server)["url"].startswith("https://cards.example/r/")
