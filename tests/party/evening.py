"""A party and its rooms with a clock that the test moves. Guests' ids are also their tokens."""

import json

from msgspec.structs import replace

from app.party import documents, guests, heats, tables, terms
from app.party.standings import standings
from app.party.views import Scene
from app.room.people.tokens import key_of
from bench.rigging import with_game
from tests.room.rooms import Evening


class TableEvening(Evening):
    def __init__(self, room, now):
        self.now, self.log, self.events, self.notes, self.room = now, {}, [], {}, room

    def member(self, player_id):
        return self.room.member(player_id)

    def come(self, *players):
        for player in players:
            self.connect(player)
        return self.wait(0)

    def finish(self, *order):
        """The first wins, and each of the others is left with one more point than the one before."""
        order = [*order, *(player.id for player in self.room.members if player.id not in order)]
        by_seat = sorted(order, key=lambda player: self[player].seat)
        hands = tuple((f"red-{order.index(player)}",) for player in by_seat)
        seat = self[order[0]].seat
        position = {"discard": ("red-9",), "color": "red", "phase": "play", "pending": None}
        self.room = with_game(self.room, hands=hands, turn=seat, **position)
        return self.play(order[0], "red-0") if self[order[0]].connected else self.wait(4)


class PartyEvening:
    def __init__(self, count, table_size=5, heats=3, finalists=4, seed="seed", minutes=0, classroom=""):
        self.now, self.tables = 1_000_000, []
        numbers = {"table_size": table_size, "heats": heats, "finalists": finalists}
        chosen = terms.terms_of("", {}, numbers, minutes, classroom)
        self.party = terms.new_party("ACFHKM", chosen, key_of("organiser"), seed, self.now)
        for _ in range(count):
            self.join()

    def change(self, edit):
        before, self.party = self.party.tables, documents.decode(documents.encode(edit(self.party)))
        if [table.code for table in before] != [table.code for table in self.party.tables]:
            numbers = range(1, len(self.party.tables) + 1)
            self.tables = [
                TableEvening(tables.new_room(self.party, at, self.now), self.now) for at in numbers
            ]
        elif self.party.backlog:
            for table in self.tables:
                table.now = max(table.now, self.now)
                table.change(tables.catch_up, self.party)
        self.party = replace(self.party, version=self.party.version + 1, backlog=None)
        return self

    def do(self, step, *arguments):
        """For a step that is told the time."""
        return self.change(lambda party: step(party, self.now, *arguments))

    def join(self, beside=""):
        player = f"p{self.party.joins + 1}"
        key, beside = key_of(player), beside and key_of(beside)
        self.change(lambda party: guests.join(party, player.upper(), key, self.now, beside))
        return player

    def ask(self, player):
        guest = guests.guest_with_key(self.party, key_of(player))
        pairs = zip(self.party.tables, self.tables, strict=True)
        room = next((one.room for table, one in pairs if player in table.players and not table.done), None)
        self.now = max(self.now, *(table.now for table in self.tables)) + 1
        return self.change(lambda party: tables.with_question(party, guest, room, self.now))

    def tend(self, deserted_seconds=0):
        """What a node does on its heartbeat."""
        self.now = max([self.now, *(table.now for table in self.tables)])
        here, is_wanted = {guest.id for guest in self.party.guests}, self.party.status != "over"
        for number, (table, one) in enumerate(zip(self.party.tables, self.tables, strict=True), 1):
            if table.done:
                continue
            one.now = self.now
            one.change(tables.follow_course, table, here, is_wanted)
            if tables.is_given_up(one.room, deserted_seconds * 1000, self.now):
                one.change(tables.give_up)
            self.party = tables.with_result(self.party, number, one.room)
        return self.change(lambda party: heats.tick(party, self.now))

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        return self.tend(seconds)

    def let_pass(self, seconds):
        """At the tables too, with a look at them afterwards."""
        until = self.now + round(seconds * 1000)
        for table in self.tables:
            table.now = max(table.now, self.now)
            table.wait((until - table.now) / 1000)
        self.now = until
        return self.tend(seconds)

    def say_here(self, player):
        guest = guests.guest_with_key(self.party, key_of(player))
        return self.change(lambda party: tables.with_question(party, guest, None, self.now))

    def shown(self):
        return json.loads(bytes(Scene(self.party).lists["standings"]))

    def seated(self):
        return [[*table.players] for table in self.party.tables]

    def play_heat(self, key=lambda player: int(player[1:])):
        """Everyone comes, and the lowest `key` does best."""
        for players, table in zip(self.seated(), self.tables, strict=True):
            table.come(*players).finish(*sorted(players, key=key))
        return self.tend()

    def rows(self):
        return {row.guest.id: row for row in standings(self.party)}
