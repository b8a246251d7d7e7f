"""Players at the end of long lines, on an evening's own clock. It does with a move what a socket does."""

import heapq
from itertools import count

from app.room.commands.dispatch import carry_out
from app.room.model.members import Line
from app.room.people import presence
from app.room.play.races import NotYet
from app.web.socket.frames import frame_in
from engine import Refused
from tests.engine.positions import move
from tests.room.rooms import Evening


class Lines(Evening):
    def __init__(self, lags, **rules):
        super().__init__(*lags, **rules)
        self._under_way, self._order = [], count()
        self.answers = []  # who, their refusal or None, and when
        for name, lag in lags.items():
            self.change(presence.note_line, self.member(name), Line(lag, is_poor=lag > 250))

    def tap(self, name, words, after=0, trip=None, **report):
        """On a screen that has shown the present room for `after` ms. `trip` is the true round trip."""
        fields = move(words) if isinstance(words, str) else words
        trip = self.member(name).lag if trip is None else trip
        frame = {**fields, "at": self.now + after, "seen": self.room.version, **report}
        self._expect(self.now + after + trip, self.now + after + trip, name, frame)
        return self

    def _expect(self, at, *arrival):
        heapq.heappush(self._under_way, (at, next(self._order), *arrival))

    @property
    def is_quiet(self):
        return not self._under_way

    def step(self):
        at, _, arrived, name, frame = heapq.heappop(self._under_way)
        actor = self.wait((at - self.now) / 1000).member(name)

        def give(draft):
            draft.waited_ms = self.now - arrived
            carry_out(draft, actor, frame_in({**frame, "id": self.room.acks.get(actor.id, 0) + 1}))

        try:
            self.change(give)
            self.answers.append((name, None, self.now))
        except NotYet as wait:
            self._expect(self.now + wait.ms, arrived, name, frame)
        except Refused as refusal:
            self.answers.append((name, refusal.code, self.now))

    def settle(self):
        """Returns each player's refusal, or None."""
        known = len(self.answers)
        while self._under_way:
            self.step()
        return {name: refusal for name, refusal, _ in self.answers[known:]}

    def delay_of(self, name, words):
        """From a move's arrival to its answer."""
        arrives = self.now + self.member(name).lag
        assert self.tap(name, words).settle() == {name: None}
        return self.now - arrives
