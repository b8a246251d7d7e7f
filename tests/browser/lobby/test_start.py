"""What the lobby says about the next deal."""

from tests.client import Client, create, describe


def test_the_lobby_says_when_someone_else_can_start(person, server):
    seat, guest = create(server), person()
    host = Client(server, seat)
    host.until()
    guest.join(seat["url"], "Eero")
    guest.tap("Ready")
    guest.sees("Waiting for Amra to start")
    host.socket.close()
    guest.sees("Amra is away. In 1")
    assert describe(server, seat["code"])["next"]["at"] is None


def test_the_host_is_told_what_a_new_target_will_do(dealt):
    amra, _ = dealt(["red-1", "wild wild wild"], {"target_score": 500})
    amra.play("red-1")
    amra.tap("Room")
    amra.unfold()
    amra.page.locator("[name=target_score]").select_option("200")
    amra.sees("applies to this game")
    amra.page.locator("[name=target_score]").select_option("100")
    amra.sees("starts a new game")
