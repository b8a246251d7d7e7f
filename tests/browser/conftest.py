import pytest
from playwright.sync_api import Locator, expect

from bench.processes import lastcard
from bench.rigging import stored_room
from tests.browser.drivers.chromium import PATIENCE_MS, QUICK, Person, chromium
from tests.browser.drivers.held_taps import insisting, once_enabled
from tests.browser.drivers.thumbs import ChromiumThumb, WebKitThumb, webkit_driver
from tests.client import Client, create, join
from tests.rigging import rig

# Breaks and empty tables wait for the test, however slow the machine is.
PATIENT = """
from app.cli import main
from app.party import schedule, tables
schedule.BREAK_MS = schedule.ARRIVAL_MS = tables.STAND_IN_AFTER_MS = 500_000
main()
"""


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def is_quick(request):
    return not request.node.get_closest_marker("real_durations")


@pytest.fixture
def person(browser, is_quick, request, monkeypatch):
    """Opens a browser of its own. Any console error or alert box fails the test."""
    for act in (Locator.click, Locator.check, Locator.uncheck):
        monkeypatch.setattr(Locator, act.__name__, insisting(act, waits_for_gate=not is_quick))
    monkeypatch.setattr(Locator, "press", once_enabled(Locator.press))
    people, motion = [], "no-preference" if request.node.get_closest_marker("animated") else "reduce"

    def person(*arguments, **options):
        options = {"reduced_motion": motion, "is_quick": is_quick, **options}
        people.append(Person(browser, *arguments, **options))
        return people[-1]

    yield person
    errors = [error for one in people for error in one.errors]
    for one in people:
        one.context.close()
    assert errors == []


@pytest.fixture
def crowded(monkeypatch):
    """A dozen pages share one test's part of the machine. So they get more time, and draw no clocks."""
    monkeypatch.setattr("tests.browser.drivers.chromium.QUICK", f"{QUICK}; lastcardDurations.tick = 1e6")
    monkeypatch.setattr(Person, "patience_ms", 4 * PATIENCE_MS)
    expect.set_options(timeout=Person.patience_ms)
    yield
    expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def webkit(tmp_path_factory):
    with webkit_driver(tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


@pytest.fixture(params=["chromium", "webkit"])
def thumb(request, is_quick, server, redis):
    """A phone in each engine. Any error in the page fails the test."""
    if request.param == "webkit":
        thumb = WebKitThumb(request.getfixturevalue("webkit"), server, redis)
    else:
        thumb = ChromiumThumb(request.getfixturevalue("browser"), is_quick, server, redis)
    thumb.resize(390, 844)
    yield thumb
    errors = thumb.run("() => window.errors")
    thumb.close()
    assert errors == []


@pytest.fixture
def dealt(person, server, redis):
    """A browser as host in seat 0 of a rigged round. The other seats are plain sockets."""

    def dealt(hands, rules=None, names=(), browser=None, **position):
        seat = create(server, seats=10, **(rules or {}))
        names = [*names, *(f"Guest {number}" for number in range(1, 10))][: len(hands) - 1]
        others = [Client(server, join(server, seat["code"], name)) for name in names]
        for other in others:
            other.until()
        Client(server, seat).do("start")
        rig(redis, seat["code"], hands, **position)
        host = browser or person()
        host.resume(server, seat)
        host.code, host.link = seat["code"], seat["url"]
        version = stored_room(redis, seat["code"]).version
        for other in others:
            other.until(lambda state: state["version"] >= version)
        host.holds(len(hands[0].split()))
        expect(host.page.locator(".held[data-fresh]")).to_have_count(0)
        return host, *others

    return dealt


@pytest.fixture
def patient(launch, tmp_path, redis):
    return launch(lastcard(tmp_path, redis.url, entry=("-c", PATIENT)))


@pytest.fixture
def visitor(person):
    """Asking a room's route about a party's code is refused, and Chromium logs that."""
    people = []

    def visitor(url, size="phone"):
        people.append(person(size, service_workers="block"))
        people[-1].page.goto(url)
        return people[-1]

    yield visitor
    for one in people:
        one.expects_failed_requests()
