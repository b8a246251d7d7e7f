"""examples/site.html, on a site that LASTCARD_ALLOWED_ORIGINS names and on one that it does not."""

import copy
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from bench.processes import lastcard
from scripts.environment import ROOT
from tests.browser.drivers.chromium import INSECURE_HOST
from tests.client import Client, create, join
from tests.rigging import rig

FORBID_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError") } })"""
READ = """([url, options]) => fetch(url, options).then((answer) => answer.json(), () => "blocked")"""


@pytest.fixture
def port():
    """That of the site. Each of the machine's names makes another origin of it."""
    files = partial(SimpleHTTPRequestHandler, directory=ROOT / "examples")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site.server_port
        site.shutdown()


@pytest.fixture
def allowing(launch, tmp_path, redis):
    return lambda origin: launch(lastcard(tmp_path, redis.url, LASTCARD_ALLOWED_ORIGINS=origin))


def open_table(visitor, site, server):
    """Returns the same person, as they use the frame."""
    visitor.page.goto(f"{site}/site.html")
    visitor.page.get_by_label("Lastcard server").fill(server.url)
    visitor.page.get_by_label("Player").fill("Zoë & co")
    visitor.tap("Make a room")
    framed = copy.copy(visitor)
    framed.page = visitor.page.locator("iframe").element_handle().content_frame()
    return framed


@pytest.mark.parametrize("has_storage", [True, False])
def test_a_named_site_makes_a_room_and_a_round_is_played_in_its_frame(
    person, allowing, port, redis, has_storage
):
    site, visitor = f"http://{INSECURE_HOST}:{port}", person("desktop")
    server = allowing(site)
    if not has_storage:  # as where third-party cookies are blocked
        visitor.context.add_init_script(FORBID_STORAGE)
    zoe = open_table(visitor, site, server)
    expect(zoe.page.get_by_label("Your name")).to_have_value("Zoë & co")
    visitor.screenshot("framed-door")
    zoe.tap("Join", "Copy link")
    zoe.sees("Link copied.")
    code = zoe.page.locator(".code b").inner_text()
    expect(visitor.page.get_by_role("status")).to_have_text(f"Friends join at {server.url}/r/{code}")
    visitor.page.get_by_label("Player").clear()
    visitor.page.keyboard.press("Control+V")
    expect(visitor.page.get_by_label("Player")).to_have_value(f"{server.url}/r/{code}")

    Client(server, join(server, code)).until()
    zoe.sees("Eero")
    zoe.tap("Start")
    zoe.holds(5)
    rig(redis, code, ["red-4", "blue-1 blue-2"])
    zoe.holds(1)
    if has_storage:
        zoe.page.goto(zoe.page.url)
        zoe.holds(1)
    visitor.screenshot("framed-table")
    zoe.play("red-4")
    zoe.sees("You win the round")


def test_a_named_site_uses_a_token_that_it_has_but_gets_none_from_the_cookies(person, allowing, port):
    site, visitor = f"http://127.0.0.1:{port}", person()  # the browser sends cookies between ports
    server = allowing(site)
    seat = create(server)
    kept, room = f"{server.url}/api/seats/kept", f"{server.url}/api/rooms/{seat['code']}"
    visitor.context.request.post(kept, data={"code": seat["code"]}, headers={"lastcard-token": seat["token"]})
    assert seat["token"] in visitor.page.goto(kept).text()

    visitor.page.goto(f"{site}/site.html")
    for headers in ({"authorization": f"Bearer {seat['token']}"}, {"lastcard-token": seat["token"]}):
        assert visitor.page.evaluate(READ, [room, {"headers": headers}])["you"] == seat["player"]
    assert visitor.page.evaluate(READ, [f"{room}/rounds/1", {}])["code"] == "no_such_round"
    assert visitor.page.evaluate(READ, [kept, {}]) == {"tokens": {}}
    assert visitor.page.evaluate(READ, [kept, {"credentials": "include"}]) == "blocked"
    visitor.errors.clear()  # Chromium logs each refusal


@pytest.mark.parametrize("named", ["", "https://club.example"])
def test_another_site_can_neither_call_the_api_nor_frame_the_page(person, allowing, port, named):
    site, visitor, server = f"http://{INSECURE_HOST}:{port}", person(), allowing(named)
    framed = open_table(visitor, site, server)
    expect(visitor.page.get_by_role("status")).to_contain_text(f"LASTCARD_ALLOWED_ORIGINS={site}?")
    assert "was made" not in server.log()
    with visitor.page.expect_console_message(lambda note: "frame-ancestors" in note.text):
        visitor.page.locator("iframe").evaluate("(frame, url) => { frame.src = url }", create(server)["url"])
    assert not framed.page.url.startswith(server.url)
    visitor.errors.clear()
