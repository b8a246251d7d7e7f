"""Spectators."""

from playwright.sync_api import expect

from tests.client import Client, create, join


def test_a_spectator_watches_and_takes_a_seat_for_the_next_round(dealt, person):
    amra, _ = dealt(["red-1", "red-2"])
    zoe = person()
    zoe.page.goto(amra.link)
    zoe.tap("Just watch")
    zoe.sees("Amra is playing")
    zoe.holds(0)
    zoe.tap("Take a seat")
    zoe.page.get_by_label("Your name").fill("Zoë")
    zoe.tap("Join")
    zoe.sees("dealt into the next")
    expect(zoe.page.locator(".table")).to_be_visible()
    amra.play("red-1")
    amra.tap("Play again")
    zoe.holds(7)


def test_a_spectator_of_a_full_room_can_ask_for_a_seat(person, server):
    seat, zoe = create(server, seats=2), person()
    Client(server, join(server, seat["code"]))
    zoe.page.goto(f"{seat['url']}#watch")
    zoe.tap("Take a seat")
    expect(zoe.button("Ask to come in")).to_be_visible()
