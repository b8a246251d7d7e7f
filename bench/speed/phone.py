"""A slow phone: from a link to a seat, and the frames while cards fly."""

import asyncio
import base64
import json
import os
import sys
from operator import itemgetter
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bench.processes import Process, free_port, program
from bench.speed.stage import Stage
from bench.wire import request

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# It types and joins as soon as it can, so that only the page's time counts.
JOIN = """new MutationObserver(() => {
    const name = document.querySelector('form input');
    if (name && !window.sent) {
        window.sent = name.value = 'Eero';
        name.dispatchEvent(new Event('input', {bubbles: true}));
        name.form.requestSubmit();
    }
    if (document.querySelector('.players')  && !name) window.seated ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
BYTES = "performance.getEntries().reduce((sum, one) => sum + (one.encodedBodySize ?? 0), 0)"
# Plays whatever fits, and marks in the trace when cards start and stop flying.
PLAY = """(ms) => new Promise((done) => {
    const taps = setInterval(() => ['.picker .option', '.held[data-fits=yes]',
    '.stock[data-ready]', '.start .main']
        .map((css) => document.querySelector(css)).find(Boolean)?.click(), 500);
    new MutationObserver(() => performance.mark(document.querySelector('.flying') ? 'flying' : 'landed'))
        .observe(document.querySelector('#effects'), {childList: true});
    setTimeout(() => done(clearInterval(taps)), ms);
})"""
TRACED = ["blink.user_timing", "disabled-by-default-devtools.timeline.frame"]


def _slow_page(browser: Browser, line: dict[str, Any] | None = None) -> Page:
    page = browser.new_context(viewport={"width": 390, "height": 844}).new_page()
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    if line:
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", line)
    page.wait_for_timeout(1500)  # the tab's own start is no part of a visit
    return page


def _one_file_ms(browser: Browser, folder: Path, size: int) -> float:
    filler = base64.b64encode(os.urandom(size))[:size].decode()
    (folder / "index.html").write_text(f"<!doctype html><h1>Seated</h1><!--{filler}-->")
    port = free_port()
    with Process(
        [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)], port, folder
    ) as server:
        page = _slow_page(browser, SLOW_LINE)
        page.goto(server.url)
        return float(page.evaluate("performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"))


def _frames_a_second(trace: bytes) -> float:
    """The frames that the compositor drew, from the first of each flight to its last."""
    flights: list[list[int]] = []
    is_flying = False
    for event in sorted(json.loads(trace)["traceEvents"], key=itemgetter("ts")):
        if event["name"] in ("flying", "landed"):
            if event["name"] == "flying" and not is_flying:
                flights.append([])
            is_flying = event["name"] == "flying"
        elif event["name"] == "DrawFrame" and is_flying:
            flights[-1].append(event["ts"])
    drawn = [times for times in flights if times]
    return 1e6 * sum(len(times) - 1 for times in drawn) / sum(times[-1] - times[0] for times in drawn)


def _measure(stage: Stage, server: Process, link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=["--no-proxy-server"])
        page = _slow_page(browser, SLOW_LINE)
        page.add_init_script(JOIN)
        page.goto(link)
        page.wait_for_timeout(3000)  # asking any sooner would run Playwright's own script in the visit
        stage.figures["seat ms"].append(
            page.wait_for_function("() => window.seated", polling=500).json_value()
        )
        size = page.evaluate(BYTES)
        page.close()
        stage.figures["seat bytes"].append(size)
        stage.figures["one file ms"].append(_one_file_ms(browser, server.folder, size))

        page = _slow_page(browser)
        page.goto(server.url)
        page.get_by_label("Your name").fill("Amra")
        page.get_by_role("button", name="Play against bots").click()
        page.locator(".held").first.wait_for()
        browser.start_tracing(page=page, categories=TRACED)
        page.evaluate(PLAY, max(5000, 20_000 * stage.scale))
        stage.figures["frames"].append(_frames_a_second(browser.stop_tracing()))


async def phone(stage: Stage) -> None:
    with stage.running("lastcard") as (server, _):
        _, seat = await request(server.port, "/api/rooms", {"name": "Amra"})
        await asyncio.to_thread(_measure, stage, server, f"{server.url}/r/{seat['code']}")
