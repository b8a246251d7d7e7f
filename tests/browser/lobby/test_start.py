"""What the lobby says about the next deal."""

from tests.client import Client, create, describe, join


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
    amra.sees("start again from 0")


def test_start_waits_for_who_has_just_joined_and_leaves_out_who_never_connects(person, server):
    amra, seat = person(), create(server)
    Client(server, join(server, seat["code"], "Eero")).until()
    join(server, seat["code"], "Blocked")
    with amra.page.expect_response("**/journal"):
        amra.resume(server, seat)
    late = join(server, seat["code"], "Zoe")
    amra.sees("Zoe")
    amra.sees("away · plays once connected")
    amra.tap("Start")
    amra.page.locator(".start [data-busy]").wait_for()
    players = Client(server, late).until(lambda state: state["game"])["room"]["players"]
    assert [player["seat"] for player in players] == [0, 1, None, 2]
