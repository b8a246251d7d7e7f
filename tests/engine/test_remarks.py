"""Checks each of the coach's sentences by making the move, and looking at what happened."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from engine import apply, legal
from engine.bots import coach
from engine.bots.memory import History
from engine.bots.reasons import CONDITIONS
from engine.bots.turn import turn_in
from engine.cards import faces_of
from engine.core.endings import call_time, leftovers
from engine.decks import DECKS
from tests.engine.positions import table
from tests.engine.random_games import random_game

REMARKS = 10_000


class Made:
    """A move as it really goes, with the rest of its run."""

    def __init__(self, game, move):
        self.me, self.before, self.move = game.turn, game, move
        self.after, self.events = apply(game, move)
        while move.get("more") and self.after.phase == "more":
            move = max((one for one in legal(self.after) if "card" in one), key=lambda one: "more" in one)
            self.after, events = apply(self.after, move)
            self.events += events
        self.held, self.holds = (faces_of(one.hands[self.me], one.side) for one in (game, self.after))
        self.moved_hands = any(event["type"] in ("swapped", "rotated", "mixed") for event in self.events)

    def saw(self, kind, **fields):
        return any(event["type"] == kind and fields.items() <= event.items() for event in self.events)

    def is_rival(self, seat):
        teams = self.before.rules.teams
        return seat % teams != self.me % teams if teams else seat != self.me

    def penalises(self, seat):
        return (
            self.saw("pending", seat=seat)
            or self.saw("roulette", seat=seat)
            or self.saw("drew", seat=seat, why="penalty")
        )

    def keeps(self, is_meant):
        meant = Counter(filter(is_meant, self.held))
        return meant and not self.moved_hands and meant <= Counter(self.holds)

    def every_other(self):
        return [Made(self.before, one) for one in legal(self.before) if "card" in one and one != self.move]


def color_when(history, index):
    event = next(
        one for one in history[index - 1 :: -1] if one["type"] in ("played", "turned", "flipped", "colored")
    )
    return event.get("color") or event["card"].split("-")[0]


def drew_on(made, advice, history):
    last = max(
        index for index, one in enumerate(history) if one["type"] == "drew" and one["seat"] == advice.seat
    )
    return history[last]["why"] == "turn" and color_when(history, last) == advice.color == made.after.color


def challenge(made, advice, history):
    last = max(index for index, one in enumerate(history) if one["type"] == "played")
    return made.saw("challenged", target=advice.seat) and color_when(history, last) == advice.color


def knock_out(made, advice, history):
    penalty, limit = made.after.pending, made.before.rules.knockout_at
    would_be = (
        penalty
        and made.after.turn == advice.seat
        and len(made.after.hands[advice.seat]) + penalty.count >= limit
    )
    return limit and made.is_rival(advice.seat) and (would_be or made.saw("knocked_out", seat=advice.seat))


def points(made, advice, history):
    left, winner = leftovers(made.before), call_time(made.before)[0].winner
    lightest = min(points for points, hand in zip(left, made.before.hands, strict=True) if hand)
    return "card" in made.move and made.before.hands[winner] and left[winner] == lightest


def keep_hand(made, advice, history):
    swaps = [one for one in made.every_other() if one.moved_hands and not one.move.get("more")]
    return swaps and not made.moved_hands and all(len(one.holds) > len(one.held) - 1 for one in swaps)


def partner(made, advice, history):
    partners = [seat for seat in range(len(made.before.hands)) if seat != made.me and not made.is_rival(seat)]

    def hurts(one):
        return any(one.penalises(seat) or one.saw("skipped", seat=seat) for seat in partners)

    return not hurts(made) and not made.saw("skipped_all") and any(map(hurts, made.every_other()))


def no_bluff(made, advice, history):
    return any(one.after.pending and one.after.pending.bluff for one in made.every_other()) and not (
        made.after.pending and made.after.pending.bluff
    )


def last_card(made, advice, history):
    may_end = {"number": lambda face: face.is_number, "no_wild": lambda face: face.color}[
        made.before.rules.finish
    ]
    return not made.moved_hands and any(map(may_end, made.holds))


def colors(hand):
    return {face.color for face in hand}


# Each reads its sentence in static/languages/en.json.
IS_TRUE = {
    "go_out": lambda made, *_: not made.holds and made.me not in made.after.knocked,
    "nothing_fits": lambda made, *_: not any("card" in move for move in legal(made.before)),
    "only_move": lambda made, *_: (
        [move for move in legal(made.before) if move["type"] not in ("uno", "catch")] == [made.move]
    ),
    "points": points,
    "knock_out": knock_out,
    "pass_it_on": lambda made, advice, _: (
        made.before.pending and made.penalises(advice.seat) and not made.penalises(made.me)
    ),
    "challenge": challenge,
    "swap": lambda made, *_: made.moved_hands and len(made.holds) < len(made.held) - 1,
    "keep_hand": keep_hand,
    "partner": partner,
    "last_card": last_card,
    "shed": lambda made, *_: not made.moved_hands and len(made.holds) <= len(made.held) - 2,
    "move_again": lambda made, *_: (
        made.after.turn == made.me
        and not made.after.pending
        and any("card" in move for move in legal(made.after))
    ),
    "attack": lambda made, advice, _: made.is_rival(advice.seat) and made.penalises(advice.seat),
    "skip": lambda made, advice, _: made.is_rival(advice.seat) and made.saw("skipped", seat=advice.seat),
    "no_bluff": no_bluff,
    "keep_wild": lambda made, *_: made.keeps(lambda face: not face.color),
    "keep_action": lambda made, *_: made.keeps(lambda face: face.color and not face.is_number),
    "drew_on": drew_on,
    "long_color": lambda made, advice, _: (
        advice.color == made.after.color
        and 0 < advice.cards == sum(face.color == advice.color for face in made.holds)
    ),
    "stay_flexible": lambda made, *_: not made.moved_hands and colors(made.held) <= colors(made.holds),
    "play_now": lambda made, *_: not made.moved_hands and len(made.holds) < len(made.held),
}


def remarks(seed):
    """A hint, and a remark on any other move, for each turn of a random game."""
    history, rng = History(), Random(seed)
    for game, events in random_game(seed, 120):
        history += events
        if game.phase == "over":
            return
        ms_left = rng.choice([5000, 600_000, *[None] * 8])
        turn = turn_in(game, history, rng, ms_left)
        for advice in (coach.advise(turn), coach.second_guess(turn, rng.choice(turn.view["legal"]))):
            if advice and advice.reason != "best":
                assert advice.reason != "points" or ms_left == 5000, "time is not nearly up"
                yield game, advice, history


def test_none_of_ten_thousand_remarks_is_false(monkeypatch):
    monkeypatch.setattr(coach, "CLEARLY", 1e-9)
    given, decks, seed = Counter(), set(), 0
    while given.total() - given["nothing_fits"] - given["only_move"] < REMARKS:
        for game, advice, history in remarks(seed := seed + 1):
            assert IS_TRUE[advice.reason](Made(game, advice.move), advice, history), (seed, advice, game)
            given[advice.reason] += 1
            decks.add((game.rules.deck, game.rules.edition))
    assert decks == DECKS.keys()
    assert {*given, "partner"} == IS_TRUE.keys() >= dict(CONDITIONS).keys()


def test_the_remark_on_a_partner_is_true():
    """Random games seldom seat two partners side by side."""
    game = replace(table(["red-draw2 red-3 red-4", "", "blue-1", "blue-2"], teams=2), out=(1,), knocked=(1,))
    advice = coach.second_guess(turn_in(game, [], Random(0)), {"type": "play", "card": "red-draw2"})
    assert advice.reason == "partner"
    assert partner(Made(game, advice.move), advice, [])
