import pytest
from playwright.sync_api import expect

from bench.rigging import stored_room
from tests.browser.chromium import Person, chromium
from tests.client import Client, create, join
from tests.rigging import rig


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def person(browser):
    """Opens a browser of its own. Any console error or alert box fails the test."""
    people = []

    def person(*arguments, **options):
        people.append(Person(browser, *arguments, **options))
        return people[-1]

    yield person
    errors = [error for one in people for error in one.errors]
    for one in people:
        one.context.close()
    assert errors == []


@pytest.fixture
def dealt(person, server, redis):
    """A browser as host in seat 0 of a rigged round. The other seats are plain sockets."""

    def dealt(hands, rules=None, names=(), browser=None, **position):
        seat = create(server, seats=10, **(rules or {}))
        names = [*names, *(f"Guest {number}" for number in range(1, 10))][: len(hands) - 1]
        others = [Client(server, join(server, seat["code"], name)) for name in names]
        host = browser or person()
        host.resume(server, seat)
        host.page.locator(".start .main").click()
        host.page.locator(".held").first.wait_for()
        rig(redis, seat["code"], hands, **position)
        host.code, host.link = seat["code"], seat["url"]
        version = stored_room(redis, seat["code"]).version
        for other in others:
            other.until(lambda state: state["version"] >= version)
        host.holds(len(hands[0].split()))
        expect(host.page.locator(".held[aria-disabled]")).to_have_count(0)
        return host, *others

    return dealt
