"""What a first visit loads, and what the page does when a file is slow or missing."""

import pytest
from playwright.sync_api import expect

from app.web.assets import site
from tests.client import Client, create, join
from tests.project.test_languages import LANGUAGES
from tests.web.proxies import nginx


def test_a_browser_that_is_too_old_gets_a_plain_message(person, server):
    old = person(service_workers="block")
    old.page.route("**/main.js", lambda route: route.fulfill(body="a ~~> b", content_type="text/javascript"))
    old.page.goto(server.url)
    expect(old.page.get_by_text("too old for Lastcard")).to_be_visible()
    old.errors.clear()


def weight(language):
    return len(site().files[f"languages/{language}.json"].gzipped)


@pytest.mark.real_durations
@pytest.mark.parametrize("way", ["against bots", "as the host", "by a link"])
def test_a_first_visit_loads_at_most_80_kb_and_all_from_its_own_origin(person, server, record_property, way):
    language = max(LANGUAGES, key=weight)
    guest, requests = person(locale=language), []
    guest.page.add_init_script("window.lastcardDurations = {poll: 1e6}")  # or a busy machine adds requests
    guest.page.on("requestfinished", lambda request: requests.append(request))
    words, host = LANGUAGES[language], create(server)
    eero = Client(server, host)
    guest.page.goto(host["url"] if way == "by a link" else server.url)
    if way == "against bots":
        guest.tap(words["home.bots"])
    else:
        guest.page.locator("[name=name]").fill("Amra")
        guest.page.keyboard.press("Enter")
        guest.page.locator(".lobby .players" if way == "by a link" else ".lobby .qr").wait_for()
        if way == "by a link":
            eero.do("start")
        else:
            Client(server, join(server, guest.page.locator(".code b").inner_text()))
            guest.page.locator(".start .main").click()
    guest.holds(7)
    guest.page.locator(".me").click()
    guest.page.locator(".tray").wait_for()  # so the scenes have come too
    total = sum(max(0, request.sizes()["responseBodySize"]) for request in requests)  # below 0 if cached
    record_property("bytes", total)
    assert {request.url.split("/")[2] for request in requests} == {f"127.0.0.1:{server.port}"}
    assert 20_000 < total <= 80_000


def test_what_others_add_to_the_page_stops_nothing(person, launch, tmp_path, server):
    added = (
        "<script src=/gone.js></script><script src=/broken.js></script><link rel=stylesheet href=/gone.css>"
    )
    adding = f"""listen 80; location = /broken.js {{ default_type text/javascript; return 200 "}}"; }}
        sub_filter </head> "{added}</head>";"""

    def add(site):
        site = site.replace("proxy_pass", 'proxy_set_header Accept-Encoding ""; proxy_pass')
        return site.replace("listen 80;", adding)

    proxy, amra, loads = launch(nginx(tmp_path, [server], add)), person(), []
    amra.page.on("load", loads.append)
    amra.create(proxy.url)
    amra.page.wait_for_timeout(1700)
    assert (len(loads), amra.page.locator("#too-old").is_visible()) == (1, False)
    assert "Unexpected token '}'" in amra.errors
    amra.errors.clear()


def test_a_page_whose_files_belong_to_another_version_loads_again(person, server):
    guest = person()
    guest.page.route("**/main.js", lambda route: route.fulfill(status=404), times=1)
    guest.page.goto(server.url)
    expect(guest.button("Make a room")).to_be_visible()
    guest.expects_failed_requests()


def test_the_join_screen_needs_no_second_request_and_the_tv_no_preload(person, server):
    seat, guest = create(server), person()
    guest.page.route(f"**/api/rooms/{seat['code']}", lambda route: None)  # never answered
    guest.page.goto(seat["url"])
    guest.sees("Amra")
    expect(guest.button("Join")).to_be_visible()
    guest.page.goto(f"{seat['url']}/tv")
    guest.sees(seat["code"])
    expect(guest.page.locator("#glance")).to_have_count(0)


def test_a_slow_line_shows_the_name_until_the_script_is_there(person, server):
    guest, held = person(locale="fi"), []
    guest.page.route("**/main.js", lambda route: held.append(route))
    guest.page.goto(create(server)["url"], wait_until="commit")
    guest.sees("Huonetta avataan")
    for size in ("desktop", "phone"):
        guest.resize(size)
        guest.screenshot(f"splash-{size}")
    held[0].continue_()
    guest.sees("Amra")
    expect(guest.page.locator(".splash")).to_have_count(0)
