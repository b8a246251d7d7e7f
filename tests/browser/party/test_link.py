"""A party's link, which looks like a room's."""

from tests.browser.drivers.partying import give_name
from tests.party.parties import Party


def test_opening_a_party_s_link_logs_no_error(person, server):
    guest, party = person(), Party(server)
    guest.page.goto(f"{server.url}/r/{party.code}")
    give_name(guest, "Amra")
    guest.page.reload()
    guest.sees("Amra")
    assert guest.errors == []
