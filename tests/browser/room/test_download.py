"""The files that the page offers."""

import re

import pytest

from bench.processes import lastcard
from tests.client import make_moves, start
from tests.party.parties import Party
from tests.web.proxies import nginx


def downloaded(who, link):
    with who.page.expect_download() as download:
        who.page.get_by_role("link", name=link).click()
    return download.value.path().read_text("utf-8-sig")


def after_a_round(server):
    clients = start(server, server, hand_size=3)
    make_moves(clients, 5000)
    return clients[0]


@pytest.mark.parametrize("region", ["fi-FI", "de-CH"])
def test_a_spreadsheet_has_semicolons_where_the_region_expects_them(person, server, region):
    amra, party = person(locale=region), Party(server, 4)
    amra.resume(server, after_a_round(server).seat)
    amra.remember(language="en", parties={party.code: {"organiser": party.token}})
    amra.page.reload()
    amra.open_details()
    amra.tap("Score sheet")
    assert downloaded(amra, "Download as a spreadsheet").startswith("game;round;")
    party.do("start")
    amra.page.goto(f"{server.url}/r/{party.code}")
    assert downloaded(amra, "Download as a spreadsheet").startswith("Place;Name;")


def test_a_calendar_entry_has_the_address_that_a_proxy_hides(person, launch, tmp_path):
    def under_cards(site):
        site = re.sub(r" *proxy_set_header (Host|X-Forwarded).*\n", "", site)
        return site.replace("location / {", "location /cards/ {").replace("//lastcard;", "//lastcard/;")

    server = launch(lastcard(tmp_path))
    proxy, host, guest = launch(nginx(tmp_path, [server], under_cards)), after_a_round(server), person()
    host.do("set_room", keep=True, next_evening=4102444800000)
    link = f"{proxy.url}/cards/r/{host.code}"
    guest.page.goto(link)
    assert f"URL:{link}" in downloaded(guest, "Add to calendar").splitlines()
