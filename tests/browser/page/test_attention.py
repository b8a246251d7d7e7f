"""The tab's title, the wake lock and the notification of a turn."""

import pytest
from playwright.sync_api import expect

from tests.browser.drivers.thumbs import CLICK
from tests.client import Client, create, join

NOTES = """() => {
    window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes.push(at); start.call(this, at) } }"""
WAKE_LOCK = """() => {
    window.asked = 0;
    const request = async () => { if (++asked === 1) throw new Error('refused'); return {release() {}} };
    Object.defineProperty(navigator, 'wakeLock', {value: {request}}) }"""
SPIES = """window.spied = [];
    navigator.wakeLock.request = async (kind) => { spied.push(kind); return {release() {}} };
    ServiceWorkerRegistration.prototype.showNotification = async (title) => spied.push(title);
    window.Notification = class {
        static permission = 'granted';
        static requestPermission = async () => 'granted';
        constructor(title) { spied.push(`${title}, from the page`) }
    };
    const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
    const allowed = new Promise((yes, no) => { window.allowWorker = (is) => (is ? yes : no)() });
    navigator.serviceWorker.register = (url) => allowed.then(() => register(url))"""


def test_a_refused_wake_lock_is_asked_for_at_the_next_tap_and_an_away_host_hears_of_a_guest(thumb):
    seat = create(thumb.server)
    thumb.open(tokens={seat["code"]: seat["token"]})
    thumb.run(WAKE_LOCK)
    thumb.run(NOTES)
    thumb.tap(".my-rooms button")
    thumb.until("() => asked === 1")
    for _ in range(2):
        thumb.gesture([thumb.spot(".bar p"), *CLICK])
    assert thumb.run("() => asked") == 2

    thumb.run("() => { document.hasFocus = () => false }")
    guest = Client(thumb.server, join(thumb.server, seat["code"], "Eero"))
    thumb.until("() => document.title.startsWith('Eero is here') && notes.length === 3")
    guest.write(id=1, type="leave")
    thumb.until("(code) => document.title.startsWith(code)", seat["code"])


def test_the_title_tells_of_a_turn_only_while_the_table_waits_for_it(thumb):
    [guest] = thumb.deal(["red-1 red-2", "red-3"])
    for command, is_told in (("pause", False), ("resume", True)):
        guest.do(command)
        thumb.until("(is) => document.title.startsWith('Your turn') === is", is_told)


@pytest.mark.real_durations
@pytest.mark.parametrize(("has_worker", "told"), [(True, "Your turn"), (False, "Your turn, from the page")])
def test_the_screen_stays_awake_and_a_hidden_tab_is_notified_of_its_turn(dealt, person, has_worker, told):
    """The turn comes before the worker has started."""
    phone = person()
    phone.page.add_init_script(SPIES)
    amra, guest = dealt(["red-1 red-2", "red-3 red-4 red-5"], turn=1, browser=phone)
    amra.tap("Menu", "Settings")
    amra.page.get_by_label("Notify me of my turn").click()
    expect(amra.page.get_by_label("Notify me of my turn")).to_be_checked()
    amra.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    guest.do("play", card="red-3")
    amra.has_heard("Your turn")
    amra.page.evaluate("allowWorker", has_worker)
    amra.page.wait_for_function("() => spied.length > 1")
    assert amra.page.evaluate("spied") == ["screen", told]
