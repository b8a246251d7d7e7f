"""What the guests of a party do in a browser."""

from playwright.sync_api import expect

from bench.processes import wait_until
from bench.rigging import stored_room
from tests.browser.drivers.thumbs import FAULTS, SQUARED
from tests.client import http
from tests.rigging import rig

NO_CLOCKS = {"turn_seconds": 0, "round_minutes": 0}


def give_name(who, name, button="Join"):
    who.page.get_by_label("Your name").fill(name)
    who.tap(button)
    expect(who.page.locator("main.party")).to_be_visible()
    expect(who.page.locator(".own-name, .sharing")).to_be_visible()
    return who


def has_cards(who):
    """A dozen pages may be dealt to at once, on one machine."""
    expect(who.page.locator(".held").first).to_be_visible(timeout=60_000)


def rig_by_name(redis, code, hands, turn, others=None):
    """`hands` must name everyone, unless there is a hand for the `others`."""
    wait_until(lambda: stored_room(redis, code).game, "the deal")
    room = stored_room(redis, code)
    seated = [room.member(seat).name for seat in room.seats]
    hands = dict.fromkeys(seated, others) | hands if others else hands
    rig(redis, code, [hands[name] for name in seated], turn=seated.index(turn))


def finish(redis, code, order, winner):
    """Deals hands that end in this order of names, and has the winner tap their last card."""
    hands = {name: f"blue-{place} green-1" if place else "red-1" for place, name in enumerate(order)}
    rig_by_name(redis, code, hands, order[0])
    winner.holds(1)
    winner.play("red-1")


def tables_of(server, code):
    """The names at each table, by its code."""
    party = http.get(f"{server.url}/api/parties/{code}").json()
    names = {row["player"]: row["name"] for row in party["standings"]}
    return {table["code"]: [names[one] for one in table["players"]] for table in party["tables"]}


def look(who, name, *sizes):
    """Leaves a picture at each size, and fails on a fault of layout or accessibility."""
    for size in sizes or ("desktop", "old"):
        who.resize((1920, 1080) if size == "tv" else size)
        who.screenshot(f"party-{name}-{size}")
        who.page.evaluate(SQUARED)
        assert not (faults := who.page.evaluate(FAULTS)), (name, size, faults)
        who.page.evaluate("document.adoptedStyleSheets = []")
    assert not (violations := who.violations()), (name, violations)


def guest_of(visitor, party, name):
    return give_name(visitor(f"{party.server.url}/r/{party.code}"), name)


def win_by_socket(redis, code, clients):
    """The first of them goes out."""
    winner = next(iter(clients.values()))
    game = winner.until(lambda state: state["game"])["game"]
    hands = ["red-1" if seat == game["seat"] else "blue-5 green-1" for seat in range(len(game["counts"]))]
    rig(redis, code, hands, turn=game["seat"])
    winner.until(lambda state: state["game"]["hand"] == ["red-1"])
    winner.do("play", card="red-1")


def organiser_of(visitor, party, url=None):
    who = visitor(f"{url or party.server.url}/healthz")
    kept = {"parties": {party.code: {"organiser": party.token}}}
    who.page.evaluate("(kept) => localStorage.lastcard = JSON.stringify(kept)", kept)
    who.page.goto(f"{url or party.server.url}/r/{party.code}")
    who.sees("You are the organiser")
    return who


def seat_programs(party):
    """Everyone who joined by the routes sits down. Returns their sockets at each table."""
    wait_until(lambda: any(not one["done"] for one in party.view()["tables"]), "the heat to begin")
    tables = party.view()["tables"]
    return {one["code"]: party.sit(one, {*one["players"]} - party.guests.keys()) for one in tables}
