import json
import re
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import msgspec
import pytest

from engine import Game, Refused, apply, legal, view
from engine.cards import COLORS, showing
from engine.core.endings import call_time
from engine.rules import RULES
from tests.engine.random_games import may_see, random_game, with_other_hidden_cards

FACE = re.compile(r"\b(?:red|yellow|green|blue|teal|pink|orange|purple|wild)-\w+|\bwild\b")
SEEDS = range(108)

each_game = pytest.mark.parametrize("seed", SEEDS)


@cache
def steps(seed):
    return list(random_game(seed))


def positions(seed):
    return [game for game, _ in steps(seed)]


def every_move(game, seat):
    """Each well-formed move, and for a play each mix of its fields."""
    seats, colors = range(-1, len(game.hands) + 1), COLORS["light"] + COLORS["dark"]
    yield from ({"type": kind} for kind in ("draw", "pass", "uno", "challenge"))
    yield from ({"type": "color", "color": color} for color in colors)
    yield from ({"type": "catch", "target": target} for target in seats)
    for face in {"wild", *showing(game.hands[seat] + game.discard[-1:], game.side)}:
        play = {"type": "play", "card": face}
        yield from ways_with_no_idle_field(game, seat, play, colors, seats)


def ways_with_no_idle_field(game, seat, play, colors, seats):
    """A field that does not apply is ignored, so a way counts only if no shorter one does the same."""
    plain = result(game, {**play, "seat": seat})
    if "target" not in play and result(game, {**play, "seat": seat, "more": True}) != plain:
        yield {**play, "more": True}
    if plain in ("bad_color", "bad_target"):
        field, values = ("color", colors) if plain == "bad_color" else ("target", seats)
        for value in values if field not in play else ():
            yield from ways_with_no_idle_field(game, seat, {**play, field: value}, colors, seats)
    else:
        yield play


def result(game, move):
    try:
        return apply(game, move)[0]
    except Refused as refused:
        return refused.code


def accepts(game, move):
    return isinstance(result(game, move), Game)


def test_the_random_games_try_every_rule_off_its_default():
    played = [positions(seed)[0].rules for seed in SEEDS]
    untried = [
        name for name, rule in RULES.items() if all(getattr(one, name) == rule.default for one in played)
    ]
    assert untried == ["seats", "turn_seconds"]


def test_the_random_games_reach_every_phase_and_event():
    phases = {game.phase for seed in SEEDS for game in positions(seed)}
    assert phases == {"play", "drawn", "more", "color", "over"}
    seen = {event["type"] for seed in SEEDS for _, events in steps(seed) for event in events}
    assert seen >= {
        "knocked_out",
        "went_out",
        "roulette",
        "shed",
        "challenged",
        "jumped",
        "swapped",
        "rotated",
        "caught",
        "reshuffled",
        "flipped",
    }


@each_game
def test_no_card_is_made_or_lost(seed):
    decks = [Counter(sum(game.hands, game.draw + game.discard + game.aside)) for game in positions(seed)]
    assert all(deck == decks[0] for deck in decks)
    assert decks[0].total() == len(positions(seed)[0].rules.book.deck.faces("light"))


@each_game
def test_legal_is_exactly_what_is_accepted_and_a_refusal_changes_nothing(seed):
    rng = Random(seed)
    for game in positions(seed):
        window = game.rules.catch_seconds * 1000
        before, at = msgspec.json.encode(game), game.at + rng.choice([0, window - 1, window])
        for seat in {game.turn, rng.randrange(len(game.hands))}:
            accepted = [
                move for move in every_move(game, seat) if accepts(game, {**move, "seat": seat, "at": at})
            ]
            assert sorted(map(str, accepted)) == sorted(map(str, legal(game, seat, at)))
        assert msgspec.json.encode(game) == before


@each_game
def test_the_seat_on_turn_can_always_move(seed):
    for game in positions(seed):
        assert game.phase == "over" or {move["type"] for move in legal(game)} - {"uno", "catch"}


@each_game
def test_a_game_survives_storing_and_loading(seed):
    for game in positions(seed):
        assert msgspec.json.decode(msgspec.json.encode(game), type=Game) == game


@each_game
def test_hidden_cards_change_nothing_in_a_view(seed):
    rng = Random(seed)
    for game in positions(seed):
        for seat in () if game.phase == "over" else (None, game.turn, rng.randrange(len(game.hands))):
            assert view(with_other_hidden_cards(game, seat, rng), seat) == view(game, seat)
            assert game.seed not in str(view(game, seat))


@each_game
def test_an_event_shows_only_a_face_that_lay_on_top_of_the_discard_pile(seed):
    for (before, _), (after, events) in pairwise(steps(seed)):
        events = [event for event in events if event.get("why") != "roulette"]  # which is drawn in the open
        played = Counter(sum(before.hands, ())) & Counter(after.discard[:1] + after.discard[-1:])
        open_faces = {*showing(after.discard[-1:], after.side), *showing(tuple(played), before.side)}
        assert set(FACE.findall(json.dumps(events))) <= open_faces


@each_game
def test_a_seat_that_is_out_holds_nothing_and_never_has_the_turn_or_a_move(seed):
    for game in positions(seed):
        assert [seat for seat, hand in enumerate(game.hands) if not hand] == sorted(game.out)
        assert game.phase == "over" or game.turn not in game.out
        assert not any(legal(game, seat) for seat in game.out)


@each_game
def test_places_are_a_permutation_whenever_the_round_ends(seed):
    for game in positions(seed):
        assert (game.places is None) == (game.phase != "over")
        ended = game if game.places else call_time(game)[0]
        assert (sorted(ended.places), ended.places[0]) == ([*range(len(game.hands))], ended.winner)


@each_game
def test_open_hands_shows_exactly_what_it_says(seed):
    for game in positions(seed)[::5]:
        for seat in (None, *range(len(game.hands))):
            due = [
                showing(hand, game.side) if other != seat and may_see(game, seat, other) else None
                for other, hand in enumerate(game.hands)
            ]
            assert view(game, seat)["open"] == (None if game.rules.open_hands == "off" else due)
