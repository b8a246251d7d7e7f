import signal

import psutil
import pytest

from app.cli.tunnel.programs import addresses_in
from app.web.addresses.links import is_fleeting, reach_of
from bench.processes import lastcard, wait_until
from tests.cli.command import run
from tests.cli.sharing import STAND_IN, far_end, install, runs_in, sharing, tunnel_process
from tests.client import Client, create, http, in_step, join, make_moves


@pytest.fixture(scope="module")
def home(tmp_path_factory, server):
    """Its tunnel prints another Lastcard's address first."""
    folder = tmp_path_factory.mktemp("shared")
    with sharing(folder, others=server.url, LASTCARD_RATE_LIMITS="on") as home:
        far_end(home)
        yield home
        assert "Traceback" not in home.log(), home.log()


def make_room(server, headers=None, **body):
    return http.post(f"{server.url}/api/rooms", json={"name": "Amra", **body}, headers=headers)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_links_use_the_address_that_leads_through_the_tunnel(home):
    far, made = far_end(home), create(home)
    assert far.port in {one.laddr.port for one in tunnel_process(home).net_connections()}
    assert made["url"] == f"{far.url}/r/{made['code']}"
    assert "▀" in home.log()
    told = http.get(f"{home.url}/api/address").json()
    assert told == {"origin": far.url, "reach": "anyone", "fleeting": True, "tunnel": "up", "adapters": []}


def test_through_the_tunnel_only_making_a_room_needs_the_password(home):
    far = far_end(home)
    as_the_host = {"host": f"localhost:{home.port}", "x-forwarded-for": "127.0.0.1"}
    assert [make_room(far, claim).status_code for claim in (None, as_the_host)] == [401, 401]
    assert make_room(far, password=far.password).status_code == 201
    assert make_room(home, {"x-forwarded-for": "203.0.113.9"}).status_code == 201
    assert Client(far, join(far, create(home)["code"])).until()["you"] == "p2"
    assert far.password not in http.get(far.url).text


def test_through_the_tunnel_a_party_needs_the_password_too(home):
    far = far_end(home)
    assert http.post(f"{far.url}/api/parties", json={}).status_code == 401
    made = http.post(f"{far.url}/api/parties", json={"password": far.password}).json()
    assert made["url"] == f"{far.url}/r/{made['code']}"


def test_metrics_are_served_only_at_home(home):
    far = far_end(home)
    assert [http.get(f"{one.url}/metrics").status_code for one in (home, far)] == [200, 404]
    assert http.get(f"{far.url}/x/metrics", headers={"x-forwarded-prefix": "/x"}).status_code == 404


def test_each_guest_has_limits_of_their_own_whoever_they_claim_to_be(home):
    far = far_end(home)

    def guess(guest, claim, password="wrong"):
        return make_room(
            far, {"guest-address": guest, "x-forwarded-for": claim}, password=password
        ).status_code

    assert [guess("198.51.100.1", f"192.0.2.{number}") for number in range(11)] == [401] * 10 + [429]
    assert guess("198.51.100.2", "198.51.100.1", far.password) == 201


def test_the_doctor_finds_no_fault_with_the_tunnel(home):
    done = run("doctor", far_end(home).url)
    assert done.returncode == 0, done.stdout


def test_a_tunnel_that_dies_is_started_again_while_the_game_goes_on(launch, tmp_path, redis):
    home = launch(sharing(tmp_path, "--workers", "2", redis_url=redis.url, LASTCARD_PASSWORD="open sesame"))
    far = far_end(home)
    made = make_room(far, password="open sesame").json()
    players = [Client(home, made), Client(home, join(far, made["code"]))]
    players[0].do("start")
    in_step(players)
    (tmp_path / "tunnel.port").write_text(str(far.port))
    tunnel_process(home).kill()
    wait_until(lambda: http.get(f"{home.url}/api/address").json()["tunnel"] == "down", "the bad news")
    make_moves(players, 2)
    wait_until(lambda: "back, at the same address" in home.log(), "the tunnel")
    make_moves([Client(far, player.seat) for player in players], 2)
    assert (make_room(home).status_code, "sesame" in home.log()) == (401, False)


@pytest.mark.parametrize(
    ("name", "ending", "arguments"),
    [
        ("cloudflared", signal.SIGKILL, "tunnel --config /dev/null --no-autoupdate --url http://127.0.0.1:"),
        ("tailscale", signal.SIGTERM, "funnel "),
    ],
)
def test_an_installed_program_is_found_and_ends_with_the_server(launch, tmp_path, name, ending, arguments):
    install(tmp_path, name)
    home = launch(lastcard(tmp_path, "", "--share", PATH=str(tmp_path)))
    far_end(home)
    assert runs_in(tmp_path) == [f"{name} {arguments}PORT"]
    tunnel = tunnel_process(home)
    home.process.send_signal(ending)
    wait_until(lambda: has_ended(tunnel), "the tunnel to end", 10)


def test_no_tunnel_is_opened_unasked(launch, tmp_path):
    home = launch(lastcard(tmp_path, LASTCARD_SHARE_COMMAND=f"{STAND_IN} tailscale {{port}}"))
    assert psutil.Process(home.process.pid).children() == []
    assert http.get(f"{home.url}/api/address").json()["tunnel"] is None


@pytest.mark.parametrize(
    ("command", "advice"),
    [("", "To install it"), ("absent 8000", "must have {port}"), ("absent {port}", "no such program")],
)
def test_with_no_program_to_run_it_says_what_to_do_and_stops(tmp_path, command, advice):
    env = {"PATH": str(tmp_path), "LASTCARD_DATA_DIR": str(tmp_path), "LASTCARD_SHARE_COMMAND": command}
    done = run("--share", "--host", "127.0.0.1", "--port", 0, **env)
    assert (done.returncode, advice in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("line", "addresses"),
    [
        ("INF |  https://a-b-c.trycloudflare.com   |", ["https://a-b-c.trycloudflare.com"]),
        ('failed: Post "https://api.trycloudflare.com/tunnel"', []),
        ("(https://www.cloudflare.com/website-terms/), https://login.tailscale.com/f/funnel?node=1", []),
        ("https://den.tail1234.ts.net/", ["https://den.tail1234.ts.net"]),
        (
            '{"url":"https://x.example:8443/cards"} or http://y.example.',
            ["https://x.example:8443/cards", "http://y.example"],
        ),
    ],
)
def test_addresses_are_read_out_of_a_line(line, addresses):
    assert addresses_in(line) == addresses


@pytest.mark.parametrize(
    ("origin", "reach", "fleeting"),
    [
        ("http://localhost:8000", "computer", False),
        ("http://[::1]:8000", "computer", False),
        ("http://192.168.1.20:8000", "network", False),
        ("http://den.local", "network", False),
        ("https://cards.example.com/uno", "anyone", False),
        ("https://a-b-c.trycloudflare.com", "anyone", True),
    ],
)
def test_an_address_says_who_can_open_it_and_whether_it_lasts(origin, reach, fleeting):
    assert (reach_of(origin), is_fleeting(origin, False)) == (reach, fleeting)


def test_of_the_tunnels_only_tailscales_address_lasts_on_any_port():
    origins = ("https://den.tail1234.ts.net", "https://den.tail1234.ts.net:8443", "https://x.ngrok.example")
    assert [is_fleeting(origin, True) for origin in origins] == [False, False, True]
