"""Parties that play on through the faults. Their guests know only the routes, and ask any node."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator

from app.party.standings import points_for
from bench.faults.player import Json, Player, World
from bench.faults.table import TURN_SECONDS

GUESTS = 7
TERMS = {
    "minutes": 240,
    "table_size": 3,
    "heats": 2,
    "finalists": 2,
    "rules": {"hand_size": 3, "turn_seconds": TURN_SECONDS},
}
ASK_SECONDS, PAUSE_SECONDS = 0.25, 1

Strike = Callable[[], Awaitable[None]]


class Party:
    """One playing of a party. With a `strike`, a node is killed while it is paused."""

    def __init__(self, world: World, strike: Strike | None = None, before: "Party | None" = None) -> None:
        self.world, self._strike, self._before = world, strike, before
        self.code: str = before.code if before else ""
        self._token: str = before._token if before else ""
        self._guests: list[str] = before._guests if before else []
        self.view: Json = {}
        self.moves = 0
        self._lineups: dict[object, set[str]] = defaultdict(set)  # by heat: the tables that anyone was told
        self._deals: dict[str, set[str]] = defaultdict(set)  # by table: the commitments that its players saw
        self._places: dict[str, list[str]] = {}  # by table, as its players saw them
        self._sat_at: dict[str, set[str]] = defaultdict(set)  # by table: who came before its end
        self._in_pause: dict[str, set[str]] = defaultdict(set)  # by table: the positions that it showed
        self._ran_in_pause = False
        self._final = ""

    async def _ask(self, path: str = "", body: object = None, token: str = "") -> Json:
        answer: Json = await self.world.ask(f"/{self.code}{path}", body, token, "parties")
        if answer.get("status") in ("heat", "final"):
            codes = str([table["code"] for table in answer["tables"]])
            self._lineups[answer["status"], answer["heat"]].add(codes)
        if answer.get("version", 0) >= self.view.get("version", 1):
            self.view = answer
        return answer

    async def _command(self, kind: str, **fields: object) -> None:
        """Sends it twice at once."""
        await asyncio.gather(
            *(self._ask("/commands", {"type": kind, **fields}, self._token) for _ in range(2))
        )

    async def _gather(self) -> None:
        made = await self.world.ask("", TERMS, kind="parties")
        self.code, self._token = made["code"], made["token"]
        self._guests = [secrets.token_urlsafe(24) for _ in range(GUESTS)]
        await asyncio.gather(
            *(self._ask("/players", {"name": "Guest", "token": one}) for one in self._guests * 2)
        )

    async def run(self) -> None:
        await (self._command("again") if self._before else self._gather())
        await asyncio.gather(self._organise(), *map(self._attend, self._guests))

    async def _organise(self) -> None:
        await self._command("start")
        while not self.moves and self.view["status"] == "heat":
            await asyncio.sleep(ASK_SECONDS / 5)
        await self._pause()
        while (view := await self._ask())["status"] != "over":
            if view["status"] == "break":
                await self._command("next", heat=view["heat"])
            await asyncio.sleep(ASK_SECONDS)

    async def _pause(self) -> None:
        await self._command("pause")
        await (self._strike() if self._strike else asyncio.sleep(PAUSE_SECONDS))
        for table in (await self._ask())["tables"]:
            room = await self.world.ask(f"/{table['code']}")
            self._ran_in_pause |= room["status"] == "playing" and not room["paused"]
        await self._command("resume")

    async def _attend(self, token: str) -> None:
        played = {None}
        while (view := await self._ask(token=token))["status"] != "over":
            if view["table"] not in played:
                played.add(view["table"])
                self._final = view["table"] if view["status"] == "final" else self._final
                await self._play(Player(self.world, {"code": view["table"], "token": token}, self._note))
            await asyncio.sleep(ASK_SECONDS)

    def _note(self, state: Json) -> None:
        room = state["room"]
        if state["game"]:
            self._deals[room["code"]].add(state["game"]["commit"])
        if state["game"] and room["paused"]:  # a catch is still allowed, so the counts may change
            self._in_pause[room["code"]].add(str([state["game"][one] for one in ("turn", "top")]))
        if room["result"]:
            self._places[room["code"]] = [row["player"] for row in room["result"]["standings"]]
        else:
            self._sat_at[room["code"]].add(state["you"])

    async def _play(self, player: Player) -> None:
        while True:
            await player.until(lambda: player.state["game"])
            if (state := player.state)["room"]["result"]:
                return player.leave()
            moves = [move for move in state["game"]["legal"] if move["type"] != "catch"]
            if moves and not state["room"]["paused"]:
                await asyncio.sleep(0.02)
                move = self.world.rng.choice([move for move in moves if "card" in move] or moves)
                accepted = await player.order({**move, "uno": True})
                self.moves += accepted
            else:
                await player.until(lambda state=state: player.state is not state)  # type: ignore[misc]

    def problems(self, tally: Counter[str]) -> Iterator[str]:
        if self.view.get("status") != "over":
            yield f"it got stuck, as {self.view.get('status')} in heat {self.view.get('heat')}"
            return
        tally["parties"] += 1
        tally["parties that were played again"] += bool(self._before)
        tally["kills during a party's pause"] += bool(self._strike)
        tally["party tables"] += len(self._places)
        if len(self.view["standings"]) != GUESTS or self.view["heat"] != TERMS["heats"]:
            yield "a repeated join or command acted twice"
        if any(len(seen) > 1 for seen in (*self._lineups.values(), *self._deals.values())):
            yield "a table was made twice"
        if self._ran_in_pause or any(len(seen) > 1 for seen in self._in_pause.values()):
            yield "a table played on in a pause"
        if self._before and self._places.keys() & self._before._places.keys():
            yield "a table of the first party was used again"
        earned = Counter[str]()
        for code, places in self._places.items():
            for place, player in enumerate(places, 1):
                came = player in self._sat_at[code]
                earned[player] += points_for(place, len(places)) if came and code != self._final else 0
        if {row["player"]: row["points"] for row in self.view["standings"]} != earned:
            yield "a result was lost or counted twice"
        if self.view["winners"] != self._places[self._final][:1]:
            yield "the final's winner did not win"


async def throw_parties(
    world: World, parties: list[Party], over: asyncio.Event, strike: Strike | None
) -> None:
    """One after the other, and each twice while there is time. The `strike` is for the first two."""
    while not over.is_set():
        parties.append(first := Party(world, strike))
        await first.run()
        if strike or not over.is_set():
            parties.append(second := Party(world, strike, first))
            await second.run()
        strike = None
