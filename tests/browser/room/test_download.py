"""The files that the page offers."""

import pytest

from tests.client import make_moves, start
from tests.party.parties import Party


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
    assert downloaded(amra, "Standings as CSV").startswith("Place;Name;")
