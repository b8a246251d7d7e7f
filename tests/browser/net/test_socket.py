"""The socket reconnects, and delivers each command once."""

import time

from playwright.sync_api import expect

from bench.processes import lastcard
from bench.rigging import rewrite, with_clocks
from tests.client import Client, create, join

KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(url) { window.socket = super(url) } }"""


def test_open_pages_carry_on_after_kill_9_and_a_tap_made_meanwhile_counts_once(person, launch, tmp_path):
    server, amra = launch(lastcard(tmp_path)), person()
    seat = join(server, amra.create(server.url))
    amra.tap("Start")
    amra.holds(7)
    server.kill()
    amra.sees("Reconnecting")
    amra.tap("Draw")
    server.start()
    amra.holds(8)
    assert Client(server, seat).until()["game"]["counts"] == [8, 7]
    amra.expects_failed_requests()


def test_a_phone_that_wakes_with_a_dead_socket_returns_to_the_present(dealt, person, redis):
    phone, frozen = person(), set()

    def relay(page_side):
        server_side = page_side.connect_to_server()
        server_side.on_message(lambda message: page_side in frozen or page_side.send(message))
        sockets.append(page_side)

    sockets = []
    phone.page.route_web_socket("**/ws/*", relay)
    amra, guest = dealt(["red-1 red-2", "red-draw2 red-3 red-4"], turn=1, browser=phone)
    frozen.update(sockets)
    guest.do("play", card="red-draw2")
    amra.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    amra.holds(4)
    expect(amra.page.locator(".sign")).to_have_count(0)
    rewrite(redis, amra.code, lambda room: with_clocks(room, turn_ends=int(time.time() * 1000) + 9000))
    expect(amra.page.get_by_role("timer")).to_be_visible()


def test_a_command_is_not_written_to_a_socket_that_is_closing(person, server):
    """Chromium logs such a write as an error, which fails any test."""
    seat, eero = create(server), person()
    eero.page.add_init_script(KEEP_SOCKET)
    eero.join(seat["url"], "Eero")
    expect(eero.button("Ready")).to_be_enabled()
    eero.button("Ready").evaluate("(button) => { socket.close(); button.click() }")
    eero.sees("Not ready after all")
    assert eero.errors == []
