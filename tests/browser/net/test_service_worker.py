"""Installing, and the page that stands in offline."""

import pytest
from playwright.sync_api import expect

from app import __version__
from bench.processes import lastcard
from tests.browser.drivers.chromium import INSECURE_HOST
from tests.client import http


@pytest.mark.real_durations
def test_it_can_be_installed_and_opens_to_a_friendly_page_offline(person, launch, tmp_path):
    server, amra = launch(lastcard(tmp_path)), person(locale="fi")
    amra.page.goto(server.url)
    amra.page.wait_for_function(
        "async () => navigator.serviceWorker.controller && await caches.match('offline.json')"
    )
    amra.page.evaluate("navigator.serviceWorker.ready")
    amra.page.wait_for_timeout(300)
    manifest = http.get(f"{server.url}/manifest.webmanifest").json()
    assert all(http.get(f"{server.url}/{icon['src']}").content[1:4] == b"PNG" for icon in manifest["icons"])
    assert amra.context.new_cdp_session(amra.page).send("Page.getAppManifest")["errors"] == []
    server.kill()
    amra.page.reload()
    expect(amra.page.get_by_role("heading")).to_have_text("Ei yhteyttä")
    assert amra.violations() == []
    server.start()
    amra.page.get_by_role("link").click()
    amra.sees("Luo huone")
    amra.expects_failed_requests()


def test_on_plain_http_what_is_missing_is_not_offered(person, server):
    amra = person()
    amra.create(f"http://{INSECURE_HOST}:{server.port}")
    amra.tap("Menu", "Settings")
    amra.sees(f"Lastcard {__version__}")
    expect(amra.page.get_by_label("Notify me of my turn")).to_have_count(0)
