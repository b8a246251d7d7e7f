import re

import pytest
from playwright.sync_api import expect

from app.web.addresses.links import qr_code
from bench.processes import lastcard
from tests.proxies import nginx
from tests.rigging import rig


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
    eero.tap("Replay")
    eero.sees("Seed")
    manifest = amra.page.locator("[rel=manifest]").get_attribute("href")
    assert (manifest, amra.page.request.get(manifest).json()["start_url"]) == (
        f"{root}/manifest.webmanifest",
        "./",
    )
    amra.page.goto(f"{root}/r/{code}/tv")
    amra.sees("Amra wins")


def test_the_password_is_asked_for_once_and_never_of_a_guest(person, launch, tmp_path):
    server, amra, eero = launch(lastcard(tmp_path, LASTCARD_PASSWORD="sesame")), person(), person()
    amra.page.goto(server.url)
    amra.page.get_by_label("Your name").fill("Amra")
    amra.page.get_by_label("password").fill("barley")
    amra.tap("Make a room")
    amra.sees("needs its password")
    amra.page.get_by_label("password").fill("sesame")
    amra.tap("Make a room")
    amra.sees("Start")
    eero.join(f"{server.url}/r/{amra.create(server.url)}", "Eero")
    amra.expects_failed_requests()
