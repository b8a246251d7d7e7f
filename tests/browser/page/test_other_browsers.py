"""A round in WebKit and in Firefox, each through its own driver."""

import subprocess
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette

from bench.processes import free_port, program, wait_until
from tests.browser.drivers.chromium import keep_picture
from tests.browser.drivers.firefox import write_profile
from tests.browser.drivers.held_taps import NOTE_HELD_TAPS, tap_until_through
from tests.browser.drivers.thumbs import started, webkit_driver
from tests.client import Client, join
from tests.rigging import rig

AT_REST = """return Boolean(document.querySelector(arguments[0])) && document.getAnimations()
    .every((one) => one.playState !== 'running' || one.effect.getTiming().iterations === Infinity)"""


@contextmanager
def webkit(folder):
    with webkit_driver(folder) as driver:
        yield driver.get, driver.find_elements, driver.execute_script, driver.get_screenshot_as_png


@contextmanager
def firefox(folder):
    port = free_port()
    write_profile(folder, {"marionette.port": port})
    with started(
        program("firefox-esr"), "--headless", "--marionette", "--profile", folder, stdout=subprocess.DEVNULL
    ):
        driver = Marionette("127.0.0.1", port)
        driver.start_session(timeout=90)
        try:
            yield (
                driver.navigate,
                driver.find_elements,
                lambda script, *arguments: driver.execute_script(script, arguments, sandbox=None),
                lambda: driver.screenshot(format="binary", full=False),
            )
        finally:
            driver.delete_session()


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_round_is_played(engine, server, redis, tmp_path):
    with engine(tmp_path) as (visit, find_all, run, screenshot):

        def find(selector):
            wait_until(lambda: find_all("css selector", selector), selector)
            return find_all("css selector", selector)[0]

        def at_rest(selector):
            """A driver reads no text from what has yet to fade in."""
            wait_until(lambda: run(AT_REST, selector), f"{selector} to come to rest")
            return find(selector)

        def tap(selector):
            tap_until_through(
                lambda: at_rest(f"{selector}:not([aria-disabled], [data-fresh])").click(),
                lambda: run("return wasHeld"),
            )

        visit(server.url)
        run(NOTE_HELD_TAPS)
        find("[name=name]").send_keys("Amra")
        tap("form .main")
        guest = Client(server, join(server, at_rest(".code b").text))
        tap(".start .main")
        find(".held")
        rig(redis, guest.code, ["wild blue-2", "blue-3 blue-4 blue-5"], draw="red-skip")
        guest.until(lambda state: state["game"] and state["game"]["counts"] == [2, 3])
        tap(".rest")
        tap("[data-card=red-skip].held")
        tap(".uno[data-ready]")
        tap("[data-card=wild].held")
        find(".option")
        assert 60 < find(".discard").rect["width"] < 220
        keep_picture(engine.__name__, screenshot)
        tap(".option[data-color=blue]")
        guest.until(lambda state: state["game"]["turn"] == 1)
        guest.do("play", card="blue-3")
        tap("[data-card=blue-2][data-fits=yes]")
        assert at_rest(".verdict h1").text == "You win the round"
