"""A party on a real server, by the routes that any program has."""

import secrets

from bench.processes import wait_until
from tests.client import Client, bearing, http

SHORT = {"hand_size": 3}
# A server that dies once: it has written to a party, and not to all the tables that must follow.
DIES_HALF_WAY = """
import os, pathlib
from app.cli import main
from app.live.party.tables import FollowedTables
edit_each, mark = FollowedTables.edit_each, pathlib.Path(os.environ["LASTCARD_DATA_DIR"], "died")
async def dies(self, party, codes, edit):
    if mark.exists():
        return await edit_each(self, party, codes, edit)
    mark.touch()
    await edit_each(self, party, sorted(codes)[1:2], edit)
    os._exit(1)
FollowedTables.edit_each = dies
main()
"""


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def new_token():
    return secrets.token_urlsafe(24)


class Party:
    def __init__(self, server, guests=0, **terms):
        self.server, self.guests = server, {}
        made = http.post(f"{server.url}/api/parties", json=terms)
        assert made.status_code == 201, made.text
        self.code, self.token = made.json()["code"], made.json()["token"]
        for number in range(guests):
            self.join(f"Guest {number + 1}")

    def post(self, path, token=None, /, **body):
        return http.post(
            f"{self.server.url}/api/parties/{self.code}/{path}", json=body, headers=bearing(token)
        )

    def join(self, name, beside=None):
        answer = self.post("players", name=name, beside=self.guests.get(beside))
        assert answer.status_code == 201, answer.text
        self.guests[answer.json()["player"]] = answer.json()["token"]
        return answer.json()["player"]

    def knock(self, token=None, **who):
        """Returns the number of the request, and its token."""
        token = token or new_token()
        answer = self.post("knocks", token=token, **who)
        assert answer.status_code == 201, answer.text
        return answer.json()["number"], token

    def move(self, player):
        """That guest asks from a new device, and the organiser says yes. Returns the old token."""
        old, (number, self.guests[player]) = self.guests[player], self.knock(player=player)
        self.do("vouch", knock=number, allow=True)
        return old

    def seen_with(self, token):
        return http.get(f"{self.server.url}/api/parties/{self.code}", headers=bearing(token)).json()

    def get(self, player=None, path=""):
        url = f"{self.server.url}/api/parties/{self.code}{path}"
        return http.get(url, headers=bearing(self.guests.get(player)))

    def view(self, player=None):
        answer = self.get(player)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def do(self, kind, **fields):
        answer = self.post("commands", self.token, type=kind, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def until(self, status):
        wait_until(lambda: self.view()["status"] == status, f"the status {status}")
        return self.view()

    def sit(self, table, without=(), server=None):
        return {
            player: Client(server or self.server, {"code": table["code"], "token": self.guests[player]})
            for player in table["players"]
            if player not in without
        }

    def points(self):
        return {row["player"]: row["points"] for row in self.view()["standings"]}


def dealt(clients):
    for client in clients.values():
        client.until(lambda state: state["game"])
    return clients


def play_out(clients):
    """Everyone makes their first legal move until the round is over. Returns its places."""
    by_seat = {client.game["seat"]: client for client in dealt(clients).values()}
    state = max((client.state for client in by_seat.values()), key=lambda state: state["version"])
    while state["room"]["status"] == "playing":
        version = state["version"]
        if not (mover := by_seat.get(state["game"]["turn"])):
            state = next(iter(by_seat.values())).until(lambda state, seen=version: state["version"] > seen)
            continue
        move = dict(mover.until(lambda state, seen=version: state["version"] >= seen)["game"]["legal"][0])
        state = mover.do(move.pop("type"), **move, uno=True)
    return [row["player"] for row in state["room"]["result"]["standings"]]


def hang_up(clients):
    for client in clients.values():
        client.socket.close()


class Listener(Client):
    """A party's own socket."""

    def __init__(self, party, token=None, server=None, **hello):
        super().__init__(server or party.server, {"code": f"{party.code}/party"}, hello=False)
        self.write(type="hello", token=token, **hello)

    def hear(self, condition=lambda frame: True, kind="party"):
        while not ((frame := self.read())["type"] == kind and condition(frame)):
            pass
        return frame
