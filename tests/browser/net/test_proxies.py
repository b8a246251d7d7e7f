"""The page behind other people's proxies."""

import re

import pytest
from playwright.sync_api import expect

from app.web.addresses.links import qr_code
from bench.processes import lastcard
from tests.browser.lobby.test_invitation import pictures
from tests.client import create
from tests.rigging import rig
from tests.web.proxies import LOGIN, nginx, with_password


def test_behind_a_proxys_password_your_rooms_are_listed(person, launch, tmp_path, server):
    proxy = launch(nginx(tmp_path, [server], with_password(tmp_path)))
    amra = person(http_credentials=dict(zip(("username", "password"), LOGIN, strict=True)))
    code = amra.create(proxy.url)
    amra.page.goto(proxy.url)
    amra.sees("Your rooms")
    amra.sees(code)
    eero = person()
    eero.join("{}/r/{}".format(proxy.url.replace("//", "//{}:{}@".format(*LOGIN)), code), "Eero")


def test_blocked_sockets_are_named_within_15_seconds_and_a_server_that_is_away_is_not(
    person, launch, tmp_path, server
):
    blocking = launch(
        nginx(tmp_path / "blocking", [server], lambda site: re.sub(".*header Upgrade.*", "", site))
    )
    dying = launch(nginx(tmp_path / "dying", [server]))
    eero, iris, code = person(), person(), create(server)["code"]
    iris.join(f"{dying.url}/r/{code}", "Iris")
    dying.kill()
    eero.page.goto(f"{blocking.url}/r/{code}")
    eero.page.get_by_label("Your name").fill("Eero")
    eero.tap("Join")
    eero.sees("This network blocks the connection")  # which waits for 15 s at most
    pictures(eero, "blocked")
    iris.sees("Reconnecting")
    for one in (eero, iris):
        one.expects_failed_requests()


@pytest.mark.parametrize(("strips", "tls"), [(True, False), (True, True), (False, False)])
def test_under_a_sub_path_everything_works_and_links_are_what_the_browser_shows(
    person, launch, tmp_path, redis, strips, tls
):
    def under_cards(site):
        site = re.sub(
            r" *proxy_set_header (Host|X-Forwarded).*\n",
            "",
            site.replace("location / {", "location /cards/ {"),
        )
        return site.replace("http://lastcard;", "http://lastcard/;") if strips else site

    server = lastcard(tmp_path, redis.url, LASTCARD_LAN_LINKS="off")
    proxy = launch(nginx(tmp_path, [server], under_cards, tls))
    root = f"{'https' if tls else 'http'}://127.0.0.1:{proxy.port}/cards"
    if not strips:
        server.env["LASTCARD_PUBLIC_URL"] = root
    launch(server)
    amra, eero = (person(ignore_https_errors=True, service_workers="block") for _ in range(2))
    code = amra.create(root)
    expect(amra.page.get_by_label("Link", exact=True)).to_have_value(f"{root}/r/{code}")
    assert amra.page.get_by_role("img", name="QR code").get_attribute("src") == qr_code(f"{root}/r/{code}")
    eero.join(f"{root}/{code}", "Eero")
    amra.tap("Start")
    amra.holds(7)
    rig(redis, code, ["red-1", "red-2"])
    amra.page.reload()
    amra.play("red-1")
    eero.open_details()
    eero.tap("Replay")
    eero.sees("Seed")
    manifest = amra.page.locator("[rel=manifest]").get_attribute("href")
    assert (manifest, amra.page.request.get(manifest).json()["start_url"]) == (
        f"{root}/manifest.webmanifest",
        "./",
    )
    amra.page.goto(f"{root}/r/{code}/tv")
    amra.sees("Amra wins")
