"""A slow phone: from a link to a seat, and the frames through the largest scene."""

import asyncio
import base64
import json
import os
import sys
from operator import itemgetter
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from app.room.model.room import Room
from bench.processes import Process, RedisServer, free_port, program
from bench.rigging import rewrite, with_game
from bench.speed.stage import Stage
from bench.tap_gate import through_gate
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
# Marks in the trace when the stage fills and when it empties.
MARK_SCENES = """() => {
    const stage = document.querySelector('#effects');
    new MutationObserver(() => performance.mark(stage.firstChild ? 'begun' : 'ended'))
        .observe(stage, {childList: true}) }"""
SEATS = 10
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
    """The frames that the compositor drew, from the first of each scene to its last."""
    scenes: list[list[int]] = []
    is_playing = False
    for event in sorted(json.loads(trace)["traceEvents"], key=itemgetter("ts")):
        if event["name"] in ("begun", "ended"):
            if event["name"] == "begun" and not is_playing:
                scenes.append([])
            is_playing = event["name"] == "begun"
        elif event["name"] == "DrawFrame" and is_playing:
            scenes[-1].append(event["ts"])
    drawn = [times for times in scenes if times]
    return 1e6 * sum(len(times) - 1 for times in drawn) / sum(times[-1] - times[0] for times in drawn)


def _before_the_largest_scene(room: Room) -> Room:
    """The first seat's last card is a +10, so a hit, ten cards and a win share the stage."""
    hands = (("wild-draw10",), *room.require_round().game.hands[1:])
    return with_game(room, hands=hands, turn=0, phase="play", pending=None)


def _largest_scene(browser: Browser, server: Process, redis: RedisServer) -> float:
    page, rules = _slow_page(browser), {"deck": "knockout", "seats": SEATS, "turn_seconds": 0}
    seat = page.request.post(f"{server.url}/api/rooms", data={"name": "Amra", "rules": rules}).json()
    page.add_init_script(f"localStorage.lastcard = '{json.dumps({'tokens': {seat['code']: seat['token']}})}'")
    page.goto(f"{server.url}/r/{seat['code']}")
    for count in range(2, SEATS + 1):
        through_gate(page.get_by_role("button", name="Add a bot")).click()
        page.locator(".players li").nth(count - 1).wait_for()
    through_gate(page.locator(".start .main")).click()
    page.locator(".held").first.wait_for()
    rewrite(redis, seat["code"], _before_the_largest_scene)
    through_gate(page.locator(".hand[data-last] .held")).click()
    page.locator("#effects > *").first.wait_for(state="detached")
    page.evaluate(MARK_SCENES)
    browser.start_tracing(page=page, categories=TRACED)
    through_gate(page.locator(".picker .option").first).click()
    page.wait_for_timeout(2500)  # Playwright's own looks at the page would cost it frames
    frames = _frames_a_second(browser.stop_tracing())
    page.locator(".podium").wait_for()
    return frames


def _measure(stage: Stage, server: Process, redis: RedisServer, link: str) -> None:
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

        stage.figures["frames"].append(_largest_scene(browser, server, redis))


async def phone(stage: Stage) -> None:
    with stage.running("lastcard") as (server, redis):
        _, seat = await request(server.port, "/api/rooms", {"name": "Amra"})
        await asyncio.to_thread(_measure, stage, server, redis, f"{server.url}/r/{seat['code']}")
