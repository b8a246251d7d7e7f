"""Every screen with ten long names, on a small phone, sideways and on a TV."""

from tests.browser.drivers.thumbs import FAULTS, SQUARED
from tests.browser.table.test_strip import NAMES, PHONES, TV
from tests.client import Client, create, join
from tests.rigging import rig

HOST = "Aleksandra Konstantinopolskaya"
SIZES = (TV, *reversed(PHONES))
UNSCROLLED = (390, 2400)  # axe takes a row that has scrolled half under a bar for a small target
# Styles that cut a name cannot know where it differs from the next.
CLIPPED_NAMES = """() => [...document.querySelectorAll('bdi')]
    .filter((one) => one.clientWidth && one.scrollWidth > one.clientWidth + 1)
    .map((one) => `${one.textContent} is clipped`)"""


class Tour:
    def __init__(self, thumb):
        self.thumb, self.found = thumb, {}

    def look(self, name, selector, sizes=SIZES):
        thumb = self.thumb
        thumb.find(selector)
        thumb.run(SQUARED)
        for size in sizes:
            thumb.resize(*size)
            thumb.rest()
            self.found[name, size] = thumb.run(FAULTS) + thumb.run(CLIPPED_NAMES)
            thumb.screenshot(f"crowd-{name}-{size[0]}")
        thumb.run("() => { document.adoptedStyleSheets = [] }")
        if thumb.engine == "chromium":  # the only one here that can switch the theme
            thumb.resize(*UNSCROLLED if sizes is SIZES else TV)
            self.found[name, "axe"] = thumb.violations()
            thumb.resize(*sizes[-1])

    def sheet(self, name, selector, *labels):
        self.thumb.press(*labels)
        self.look(name, f".sheet {selector}")
        self.thumb.press("Close")

    @property
    def faults(self):
        return {place: faults for place, faults in self.found.items() if faults}


def full_room(server, **rules):
    seat = create(server, HOST, seats=10, turn_seconds=0, **rules)
    return seat, [join(server, seat["code"], name) for name in NAMES]


def test_the_doors_and_the_lobby(thumb):
    tour, (seat, _) = Tour(thumb), full_room(thumb.server, play_on=True)
    path = f"/r/{seat['code']}"
    thumb.open(path)
    tour.look("join", ".faces")
    thumb.tap(".row button")
    tour.look("knocking", ".knock-number")
    thumb.open(f"{path}/tv")
    tour.look("tv-lobby", ".board", [TV])
    thumb.enter(seat)
    tour.look("knock", ".knock")
    thumb.press("No")
    thumb.lacks(".knock")
    tour.look("lobby", ".lobby")
    thumb.tap(".ready-made summary")
    thumb.press("Partners")
    tour.look("clash", ".clash")
    thumb.back()
    thumb.tap(f".players > :nth-child({NAMES.index('Christina') + 2}) > button")
    tour.sheet("remove", ".buttons", "Remove Christina")
    host = Client(thumb.server, seat)
    tour.look("ended", ".door .panel")
    host.do("set_room", private=True)
    thumb.open(f"{path}/tv")
    tour.look("tv-pass", "[name=code]", [TV])
    assert not tour.faults, str(tour.faults)


def test_the_table_and_its_result(thumb):
    tour, (seat, seats) = Tour(thumb), full_room(thumb.server, seven_zero=True, target_score=100)
    guests = [Client(thumb.server, one) for one in seats]
    Client(thumb.server, seat).do("start")
    rig(thumb.redis, seat["code"], ["red-7 red-1 red-2", *["wild blue-1"] * 9])
    thumb.enter(seat)
    thumb.play("red-7")
    tour.look("swap", ".picker")
    thumb.press("Cancel")
    for guest in guests[5:]:
        guest.do("chat", text="Good luck, everyone")
    tour.sheet("chat", "li", "Chat")
    tour.sheet("players", ".players", "Menu", "Players")
    thumb.tap(".seat[data-seat='9']")
    thumb.tap(".tray > :last-child")
    tour.sheet("player", ".field")
    thumb.rig(["red-1", *["wild blue-1"] * 9])
    thumb.play("red-1")
    tour.look("scores", ".podium")
    thumb.tap(".totals")
    tour.sheet("history", "table", "Score sheet")
    thumb.tap(".totals")
    thumb.press("Replay")
    tour.look("replay", ".moment")
    thumb.open(f"/r/{seat['code']}/tv")
    tour.look("tv-podium", ".podium", [TV])
    assert not tour.faults, str(tour.faults)
