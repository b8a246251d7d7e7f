"""A room with a clock that the test moves."""

import json
from copy import copy
from types import SimpleNamespace

import msgspec
from msgspec.structs import replace

from app.effects import Encoded
from app.room import agenda
from app.room.changes import decide
from app.room.commands.dispatch import allowed, carry_out
from app.room.model.members import Member
from app.room.model.results import Result
from app.room.model.room import Settings
from app.room.people import identity, knocks, presence, seating
from app.room.people.tokens import key_of, member_with_key
from app.room.play import autoplay, clocks
from app.room.play.records import record_from
from app.room.stored import documents
from app.room.stored.notes import leaver_note, member_note, result_note
from app.room.views import history
from app.room.views.room import askers_view, room_view
from app.store.contract import write_of
from app.web.socket.frames import frame_in
from bench.rigging import with_game, with_phase
from engine import Refused, make_rules, parse_record, replay
from engine.rules import changes_in
from tests.engine.positions import SEED, move, table


class Evening:
    """Players go by their names, which are also their tokens."""

    def __init__(self, *names, **rules):
        self.now, self.log, self.events, self.notes, rules = 1_000_000, {}, [], {}, make_rules(rules)
        self.room = seating.empty_room("ACFHKM", Settings(rules, tuple(changes_in(rules))), self.now)
        for name in names:
            self.join(name).connect(name)

    def change(self, edit, *arguments):
        """Each version goes through the stored form."""
        change = decide(self.room, lambda draft: edit(draft, *arguments), self.now, lambda: SEED)
        if change:
            self.room = documents.decode(
                documents.document_of(change.document), documents.progress_of(change.document)
            )
            self.events += change.events
            write = write_of(self.room.code, b"", b"", Encoded(b"", change.effects))
            for page, lines in ((write.page - 1, write.closing), (write.page, write.lines)):
                self.log |= {page: [*self.log.get(page, ()), *lines]} if lines else {}
            self.notes |= dict(write.notes)
        return self

    def fork(self):
        """Another evening that goes on from here."""
        other = copy(self)
        other.log = {number: [*lines] for number, lines in self.log.items()}
        other.events, other.notes = [], {**self.notes}
        return other

    def member(self, name):
        return next(
            one for one in sorted(self.room.members, key=lambda one: one.has_left) if one.name == name
        )

    @property
    def shown(self):
        return SimpleNamespace(**room_view(self.room))

    @property
    def players(self):
        return [SimpleNamespace(**player) for player in self.shown.players]

    def __getitem__(self, name):
        """The player as the table sees them."""
        return next(player for player in self.players if player.id == self.member(name).id)

    @property
    def moves(self):
        return self.room.moves

    @property
    def deadline(self):
        return clocks.running(self.room).turn_ends

    @property
    def result(self):
        return self.room.phase.result

    def may(self, name):
        return allowed(self.room, self.member(name))

    def join(self, name):
        return self.change(seating.join, name, key_of(name))

    def show_token(self, name):
        """As the routes do first, for someone whom the room no longer lists."""
        member_id = self.notes.get(leaver_note(key_of(name)))
        note = member_id and self.notes[member_note(json.loads(member_id))]
        return self.change(identity.list_again, note and msgspec.json.decode(note, type=Member))

    def ask(self, name, token=None, origin="home"):
        return self.change(knocks.ask_to_come_in, name, key_of(token or name), origin)

    @property
    def askers(self):
        return askers_view(self.room)

    def answer(self, name, allow=True, **fields):
        return self.do(name, "vouch", knock=self.room.door.knocks[0].number, allow=allow, **fields)

    def connect(self, name):
        return self.change(presence.connect, self.member(name), "node")

    def disconnect(self, *names, cut_off=False):
        return self.change(
            presence.disconnect, [self.member(name).socket for name in names].__contains__, cut_off
        )

    def do(self, name, kind, /, **fields):
        actor = member_with_key(self.room, key_of(name))
        return self.change(
            carry_out, actor, frame_in({"id": self.room.acks.get(actor.id, 0) + 1, "type": kind, **fields})
        )

    def play(self, name, words):
        fields = move(words)
        return self.do(name, fields.pop("type"), **fields)

    def refusal(self, name, kind, /, **fields):
        try:
            self.do(name, kind, **fields)
        except Refused as refused:
            return refused.code
        return None

    def deal(self, hands=None, **position):
        self.do(self.room.member(self.room.host.id).name, "start")
        if hands:
            self.room = with_phase(
                self.room, game=replace(table(hands, rules=self.room.rules, **position), at=self.now)
            )
        return self

    def wait(self, seconds):
        until = self.now + round(seconds * 1000)
        while (due := agenda.next_due(self.room, self.now)) and due.at <= until:
            self.now, thought = max(self.now, due.at), None
            if autoplay.needs_history(self.room):
                told = [event for step in replay(parse_record(self.record())) for event in step.events]
                thought = agenda.Thought(self.room.game, autoplay.think(self.room, self.now, told))
            self.change(agenda.tick, thought)
        self.now = until
        return self

    def record(self):
        names = {seat: self.room.member(seat).shown_name for seat in self.room.seats}
        return record_from([*map(json.loads, self.log[self.room.round])], names)

    def win(self, name, points="wild"):
        """Deals a round that this player wins at once, while each of the others holds this card."""
        seat = self.deal()[name].seat
        hands = tuple(("red-1",) if one == seat else (points,) for one in range(len(self.room.seats)))
        position = {"discard": ("red-9",), "color": "red", "phase": "play", "pending": None}
        self.room = with_game(self.room, hands=hands, turn=seat, **position)
        return self.play(name, "red-1")

    def history(self, before=None):
        page = history.page_of(self.room, before)
        results = [msgspec.json.decode(self.notes[result_note(number)], type=Result) for number in page]
        return history.page_view(self.room, page, results)

    def scores(self):
        return [player.score for player in self.players]

    def told(self, kind):
        return [event for event in self.events if event["type"] == kind]
