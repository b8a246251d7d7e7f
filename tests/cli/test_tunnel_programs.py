"""`--share` against what the real tunnels do, as the stand-in plays it."""

import time

import pytest

from bench.processes import lastcard, wait_until
from tests.cli.sharing import far_end, install, runs_in, tunnel_process
from tests.client import Client, create, http, in_step, join, make_moves

# The waits are short. The resolver is as a router's: it remembers a miss. All its names lead to loopback.
HURRIED = """
import socket
from pathlib import Path
from app.cli import main
from app.cli.tunnel import checks, programs, sharing
sharing._RECHECK_SECONDS = sharing._RETRY_SECONDS = 0.05
checks._QUICK_DNS_SECONDS, watch = 0, sharing._Supervisor._watch
sharing._Supervisor._watch = lambda *what: setattr(sharing, "_RESTART_SECONDS", 1) or watch(*what)
programs._TAILSCALE_ON_A_MAC = str(Path("Tailscale.app").absolute())
real, missed, dns = socket.getaddrinfo, Path("missed"), Path("tunnel.dns")

def resolve(name, *rest, **options):
    is_there = name in ("127.0.0.1", "api.trycloudflare.com") or (dns.exists() and name == dns.read_text())
    if not is_there:
        missed.write_text(name)
    if missed.exists() and name == missed.read_text():
        raise socket.gaierror("no such name")
    return real("127.0.0.1", *rest, **options)

socket.getaddrinfo = resolve
{more}
if __name__ == "__main__":
    main()
"""
QUIC = "cloudflared tunnel --config /dev/null --no-autoupdate --url http://127.0.0.1:PORT"
HTTP2 = QUIC.replace("tunnel", "tunnel --protocol http2")


@pytest.fixture
def share(launch, tmp_path):
    def share(*programs, options=(), url="", more="", **steering):
        for name in programs:
            install(tmp_path, name)
        for name, text in steering.items():
            (tmp_path / f"tunnel.{name}").write_text(text)
        entry = ("-c", HURRIED.format(more=more))
        return launch(lastcard(tmp_path, url, "--share", *options, entry=entry, PATH=str(tmp_path)))

    return share


def refusals_in(folder):
    file = folder / "tunnel.refused"
    return file.read_text().split() if file.exists() else []


def tunnel_state(home):
    return http.get(f"{home.url}/api/address").json()["tunnel"]


def test_a_quick_tunnel_is_checked_once_it_has_registered_and_its_name_is_never_looked_up(share, tmp_path):
    home = share("cloudflared", name="a-b-c.trycloudflare.com")
    assert far_end(home).url.startswith("http://a-b-c.trycloudflare.com:")
    assert (refusals_in(tmp_path), (tmp_path / "missed").exists()) == ([], False)


def test_its_address_is_given_out_only_once_dns_has_had_its_time(share, tmp_path):
    far_end(
        share(
            "cloudflared",
            name="a-b-c.trycloudflare.com",
            more="checks._QUICK_DNS_SECONDS = 2",
        )
    )
    assert (tmp_path / "tunnel.dns").exists()


def test_if_the_edge_is_not_where_we_think_the_name_is_used_once_it_is_old(share, tmp_path):
    old_once_in_dns = "programs.Program.age = property(lambda _: 1000 * dns.exists())"
    more = f"checks._QUICK_TUNNELS_EDGE = 'moved.example'; {old_once_in_dns}"
    far_end(share("cloudflared", name="a-b-c.trycloudflare.com", more=more))
    assert (tmp_path / "missed").read_text() == "moved.example"


@pytest.mark.parametrize(
    ("blocked", "runs"), [("quic", [QUIC, HTTP2]), ("quic http2", [QUIC, HTTP2, "tailscale funnel PORT"])]
)
def test_a_blocked_protocol_leads_to_the_other_and_then_to_the_other_program(share, tmp_path, blocked, runs):
    patience = "sharing._REGISTER_SECONDS = 3" if "http2" in blocked else ""
    far_end(share("cloudflared", "tailscale", blocked=blocked, more=patience))
    assert runs_in(tmp_path) == runs


def test_the_way_that_worked_is_the_one_that_is_started_again(share, tmp_path):
    home = share("cloudflared", "tailscale", blocked="quic")
    far_end(home)
    tunnel_process(home).kill()
    far_end(home, 2)
    assert runs_in(tmp_path) == [QUIC, HTTP2, HTTP2]


def test_the_mac_apps_tailscale_is_found_and_takes_a_port_that_is_free(share, tmp_path):
    install(tmp_path, "tailscale", "Tailscale.app")
    far_end(share(taken="443 8443"))
    assert [run.split()[2] for run in runs_in(tmp_path)] == ["PORT", "--https=8443", "--https=10000"]


def test_tailscale_keeps_its_port_through_any_other_trouble(share, tmp_path):
    share("tailscale", refuses="502", more="sharing._RESTART_SECONDS = 2")
    wait_until(lambda: (tmp_path / "tunnel.runs").exists() and len(runs_in(tmp_path)) > 1, "a second try")
    assert {*runs_in(tmp_path)} == {"tailscale funnel PORT"}


def outlasts_many_checks(home, folder, status):
    (folder / "tunnel.refuses").write_text(status)
    wait_until(lambda: len(refusals_in(folder)) > 15, "many checks")
    time.sleep(1.5)  # longer than a restart would take to come
    return (tunnel_state(home), len(runs_in(folder))) == ("up", 1)


def test_a_full_tunnel_is_not_taken_for_a_dead_one(share, tmp_path):
    far_end(home := share("cloudflared"))
    assert outlasts_many_checks(home, tmp_path, "429")


@pytest.mark.parametrize("options", [(), ("--workers", "2")], ids=["one worker", "two"])
def test_a_tunnel_that_fails_its_checks_is_restarted_only_once_its_guests_have_gone(
    share, tmp_path, redis, options
):
    home = share("cloudflared", options=options, url=redis.url)
    far, made = far_end(home), create(home)
    host, guest = players = [Client(home, made), Client(far, join(home, made["code"]))]
    in_step(players)
    host.do("start")
    assert outlasts_many_checks(home, tmp_path, "502")
    make_moves(players, 4)
    guest.socket.close()
    wait_until(lambda: len(runs_in(tmp_path)) > 1, "a restart")
