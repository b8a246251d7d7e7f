"""Back closes what lies on top, and only then leaves."""

from playwright.sync_api import expect

from tests.client import create


def test_a_dialog_takes_the_d_key_and_back_closes_it(thumb):
    thumb.deal(["wild blue-2 blue-3", "red-2"])
    thumb.play("wild")
    thumb.spot(".option")
    thumb.keys("d")
    thumb.back()
    thumb.lacks(".picker")
    assert (thumb.room.moves, len(thumb.hand())) == (0, 3)

    thumb.enter(create(thumb.server, play_on=True))
    thumb.tap(".ready-made summary")
    thumb.press("Partners")
    thumb.find(".clash")
    thumb.back()
    thumb.lacks(".clash")
    thumb.find(".presets")


def test_back_closes_the_sheet_then_the_replay_and_only_then_leaves(dealt, person, server):
    amra = person()
    amra.page.goto(server.url)
    dealt(["red-1", "red-2"], browser=amra)
    amra.tap("Menu", "Players", "Invite")
    amra.page.go_back()
    expect(amra.page.get_by_role("dialog")).to_have_count(0)
    amra.tap("Rules", "Close")
    amra.play("red-1")
    amra.open_details()
    amra.tap("Replay")
    amra.sees("Seed")
    amra.page.go_back()
    amra.sees("Play again")
    amra.page.go_back()
    amra.sees("Make a room")


def test_back_does_not_make_a_spectator_of_one_who_has_taken_a_seat(person, server):
    zoe = person()
    zoe.page.goto(server.url)
    zoe.page.goto(create(server)["url"])
    zoe.tap("Just watch", "Take a seat")
    zoe.page.get_by_label("Your name").fill("Zoë")
    zoe.tap("Join")
    zoe.sees("Ready")
    zoe.page.go_back()
    zoe.sees("Make a room")
