"""Four players who play round after round, race whenever they can, and note all that they see."""

import asyncio
import time
from collections import defaultdict

from bench.faults.player import Json, Player, World

TURN_SECONDS = 5
DAWDLE_CHANCE = 0.004
GAMES: list[Json] = [
    {"deck": "classic"},
    {"deck": "flip"},
    {"deck": "knockout"},
    {"deck": "knockout", "play_on": True, "knockout_at": 20},
    {"teams": 2, "open_hands": "partners", "target_score": 200},
    {"deck": "flip", "play_on": True, "multi_play": True, "scoring": "wins", "target_score": 3},
    {"stacking": "any", "multi_play": True, "hand_size": 5, "round_minutes": 5},
]


class Table:
    def __init__(self, world: World, far_line: dict[int, int] | None = None) -> None:
        """The last seat is at the end of `far_line`."""
        self.world, self.far_line = world, far_line
        self.code = ""
        self.players: list[Player] = []
        self.acknowledged: dict[int, list[Json]] = defaultdict(list)  # by seat
        self.versions: dict[int, set[str]] = defaultdict(set)  # what each version looked like
        self.endings: dict[int, Json] = {}  # by round
        self.calls: dict[tuple[int, int], list[tuple[str, bool]]] = defaultdict(
            list
        )  # by exposure: type, won
        self._latest_exposure: dict[int, int] = {}
        self.lost_turns = 0  # that the clock ended, though their player was trying to move
        self.finished = False

    @property
    def moves(self) -> int:
        return sum(map(len, self.acknowledged.values()))

    async def open(self) -> None:
        pick = self.world.rng.choice
        rules = {"stacking": pick(["off", "all"]), "jump_in": True, "turn_seconds": TURN_SECONDS}
        rules |= pick(GAMES)
        if rules.get("deck") != "knockout":
            rules["challenge"] = pick([True, False])
        seats = [await self.world.ask("", {"name": "A", "rules": rules})]
        assert "token" in seats[0], seats[0]
        self.code = seats[0]["code"]
        seats += [await self.world.ask(f"/{self.code}/players", {"name": name}) for name in "BCD"]
        self.players = [Player(self.world, seat, self._note) for seat in seats[:-1]]
        self.players.append(Player(self.world, seats[-1], self._note, self.far_line))
        await asyncio.gather(*(player.until(lambda: True) for player in self.players))
        await self.players[0].order({"type": "start"})

    def _note(self, state: Json) -> None:
        if game := state["game"]:
            for event in state["events"] if state["version"] not in self.versions else ():
                if event["type"] == "timed_out":
                    late = self.players[event["seat"]]
                    self.lost_turns += time.monotonic() > late.idle_until + 2 * TURN_SECONDS
            self.versions[state["version"]].add(
                str([game[key] for key in ("commit", "counts", "top", "turn", "phase")])
            )
            for exposure in game["exposed"]:
                seat = exposure["seat"]
                self._latest_exposure[seat] = max(exposure["until"], self._latest_exposure.get(seat, 0))
            if game["phase"] == "over":
                self.endings[state["room"]["round"]] = game

    async def play(self, last_round: asyncio.Event) -> None:
        await asyncio.gather(*(self._play_seat(player, last_round) for player in self.players))

    async def _play_seat(self, player: Player, last_round: asyncio.Event) -> None:
        await player.until(lambda: player.state["game"])
        while True:
            state = player.state
            if state["game"]["phase"] == "over" and player is self.players[0]:
                if last_round.is_set():
                    self.finished = True
                    await player.order({"type": "lock", "locked": True})  # tells the others to stop
                    return
                await asyncio.sleep(0.3)
                await player.order({"type": "start"})
            elif state["room"]["locked"]:
                return
            elif state["game"]["legal"]:
                await self._move(player, state, hurry=last_round.is_set())
            else:
                await player.until(lambda state=state: player.state is not state)  # type: ignore[misc]

    async def _move(self, player: Player, state: Json, hurry: bool) -> None:
        """A missed UNO starts a race, but being caught can make a round last many minutes."""
        rng, game = self.world.rng, state["game"]
        calls = [move for move in game["legal"] if move["type"] in ("catch", "uno")]
        if calls:
            target = calls[0].get("target", game["seat"])
            until = next(exposure["until"] for exposure in game["exposed"] if exposure["seat"] == target)
            await asyncio.sleep(0 if rng.random() < 0.5 else 0.003)
            won = await self._send(player, calls[0])
            # A late call may have met a later exposure, and then it was not in this race.
            if not player.resent and self._latest_exposure[target] == until:
                self.calls[target, until].append((calls[0]["type"], won))
            if not won:
                await asyncio.sleep(0.1)
            return
        if not hurry and rng.random() < DAWDLE_CHANCE:
            player.idle_until = time.monotonic() + TURN_SECONDS
            await asyncio.sleep(TURN_SECONDS + 0.1)
        await asyncio.sleep(0.01 if hurry else rng.uniform(0.05, 0.2))
        if player.state["game"]["legal"] == game["legal"]:
            move = rng.choice([move for move in game["legal"] if "card" in move] or game["legal"])
            await self._send(player, {**move, "uno": True} if hurry and "card" in move else move)

    async def _send(self, player: Player, move: Json) -> bool:
        accepted = await player.order(move | player.timing())
        if accepted:
            self.acknowledged[player.state["game"]["seat"]].append(move)
        return accepted
