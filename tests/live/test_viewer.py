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
