"""Views for a socket that is slow to read."""

import socket

from bench.rigging import rewrite, with_clocks
from tests.client import Client, start


def test_a_client_that_never_reads_holds_up_nobody_and_then_gets_the_newest_view(server, redis):
    host, guest = start(server, server)
    rewrite(redis, host.code, lambda room: with_clocks(room, turn_ends=None))
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", server.port))
    frozen = Client(server, guest.seat, sock=line, max_queue=1)
    for _ in range(3000):
        host.do("chat", text="\U0001f0cf" * 200)
    frozen.until(lambda state: state["version"] == host.state["version"])
    assert len(frozen.frames) < 3000


def test_a_lean_socket_gets_what_it_may_do_only_when_that_has_changed(server):
    host, guest = start(server, server, turn_seconds=0)
    lean = Client(server, guest.seat, hello=False)
    lean.write(type="hello", token=guest.seat["token"], lean=True)
    assert "hurry" in lean.until()["may"]
    host.do("react", reaction="wow")
    assert not {"room", "may"} & lean.read().keys()
    while host.game["turn"] == 0:
        host.do(host.game["legal"][-1]["type"])
    state = lean.until(lambda state: state["game"]["turn"] == 1)
    assert ("room" in state, "hurry" in state["may"]) == (False, False)
