"""How soon a real page is back, when its line of 100 ms falls silent at the worst moment."""

import asyncio
import time

from playwright.sync_api import Page, sync_playwright

from bench.processes import Process, program
from bench.slow_line import slow_line
from bench.speed.stage import Stage
from bench.tap_gate import through_gate
from bench.wire import request

TRIP_MS = 100


class _Frames:
    """When the page's sockets last brought a view."""

    def __init__(self, page: Page) -> None:
        self._page, self.view_at = page, 0.0
        page.on("websocket", lambda socket: socket.on("framereceived", self._note))

    def _note(self, frame: str | bytes) -> None:
        if str(frame).startswith('{"type":"state"'):
            self.view_at = time.monotonic()

    def ms_to_a_view(self) -> float:
        since = time.monotonic()
        while self.view_at < since:
            self._page.wait_for_timeout(5)
        return (self.view_at - since) * 1000


def _measure(stage: Stage, server: Process, code: str) -> None:
    with sync_playwright() as playwright, slow_line(server.port, TRIP_MS) as line:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=["--no-proxy-server"])
        frames = _Frames(page := browser.new_page())
        page.goto(f"{line.url}/r/{code}?name=Eero")
        through_gate(page.get_by_role("button", name="Join")).click()
        add_bot = page.get_by_role("button", name="Add a bot")
        add_bot.wait_for()
        page.wait_for_timeout(2000)  # until the line has been measured, and is quiet
        through_gate(add_bot).click()
        frames.ms_to_a_view()
        line.go_silent()
        stage.figures["back when waiting"].append(frames.ms_to_a_view())
        page.wait_for_timeout(2000)
        line.go_silent()
        through_gate(add_bot).click()
        tapped = time.monotonic()
        page.wait_for_function("() => document.querySelectorAll('.players > li').length === 3")
        stage.figures["back after a tap"].append((time.monotonic() - tapped) * 1000)


async def silence(stage: Stage) -> None:
    with stage.running("lastcard") as (server, _):
        _, room = await request(server.port, "/api/rooms", {"empty": True})
        await asyncio.to_thread(_measure, stage, server, room["code"])
