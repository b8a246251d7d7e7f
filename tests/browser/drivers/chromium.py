"""A real Chromium, and a person who uses the page as people do."""

import json
import os
import re
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from bench.processes import program
from scripts.environment import ROOT, find_program
from tests.browser.drivers.held_taps import note_held_taps, wait_for_gate

INSECURE_HOST = "table.test"
OFFLINE = (
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--no-proxy-server",
)
SIZES = {
    "small": (360, 640),
    "phone": (390, 844),
    "sideways": (844, 390),
    "tablet": (820, 1180),
    "desktop": (1440, 900),
    "zoomed": (720, 450),  # the desktop at 200%
    "tiny": (195, 422),  # the phone at 200%
    "old": (320, 568),
    "flat": (640, 280),
    "wall": (3840, 2160),
}

# Each new window would preload Chromium's own web pages, which doubles a test's CPU. This list replaces
# Playwright's, so it repeats those of that list that change what a page does.
UNUSED_FEATURES = [
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "AvoidCorsURLLoaderRestartOnRedirect"),
    "SpareRendererForSitePerProcess",
    *("MediaRouter", "LensOverlay", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
]

# What the page waits for, unless a test is marked `real_durations`. See static/lib/time.js.
QUICK = "window.lastcardDurations = {seen: 0, echo: 0, linger: 0, tick: 1500, poll: 400, beforeWorker: 1e6}"

# A busy machine echoes late. The server would take that for a slow line, tell the page, and hold up races.
STAYS_NEAR = """{
    const {send} = WebSocket.prototype;
    WebSocket.prototype.send = function (frame) {
        if (frame !== '{"type":"echo"}' || window.echoesProbes) send.call(this, frame) } }"""

ONLY_DRAWS = Path(__file__).with_name("only_draws.js").read_text()

TAP_WHEN = """([shown, control, ms]) => {
    const watcher = new MutationObserver(() => {
        if (!document.querySelector(shown)) return;
        watcher.disconnect();
        setTimeout(() => document.querySelector(control).click(), ms);
    });
    watcher.observe(document.body, {subtree: true, childList: true, attributes: true});
}"""

PATIENCE_MS = 15_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    flags = [*OFFLINE, f"--disable-features={','.join(UNUSED_FEATURES)}"]
    if not os.environ.get("SCREENSHOTS"):
        # With no memory for tiles, a page is still laid out, animated and hit, but no pixel is filled in.
        flags.append("--force-gpu-mem-available-mb=0")
    lightest = find_program("chromium-headless-shell") or program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=lightest, args=flags)


def new_context(browser, is_quick, **options):
    context = browser.new_context(**options)
    context.add_init_script(f"{QUICK if is_quick else ''};{STAYS_NEAR};{ONLY_DRAWS}")
    return context


def keep_picture(name, take):
    """Pictures are for people to look at. They would take minutes of every run, so they must be asked for."""
    if os.environ.get("SCREENSHOTS"):
        (ROOT / "screenshots").mkdir(exist_ok=True)
        (ROOT / f"screenshots/{name}.png").write_bytes(take())


def settle(page):
    """Waits for the animations that end."""
    page.evaluate(
        """Promise.allSettled(document.getAnimations()
            .filter((one) => one.effect.getTiming().iterations !== Infinity)
            .map((one) => one.finished))"""
    )


def violations(page):
    """What axe-core finds in both themes. They differ in colours alone, so one needs only those rules."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    own, other = ("dark", "light") if is_dark else ("light", "dark")
    colors = {"runOnly": ["color-contrast", "link-in-text-block"]}
    found = []
    for theme, options in ((other, colors), (own, {"rules": {"target-size": {"enabled": True}}})):
        page.emulate_media(color_scheme=theme)
        settle(page)
        options = {**options, "preload": False, "resultTypes": ["violations"]}
        for one in page.evaluate("async (options) => (await axe.run(options)).violations", options):
            found += [(theme, one["id"], node["target"], node["failureSummary"]) for node in one["nodes"]]
    return found


class Person:
    patience_ms = PATIENCE_MS

    def __init__(self, browser, size="phone", is_quick=True, **options):
        width, height = SIZES[size]
        self.context = new_context(browser, is_quick, viewport={"width": width, "height": height}, **options)
        self.context.set_default_timeout(self.patience_ms)
        self.page = self.context.new_page()
        note_held_taps(self.page)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: self.errors.append(f"a {dialog.type} box"))
        self.page.on("console", lambda note: note.type == "error" and self.errors.append(note.text))

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), SIZES.get(size, size), strict=True)))
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def unfold(self, within="main"):
        self.page.locator(f"{within} summary:visible").last.click()

    def answer(self, name):
        self.page.get_by_role("dialog").get_by_role("button", name=name).click()

    def has_heard(self, words):
        expect(self.page.locator("#alarm, #announcer").filter(has_text=words).first).to_be_attached()

    def sees(self, text):
        expect(self.page.locator("#app").get_by_text(text).first).to_be_visible()

    def create(self, server_url, name="Amra"):
        """Returns the room's code."""
        self.page.goto(server_url)
        self.page.get_by_label("Your name").fill(name)
        self.tap("Make a room")
        return self.page.locator(".code b").inner_text()

    def join(self, link, name, *answers):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.tap("Join", *answers)
        expect(self.button("Menu")).to_be_visible()

    def resume(self, server, seat):
        """Opens a seat that was made through the API, in a browser that needs no tips."""
        if not self.page.url.startswith(server.url):
            self.page.goto(f"{server.url}/healthz")
        self.page.evaluate(
            "({code, token}) => localStorage.lastcard = JSON.stringify({tokens: {[code]: token}, tips: []})",
            seat,
        )
        self.page.goto(seat["url"])
        expect(self.page.locator(".bar")).to_be_visible()

    def remember(self, **changes):
        kept = json.loads(self.page.evaluate("localStorage.lastcard"))
        self.page.evaluate("(kept) => { localStorage.lastcard = kept }", json.dumps(kept | changes))

    def card(self, name):
        return self.page.locator(f".held[data-card={name}]").first

    def play(self, name, choice=None):
        self.page.locator(f".held[data-card={name}][data-fits=yes]").first.click(position={"x": 14, "y": 26})
        if choice:
            self.answer(choice)

    def will_tap(self, control, ms, after):
        """So long after that is on the page. The page times it, so the test's delays are no part of it."""
        self.page.evaluate(TAP_WHEN, [after, control, ms])

    def tap_twice(self, control, gap_ms):
        """The second tap lands where the first did, whatever is there by then."""
        wait_for_gate(control)
        control.scroll_into_view_if_needed()
        self.settle()
        box = control.bounding_box()
        spot = {"x": box["x"] + min(box["width"] / 2, 40), "y": box["y"] + box["height"] / 2}
        mouse, first = self.context.new_cdp_session(self.page), time.time()
        for at, wait in ((first, gap_ms), (first + gap_ms / 1000, 500)):
            for kind in ("mousePressed", "mouseReleased"):  # stamped, so a busy machine keeps the gap
                press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
                mouse.send("Input.dispatchMouseEvent", {**spot, **press})
            self.page.wait_for_timeout(wait)

    def drag(self, control, x, y):
        wait_for_gate(control)
        control.scroll_into_view_if_needed()
        self.settle()
        box = control.bounding_box()
        self.page.mouse.move(box["x"] + 20, box["y"] + 20)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + 20 + x, box["y"] + 20 + y, steps=6)
        self.page.mouse.up()

    def open_details(self):
        """Of a result."""
        self.page.locator(".totals").click()

    def open_seat(self, selector=".seat"):
        """The sheet of a player at the table."""
        self.page.locator(selector).first.click()
        self.page.locator(".tray [data-icon=more]").click()

    def open_player(self, name):
        self.page.locator(".players").get_by_role("button", name=re.compile(f"^{name}")).click()

    def remove(self, name, *answers):
        self.open_player(name)
        self.tap(f"Remove {name}", *answers)

    def open_presets(self):
        self.unfold("details.ready-made")

    def open_myself(self):
        self.tap("Menu", "Players")
        self.page.locator(".sheet .players [data-icon=pen]").click()

    def pause(self):
        self.tap("Menu", "Take a break", "Pause")

    def holds(self, count):
        expect(self.page.locator(".held")).to_have_count(count)

    def hand(self):
        return self.page.locator(".held").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")

    def expects_failed_requests(self):
        """Chromium itself logs each refused request, and each socket or worker that it cannot open."""
        own = ("Failed to load", "WebSocket", "An unknown error occurred when fetching the script")
        self.errors[:] = [error for error in self.errors if not error.startswith(own)]

    def settle(self):
        settle(self.page)

    def screenshot(self, name):
        self.settle()
        keep_picture(name, self.page.screenshot)

    def violations(self):
        return violations(self.page)
