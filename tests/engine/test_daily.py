from datetime import date, timedelta
from hashlib import sha256
from random import Random

import pytest

from engine import apply, deal
from engine.daily.rivals import move_in
from engine.daily.search import PLAYER, search
from engine.daily.week import table_of
from tests.engine.random_games import with_other_hidden_cards

WEEK = [str(date(2026, 12, 21) + timedelta(days)) for days in range(7)]
# What every release must give for these days: the seed's beginning, the par, and a hash of the winning line.
PINNED = {
    "2024-02-29": ("a70c0b5a", 13, "f92b37a4"),
    "2026-12-21": ("a724a5e6", 10, "8a31dfd7"),
    "2026-12-22": ("636c8313", 19, "a3ca2585"),
    "2026-12-23": ("f173922f", 19, "e3888d89"),
    "2026-12-24": ("2fb5e953", 16, "a99cf45d"),
    "2026-12-25": ("5a3e6920", 15, "36d2df40"),
    "2026-12-26": ("3306414f", 17, "9bd0e641"),
    "2026-12-27": ("c2911bb1", 17, "ca6622cc"),
    "2027-01-01": ("6256651b", 13, "c8b41206"),
    "2031-07-13": ("c80febf7", 11, "6c8a9055"),
}


def line_of(day):
    *_, line = search(day)
    return line


def fingerprint(line):
    told = ";".join(
        f"{move['seat']} {move.get('card', move['type'])} {move.get('color')}" for move in line.moves
    )
    return line.seed[:8], line.par, sha256(told.encode()).hexdigest()[:8]


@pytest.mark.parametrize("day", PINNED)
def test_a_past_day_never_changes(day):
    assert fingerprint(line_of(day)) == PINNED[day]


@pytest.mark.parametrize("day", WEEK)
def test_the_line_wins_in_par_turns_against_bots_that_see_no_hidden_card(day):
    table, line, turns = table_of(day), line_of(day), set()
    game, _ = deal(table.rules, table.rivals + 1, line.seed)
    for move in line.moves:
        if game.turn == PLAYER:
            turns.add(game.turns)
        else:
            disguised = with_other_hidden_cards(game, game.turn, Random(0))
            assert move == {"seat": game.turn, "at": 0, **move_in(disguised, table.skill)}
        game, _ = apply(game, move)
    assert (game.winner, len(turns)) == (PLAYER, line.par)


def test_the_week_grows_harder_and_visits_every_deck():
    tables = [*map(table_of, WEEK)]
    wins = [table.wins.start for table in tables]
    assert wins == sorted({*wins}, reverse=True)
    assert {table.rules.deck for table in tables} == {"classic", "flip", "knockout"}
