"""Random commands, arrivals, departures and waits, and what must hold after each of them."""

import json
import re
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from app.room import agenda
from app.room.views.room import room_view
from app.room.views.scene import Scene
from engine import Refused, view
from tests.room.rooms import Evening

NAMES = ("Amra", "Eero", "Zoe", "Ali", "Ivo", "Jon")
RULES = st.fixed_dictionaries(
    {"hand_size": st.just(3)},
    optional={
        "deck": st.sampled_from(["classic", "flip"]),
        "scoring": st.sampled_from(["winner", "lowest", "survivor", "wins"]),
        "target_score": st.sampled_from([0, 100]),
        "teams": st.sampled_from([0, 2]),
        "turn_seconds": st.sampled_from([0, 20]),
        "seats": st.sampled_from([4, 5, 10]),
    },
)
PLAIN = ("pause", "resume", "carry_on", "step_away", "back", "hurry", "skip_round", "leave", "forget")
HOSTS_PLAIN = ("start", "end_round", "new_match", "add_bot", "stop_countdown")
ANYONE = st.integers(0, 11)


def pick(items, number):
    return items[number % len(items)]


class AnyEvening(RuleBasedStateMachine):
    @initialize(people=st.integers(2, 4), rules=RULES, keep=st.booleans())
    def gather(self, people, rules, keep):
        self.evening, self.finished, self.podiums = Evening(*NAMES[:people], hand_size=3), {}, {}
        self.scene = Scene(self.room, b"[]", 0)
        if keep:
            self.evening.win("Amra").do("Amra", "set_room", keep=True)
        self.evening.refusal("Amra", "rules", rules=rules)

    @property
    def room(self):
        return self.evening.room

    def present(self):
        return [member.name for member in self.room.members if member.socket]

    def by_host(self, kind, **fields):
        if (host := self.room.find(self.room.host.id)) and host.socket:
            self.evening.refusal(host.name, kind, **fields)

    anyone_present = precondition(lambda self: self.present())

    @rule(name=st.sampled_from(NAMES))
    def arrive(self, name):
        try:
            self.evening.join(name).connect(name)
        except Refused:
            self.ask_at_the_door(name)

    def ask_at_the_door(self, name):
        with suppress(Refused):
            self.evening.ask(name)
            for keeper in self.present():
                if "let_in" in self.evening.may(keeper):
                    self.evening.do(
                        keeper, "vouch", knock=self.room.door.knocks[-1].number, allow=True
                    ).connect(name)
                    return

    @anyone_present
    @rule(who=ANYONE, everyone=st.booleans(), cut_off=st.booleans())
    def depart(self, who, everyone, cut_off):
        names = self.present() if everyone else [pick(self.present(), who)]
        self.evening.disconnect(*names, cut_off=cut_off)

    @rule(seconds=st.sampled_from([1, 7, 35, 130]))
    def wait(self, seconds):
        self.evening.wait(seconds)

    @precondition(lambda self: not self.present())
    @rule()
    def wait_a_week(self):
        self.evening.wait(7 * 86_400)

    @anyone_present
    @rule(who=ANYONE, kind=st.sampled_from(PLAIN))
    def command(self, who, kind):
        self.evening.refusal(pick(self.present(), who), kind)

    @anyone_present
    @rule(who=ANYONE, switch=st.sampled_from([("ready",) * 2, ("sit_out", "sitting_out"), ("hold", "held")]))
    def switch(self, who, switch):
        self.evening.refusal(pick(self.present(), who), switch[0], **{switch[1]: who % 3 > 0})

    @anyone_present
    @rule(who=ANYONE, ms=st.sampled_from([-1, 3000, 2**52]))
    def listen(self, who, ms):
        self.evening.refusal(pick(self.present(), who), "listen", ms=ms)

    @anyone_present
    @rule(kind=st.sampled_from(HOSTS_PLAIN))
    def run_the_table(self, kind):
        self.by_host(kind)

    @anyone_present
    @rule(rules=RULES)
    def change_the_rules(self, rules):
        self.by_host("rules", rules=rules)

    @anyone_present
    @rule(kind=st.sampled_from(["kick", "make_host", "stand_in", "hand_over"]), one=ANYONE, other=ANYONE)
    def deal_with_a_player(self, kind, one, other):
        self.by_host(kind, player=pick(self.room.members, one).id, to=pick(self.room.members, other).id)

    @anyone_present
    @rule(turns=ANYONE)
    def swap_seats(self, turns):
        ids = [player.id for player in self.room.members]
        self.by_host("seat_order", players=[ids.pop(turns % len(ids)), *ids])

    @anyone_present
    @rule(moves=st.sampled_from([1, 5, 200]))
    def play(self, moves):
        if not self.room.playing:
            self.by_host("start")
        for _ in range(moves):
            if not (self.room.playing and self.present() and move_on(self.evening)):
                return

    @invariant()
    def a_finished_result_never_changes(self):
        history = self.evening.history()
        for match in history["matches"]:
            for entry in match["rounds"]:
                assert self.finished.setdefault(entry["number"], entry) == entry
            if match["winners"]:
                podium = match["winners"], match["standings"], match["teams"]
                assert self.podiums.setdefault(match["number"], podium) == podium
                assert {one["player"] for one in match["standings"] if one["place"] == 1} == {
                    *match["winners"]
                }
        shown = room_view(self.room)
        if result := shown["result"]:
            entry = self.finished[self.room.round]
            assert all(result[key] == entry[key] for key in ("winners", "standings", "teams", "missed"))
        if (match := shown["match"])["winners"]:
            assert (match["winners"], match["standings"], match["teams"]) == self.podiums[match["number"]]
            named = {one["id"] for one in (*shown["players"], *shown["former"])}
            assert {one["player"] for one in match["standings"]} <= named

    @invariant()
    def no_view_has_a_hidden_card(self):
        if not (game := self.room.playing and self.room.game):
            return
        scene, side = (
            Scene(self.room, b"[]", self.evening.now),
            [*game.rules.book.deck.sides].index(game.side),
        )
        for you in (None, *(member.id for member in self.room.people)):
            frame = whole_frame(scene, you).decode()
            seat, seen = self.room.seat_of(you), json.loads(frame)["game"]
            own = () if seat is None else game.hands[seat]
            assert sorted(seen["hand"] or ()) == sorted(card.split("/")[side] for card in own)
            others = [card for at, hand in enumerate(game.hands) if at != seat for card in hand]
            backs = [card.split("/")[1 - side] for card in (*others, *game.draw) if "/" in card]
            public = {face for card in game.discard for face in card.split("/")}
            allowed = {*(seen["hand"] or ()), *backs, *public}
            faces = {face for card in (*others, *own, *game.draw) for face in card.split("/")}
            assert {*re.findall(r'"([^"]*)"', frame)} & faces <= allowed
            assert game.seed not in frame

    @invariant()
    def a_scene_that_follows_the_last_is_as_a_fresh_one(self):
        self.scene.follow(self.room, b"[]", self.evening.now)
        fresh = Scene(self.room, b"[]", self.evening.now)
        for member in self.room.people:
            assert whole_frame(self.scene, member.id) == whole_frame(fresh, member.id)

    @invariant()
    def what_is_not_offered_changes_nothing_or_is_refused(self):
        if self.present():
            me = pick(self.present(), self.room.version)
            for kind in {"start", "end_round", "new_match", "skip_round", "hurry"} - {*self.evening.may(me)}:
                evening = self.evening.fork().do(me, "back")
                if kind not in evening.may(me):
                    told = len(evening.events)
                    assert evening.refusal(me, kind) or not evening.events[told:], kind

    @invariant()
    def anyone_present_can_get_the_table_moving(self):
        """By what their page offers, while the others idle."""
        if not self.present():
            return
        evening = self.evening.fork()
        me = pick(self.present(), self.room.version)
        progress = (self.room.round, self.evening.moves, self.room.status)
        for _ in range(16):
            nudge(evening, me)
            evening.wait(2)
            if (evening.room.round, evening.moves, evening.room.status) != progress:
                return
            evening.wait(30)
        raise AssertionError(f"{me} is stuck: {agenda.next_due(evening.room, evening.now)}")

    @invariant()
    def nothing_of_an_earlier_evening_plays_itself(self):
        if self.evening.shown.leftover:
            later = self.evening.fork().wait(600)
            assert (later.room.round, later.moves) == (self.room.round, self.evening.moves)


def whole_frame(scene, you):
    sight = scene.sights.get(you) or scene.sight_of(you)
    return scene.frame(sight, b"".join(sight.lasting), 0)


def move_on(evening):
    """Makes the move that is due, by a person who is here or else by time. Returns whether any came."""
    mover, moves = evening.room.on_turn, evening.moves
    if not mover.socket:
        return evening.wait(2).moves != moves
    move = dict(view(evening.room.game, evening.room.game.turn, evening.now)["legal"][0])
    return evening.refusal(mover.name, move.pop("type"), **move) is None


def press(evening, name, kind, **fields):
    """Returns whether it was offered, and accepted."""
    return kind in evening.may(name) and not evening.refusal(name, kind, **fields)


def nudge(evening, me):
    """All that one person can press to move things on."""
    for kind in ("back", "carry_on", "resume", "hurry"):
        press(evening, me, kind)
    press(evening, me, "hold", held=False)
    if mover := evening.room.on_turn:
        if mover.name == me:
            move_on(evening)
        elif evening[me].seat is None:  # hurrying is for those in the round, while any are there
            for other in evening.room.people_in_round:
                if other.socket and other != mover:
                    press(evening, other.name, "hurry")
        return
    press(evening, me, "sit_out", sitting_out=False)
    press(evening, me, "ready", ready=True)
    if not press(evening, me, "start"):
        for kind, fields in (("rules", {"rules": {}}), ("new_match", {}), ("add_bot", {}), ("start", {})):
            press(evening, me, kind, **fields)


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.settings = settings(max_examples=150, stateful_step_count=40, report_multiple_bugs=False)
