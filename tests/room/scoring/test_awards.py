"""Each award is checked against a replay of the round's record, over seeded evenings of random rules."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from engine import legal, parse_record, replay
from tests.engine.random_games import random_rules
from tests.room.rooms import Evening

NAMES = ("Amra", "Eero", "Zoe", "Ali")
EVENINGS, ROUNDS, MOST_MOVES = range(16), 3, 400


def play_a_round(evening, rng):
    """Whether it was won."""
    evening.deal()
    while evening.room.playing and evening.moves < MOST_MOVES:
        evening.now += rng.choice([150, 700, 2500])
        game, seats = evening.room.game, evening.room.seats
        offered = [(seat, move) for seat in range(len(seats)) for move in legal(game, seat, evening.now)]
        eager = [one for one in offered if one[1]["type"] != "draw"]
        seat, move = rng.choice(eager if eager and rng.random() < 0.85 else offered)
        fields = {key: value for key, value in move.items() if key != "type"}
        evening.do(evening.room.member(seats[seat]).name, move["type"], **fields)
    if evening.room.playing:
        evening.do("Amra", "end_round")
    return bool(evening.result.winners)


class Replayed:
    """What a round's record shows, read from its events alone."""

    def __init__(self, record):
        self.steps, self.ids = [*replay(parse_record(record))], record["ids"]
        self.hits, self.catches, last_player, down_to_one = [], [], None, {}
        for number, step in enumerate(self.steps):
            hitter = None
            for event in step.events:
                kind, who = event["type"], self.ids[event.get("seat", 0)]
                if kind == "played":
                    last_player, down_to_one[who] = who, step.game.at
                elif kind == "challenged" and event["bluff"]:
                    hitter = who
                elif kind == "caught":
                    target = self.ids[event["target"]]
                    self.catches.append((who, target, step.game.at - down_to_one[target], number))
                elif kind == "drew" and event["why"] in ("penalty", "roulette") and event["count"]:
                    by = hitter or last_player
                    self.hits += [(by, who, event["count"], number)] if by not in (None, who) else []

    def held(self, player):
        return [len(step.game.hands[self.ids.index(player)]) for step in self.steps]


@cache
def rounds_of(seed):
    rng, names = Random(seed), NAMES[: 2 + seed % 3]
    rules = random_rules(rng, len(names)) if seed % 2 else {}
    evening = Evening(*names, **{**rules, "round_minutes": 0, "scoring": "winner"})
    evening.do("Amra", "set_player", player="p2", relaxed=seed % 4 == 2)
    earlier_hits, rounds = [], []
    for _ in range(ROUNDS):
        if play_a_round(evening, rng):
            seen = Replayed(evening.record())
            rounds.append((evening.result, seen, earlier_hits, evening["Eero"].relaxed))
            earlier_hits = [*earlier_hits, *seen.hits]
    return rounds


@pytest.mark.parametrize("seed", EVENINGS)
def test_every_award_is_true_and_none_is_at_a_relaxed_players_cost(seed):
    for result, seen, earlier_hits, is_relaxed in rounds_of(seed):
        assert len({award.award for award in result.awards}) == len(result.awards) <= 3
        for award in result.awards:
            told, pair = (award.player, award.target, award.value, award.step), {award.player, award.target}
            held = seen.held(award.player)
            match award.award:
                case "biggest_hit":
                    assert (told in seen.hits, award.value) == (True, max(hit[2] for hit in seen.hits))
                case "quickest_catch":
                    assert told == min(seen.catches, key=lambda catch: catch[2])
                case "comeback":
                    assert (award.player, held[award.step]) == (result.places[0], max(held))
                    assert award.value == max(held) >= held[0] + 3
                case "revenge":
                    owed = [hit for hit in earlier_hits if {*hit[:2]} == pair][-1]
                    assert owed[:2] == (award.target, award.player)
                    assert told == next(hit for hit in seen.hits if {*hit[:2]} == pair)
                case _:
                    assert (award.award, held[award.step :]) == ("so_close", [1])
                    assert award.player not in result.winners
            assert not is_relaxed or (award.target != "p2" and told[:3] != ("p2", None, 1))
        times = Counter(hit[:2] for hit in seen.hits)
        assert {(one.by, one.target): one.times for one in result.hits} == times
        assert seen.steps[result.turning_point].game.phase != "over"


def test_those_evenings_have_every_kind_of_award():
    given = {award.award for seed in EVENINGS for result, *_ in rounds_of(seed) for award in result.awards}
    assert given == {"revenge", "comeback", "biggest_hit", "quickest_catch", "so_close"}


def hit_and_win(evening, name):
    hands = ["red-draw2" if name == one else "blue-1 blue-2" for one in ("Amra", "Eero")]
    evening.deal(hands, top="red-9", turn=hands.index("red-draw2"), draw="green-1 green-2")
    return [tuple(award.values()) for award in evening.play(name, "red-draw2").shown.result["awards"]]


def test_a_revenge_is_owed_for_one_evening():
    evening = Evening("Amra", "Eero")
    assert hit_and_win(evening, "Amra") == [("biggest_hit", "p1", 2, 1, "p2")]
    next_day = evening.fork().wait(20 * 3600)
    assert hit_and_win(evening, "Eero") == [("revenge", "p2", 2, 1, "p1")]
    assert (
        hit_and_win(evening, "Eero") == hit_and_win(next_day, "Eero") == [("biggest_hit", "p2", 2, 1, "p1")]
    )


def test_a_stand_in_earns_no_award():
    evening = Evening("Amra", "Eero").deal(
        ["red-draw2", "blue-2 blue-3"], top="red-9", draw="green-1 green-2"
    )
    result = evening.do("Amra", "step_away").wait(3).result
    assert (result.winners, result.awards, result.hits) == (("p1",), (), ())
