"""A player on a real socket, as a program written against docs/protocol.md would be."""

import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 15

http = httpx.Client(timeout=PATIENCE, trust_env=False)


def bearing(token):
    return {"authorization": f"Bearer {token}"} if token else {}


def create(server, name="Amra", **rules):
    answer = http.post(f"{server.url}/api/rooms", json={"name": name, "rules": rules})
    assert answer.status_code == 201, answer.text
    return answer.json()


def join(server, code, name="Eero"):
    answer = http.post(f"{server.url}/api/rooms/{code}/players", json={"name": name})
    assert answer.status_code == 201, answer.text
    return answer.json()


def describe(server, code):
    return http.get(f"{server.url}/api/rooms/{code}").json()


def metrics(server):
    lines = http.get(f"{server.url}/metrics").text.splitlines()
    samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {name: float(value) for name, value in samples}


class Client:
    opened = []  # noqa: RUF012 - conftest closes them after each test

    def __init__(self, server, seat, hello=True, **options):
        self.seat, self.code, self.state, self.frames = seat, seat["code"], None, []
        url = f"{server.url.replace('http', 'ws')}/ws/{self.code}"
        options = {"proxy": None, "max_queue": None, "close_timeout": 0.2, "ping_interval": None, **options}
        self.socket = connect(url, **options).__enter__()
        Client.opened.append(self.socket)
        if hello:
            self.write(type="hello", token=seat.get("token"))

    def write(self, **frame):
        self.socket.send(json.dumps(frame))

    def read(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        self.frames.append(frame)
        if frame["type"] == "state":
            assert frame["version"] >= (self.state or frame)["version"]
            self.state = frame
        return frame

    def until(self, condition=lambda state: True):
        while not (self.state and condition(self.state)):
            self.read()
        return self.state

    def send(self, kind, **fields):
        """Returns the refusal's code, or None once the command is acknowledged."""
        number = self.until()["ack"] + 1
        self.write(id=number, type=kind, **fields)
        while True:
            frame = self.read()
            if frame["type"] == "refused":
                assert frame["id"] == number
                return frame["code"]
            if frame["ack"] >= number:
                return None

    def do(self, kind, **fields):
        assert self.send(kind, **fields) is None
        return self.state

    def refusal(self):
        while (frame := self.read())["type"] != "refused":
            pass
        return frame

    def events(self):
        return [event for frame in self.frames for event in frame.get("events", [])]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda state: False)
        return closed.value.rcvd and closed.value.rcvd.code

    @property
    def game(self):
        return self.state["game"]


def sit(*servers, **rules):
    """A player on each of the servers, all connected to one room. The first is the host."""
    seats = [create(servers[0], **rules)]
    seats += [
        join(server, seats[0]["code"], f"Guest {number}") for number, server in enumerate(servers[1:], 1)
    ]
    clients = [Client(server, seat) for server, seat in zip(servers, seats, strict=True)]
    for client in clients:
        client.until(
            lambda state: sum(player["connected"] for player in state["room"]["players"]) == len(seats)
        )
    return clients


def in_step(clients):
    version = max(client.until()["version"] for client in clients)
    for client in clients:
        client.until(lambda state: state["version"] >= version)


def start(*servers, **rules):
    clients = sit(*servers, **rules)
    clients[0].do("start")
    in_step(clients)
    return clients


def make_moves(clients, count):
    """Whoever is on turn makes their first legal move. Stops early when the round is over."""
    for _ in range(count):
        in_step(clients)
        if clients[0].game["turn"] is None:
            return
        mover = next(client for client in clients if client.game["seat"] == client.game["turn"])
        move = dict(mover.game["legal"][0])
        mover.do(move.pop("type"), **move, uno=True)
    in_step(clients)
