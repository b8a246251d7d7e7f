"""One way to use the page in both Chromium and WebKit, whose drivers have nothing in common."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from bench.processes import program, wait_until
from bench.rigging import stored_room
from tests.browser.drivers.chromium import STAYS_NEAR, keep_picture, new_context, violations
from tests.browser.drivers.held_taps import NOTE_HELD_TAPS, tap_until_through
from tests.client import PATIENCE, Client, create, join
from tests.rigging import rig

FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
# Rounded corners and the fan's tilt would hide the corners of a square that a thumb does hit.
SQUARED = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('* { border-radius: 0 !important } .held { --bend: 0 !important }');
    document.adoptedStyleSheets = [sheet] }"""
WATCH = """() => {
    window.errors = [];
    window.presses = [];
    addEventListener('error', ({message}) => errors.push(message));
    addEventListener('unhandledrejection', ({reason}) => errors.push(`${reason}`));
    addEventListener('pointerdown', ({timeStamp}) => presses.push(timeStamp), true) }"""
AT_REST = """() => document.getAnimations()
    .every((one) => one.playState !== 'running' || one.effect.getTiming().iterations === Infinity)"""
SPOT = """(selector, text) => {
    const nameOf = (one) =>
        one.ariaLabel ?? (one.querySelector('.choice > .who')?.firstChild ?? one).textContent;
    const found = [...document.querySelectorAll(selector)].find((one) => !text || nameOf(one) === text);
    if (!found || found.matches('[aria-disabled], [data-fresh]')) return null;
    if ([found, document.querySelector('.sheet')].some((one) => one?.getAnimations().length)) return null;
    found.scrollIntoView({block: 'center', inline: 'nearest'});
    const {x, y, width, height} = found.getBoundingClientRect();
    const [across, down] = found.matches('.held') ? [16, 24] : [width / 2, height / 2];
    const spot = [x + across, y + down].map(Math.round);
    return found.contains(document.elementFromPoint(...spot)) ? spot : null }"""
# The QR code, and for the host a word on who can open the link, come late and push the lobby down.
LOBBY_IS_WHOLE = """() => {
    const has = (selector) => Boolean(document.querySelector(selector));
    return !has('.lobby .invitation') || (has('.link') && (has('.reach') || !has('[name=door]'))) }"""
# A move that is made before it comes is taken for an old one, and is no news.
HAS_JOURNAL = "() => performance.getEntriesByType('resource').some(({name}) => name.endsWith('/journal'))"
CLICK = ["down", "up"]


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit_driver(folder):
    # The browser's own toolbar would keep its window wider than a phone.
    (folder / ".config/gtk-3.0").mkdir(parents=True)
    (folder / ".config/gtk-3.0/gtk.css").write_text(
        "* { min-width: 0; padding: 0; margin: 0; border-width: 0 }"
    )
    display = ("-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24")
    with started(program("Xvfb"), *display, stdout=subprocess.PIPE) as screen:
        env = {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}", "HOME": str(folder)}
        env.pop("XDG_CONFIG_HOME", None)
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # with no graphics card, compositing doubles the CPU
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
        driver = webdriver.WebKitGTK(options=options, service=service)
        try:
            yield driver
        finally:
            driver.quit()


class Thumb:
    """A gesture is a list of steps: a point to move to, "down", "up", or milliseconds to wait."""

    def __init__(self, server, redis):
        self.server, self.redis = server, redis

    def open(self, path="/", **memory):
        """Loads the page in a browser that remembers this, and nothing else."""
        self.load(f"{self.server.url}/healthz")
        self.run("(memory) => { localStorage.lastcard = JSON.stringify(memory) }", {"tips": [], **memory})
        self.visit(path)

    def visit(self, path):
        self.load(self.server.url + path)
        self.run(WATCH)
        self.run(f"() => {NOTE_HELD_TAPS}")
        self.find(".screen")

    def enter(self, seat, **memory):
        self.code = seat["code"]
        self.open(f"/r/{self.code}", tokens={self.code: seat["token"]}, **memory)
        self.find(".bar")
        self.until(LOBBY_IS_WHOLE)

    def deal(self, hands, rules=None, names=(), memory=None, **position):
        """Sits in seat 0 of a rigged round, and returns the other seats, which are plain sockets."""
        seat = create(self.server, seats=10, **{"turn_seconds": 0, **(rules or {})})
        self.code, self.seat = seat["code"], seat
        names = [*names, *(f"Guest {number}" for number in range(1, 10))][: len(hands) - 1]
        others = [Client(self.server, join(self.server, self.code, name)) for name in names]
        for other in others:
            other.until()
        Client(self.server, seat).do("start")
        rig(self.redis, self.code, hands, **position)
        self.enter(seat, **(memory or {}))
        self.until(HAS_JOURNAL)
        self.holds(hands[0])
        return others

    def rig(self, hands, **position):
        rig(self.redis, self.code, hands, **position)
        self.holds(hands[0])

    @property
    def room(self):
        return stored_room(self.redis, self.code)

    def until(self, script, *arguments):
        found = []
        wait_until(
            lambda: found.append(self.run(script, *arguments)) or found[-1], f"{script} {arguments}", PATIENCE
        )
        return found[-1]

    def find(self, selector):
        self.until("(selector) => Boolean(document.querySelector(selector))", selector)

    def lacks(self, selector):
        self.until("(selector) => !document.querySelector(selector)", selector)

    def texts(self, selector):
        return self.run(
            "(all) => [...document.querySelectorAll(all)].map((one) => one.textContent)", selector
        )

    def sees(self, text, selector="#app"):
        self.until(
            "(text, within) => document.querySelector(within)?.textContent.includes(text)", text, selector
        )

    def hand(self):
        return self.run("() => [...document.querySelectorAll('.held')].map((card) => card.dataset.card)")

    def holds(self, cards):
        faces = sorted(card.split("/")[0] for card in cards.split())
        wait_until(lambda: sorted(self.hand()) == faces, f"the hand to be {cards}", PATIENCE)

    def rest(self):
        self.until(AT_REST)

    def spot(self, selector, text=None):
        """Where to press a control, once it is still, uncovered and through the gate."""
        return tuple(self.until(SPOT, selector, text))

    def tap(self, selector, text=None):
        tap_until_through(
            lambda: self.gesture([self.spot(selector, text), *CLICK]),
            lambda: self.run("() => window.wasHeld"),
        )

    def press(self, *labels):
        for label in labels:
            self.tap("button", label)

    def play(self, card):
        self.tap(f".held[data-card={card}][data-fits=yes]")

    def drag(self, *points):
        self.gesture([points[0], "down", *points[1:], 100, "up"])

    def fill(self, selector, text):
        self.tap(selector)
        self.keys(*text)

    def choose(self, name, value):
        self.find(f"[name={name}]")
        script = "(name, value) => Object.assign(document.querySelector(`[name=${name}]`), {value})"
        self.run(f"(...both) => ({script})(...both).dispatchEvent(new Event('change'))", name, value)

    def back(self):
        self.run(
            "() => new Promise((done) => { addEventListener('popstate', () => done()); history.back() })"
        )

    def resize(self, width, height):
        self.set_size(width, height)
        self.until("(width, height) => innerWidth === width && innerHeight === height", width, height)
        self.run(
            "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())))"
        )

    def screenshot(self, name):
        keep_picture(f"{name}-{self.engine}", self.picture)


class ChromiumThumb(Thumb):
    engine = "chromium"

    def __init__(self, browser, is_quick, *rest):
        super().__init__(*rest)
        self.page = new_context(browser, is_quick, service_workers="block").new_page()
        self.load, self.picture, self.close = self.page.goto, self.page.screenshot, self.page.context.close

    def run(self, script, *arguments):
        return self.page.evaluate(f"(all) => ({script.strip().rstrip(';')}\n)(...all)", list(arguments))

    def violations(self):
        return violations(self.page)

    def set_size(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def gesture(self, steps):
        for step in steps:
            match step:
                case (x, y):
                    self.page.mouse.move(x, y)
                case int():
                    self.page.wait_for_timeout(step)
                case _:
                    getattr(self.page.mouse, step)()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


class WebKitThumb(Thumb):
    engine = "webkit"
    _KEYS = (("Enter", Keys.ENTER), ("Escape", Keys.ESCAPE), ("ArrowRight", Keys.ARROW_RIGHT))

    def __init__(self, driver, *rest):
        super().__init__(*rest)
        self.driver, self.picture = driver, driver.get_screenshot_as_png

    def load(self, url):
        self.driver.get(url)
        self.run(f"() => {STAYS_NEAR}")

    def close(self):
        self.load("about:blank")

    def run(self, script, *arguments):
        return self.driver.execute_script(
            f"return ({script.strip().rstrip(';')}\n)(...arguments)", *arguments
        )

    def set_size(self, width, height):
        toolbar = self.driver.get_window_size()["height"] - self.run("() => innerHeight")
        self.driver.set_window_size(width, height + toolbar)

    def gesture(self, steps):
        actions = ActionChains(self.driver, duration=0).w3c_actions
        mouse = actions.pointer_action
        for step in steps:
            match step:
                case (x, y):
                    mouse.move_to_location(x, y)
                case int():
                    mouse.pause(step / 1000)
                case _:
                    getattr(mouse, f"pointer_{step}")()
        actions.perform()

    def keys(self, *keys):
        actions = ActionChains(self.driver)
        for key in keys:
            if key.startswith("Shift+"):
                actions.key_down(Keys.SHIFT).send_keys(dict(self._KEYS)[key[6:]]).key_up(Keys.SHIFT)
            else:
                actions.send_keys(dict(self._KEYS).get(key, key))
        actions.perform()
