"""Requests that are too long or too slow, written byte by byte."""

import json
import socket
import time
from contextlib import suppress

import pytest

from app.web.connection import MAX_HEAD_BYTES, REQUEST_SECONDS
from bench.processes import lastcard
from tests.client import http, make_moves, start
from tests.constants import changed

GET = b"GET /healthz HTTP/1.1\r\nhost: x\r\n"
POST = b"POST /api/rooms HTTP/1.1\r\nhost: x\r\n"


def sending(server, data):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    line.sendall(data)
    return line


def all_that_comes(line):
    received = b""
    with line, suppress(ConnectionResetError):
        while chunk := line.recv(65536):
            received += chunk
    return received


def refusal_in(answer):
    head, _, body = answer.partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)["code"]


@pytest.mark.parametrize(
    "data",
    [
        GET + b"cookie: " + b"x" * MAX_HEAD_BYTES,
        GET + b"cookie: " + b"x" * MAX_HEAD_BYTES + b"\r\n\r\n",
        GET + b"a: b\r\n" * (MAX_HEAD_BYTES // 6),
        b"GET /" + b"x" * MAX_HEAD_BYTES,
        POST + b"transfer-encoding: chunked\r\n\r\n0\r\ntrailer: " + b"x" * MAX_HEAD_BYTES,
    ],
    ids=["an endless header", "a whole one", "many headers", "the address", "a trailer"],
)
def test_headers_are_limited(server, data):
    assert refusal_in(all_that_comes(sending(server, data))) == (431, "too_large")


def test_the_limit_is_for_each_request_and_leaves_out_the_body(server):
    cookie = {"cookie": "x" * (MAX_HEAD_BYTES - 1000)}
    assert [http.get(f"{server.url}/healthz", headers=cookie).status_code for _ in range(3)] == [200] * 3
    assert http.post(f"{server.url}/api/rooms", content=b" " * 10 * MAX_HEAD_BYTES).status_code == 413


def test_a_request_has_ten_seconds_however_it_trickles_and_a_socket_has_no_such_clock(launch, tmp_path):
    assert REQUEST_SECONDS == 10
    server = launch(lastcard(tmp_path, entry=changed({"app.web.connection.REQUEST_SECONDS": 3})))
    clients = start(server, server)
    silent = sending(server, b"")
    in_headers = sending(server, GET + b"cookie: ")
    in_body = sending(server, POST + b"content-length: 100\r\n\r\n")
    in_second_request = sending(server, GET + b"\r\n" + GET + b"cookie: ")
    after_its_answer = sending(server, POST + b"content-length: 9000\r\n\r\n" + b" " * 5000)
    for _ in range(6):
        time.sleep(0.25)
        for line in (in_headers, in_body, in_second_request, after_its_answer):
            line.sendall(b"x")

    assert all_that_comes(silent) == b""
    assert refusal_in(all_that_comes(in_headers)) == (408, "too_slow")
    assert refusal_in(all_that_comes(in_body)) == (408, "too_slow")
    assert all_that_comes(in_second_request).startswith(b"HTTP/1.1 200")
    assert refusal_in(all_that_comes(after_its_answer)) == (413, "too_large")
    make_moves(clients, 2)
    assert "Traceback" not in server.log()
