"""A single wild draw card may be called a bluff: its player held the colour that was in play."""

from engine.book import Challenge
from engine.cards import has_color
from engine.kinds import Played
from engine.rules.rule import SWITCH, Clash, Rule
from engine.state import Event, Game
from engine.steps import begin_turn, next_seat, take, take_penalty

LOST_CHALLENGE_CARDS = 2


def _is_bluff(game: Game, played: Played) -> bool | None:
    if played.face.color or game.pending:
        return None
    return has_color(game.hands[game.turn], game.side, played.color_before)


def _settle(game: Game, events: list[Event]) -> Game:
    seat, penalty = game.turn, game.pending
    assert penalty
    events.append({"type": "challenged", "seat": seat, "target": penalty.by, "bluff": bool(penalty.bluff)})
    if penalty.bluff:
        return begin_turn(take_penalty(game, penalty.by, penalty, events), seat)
    game = take(take_penalty(game, seat, penalty, events), seat, LOST_CHALLENGE_CARDS, "challenge", events)
    return begin_turn(game, next_seat(game))


RULE = Rule(
    "challenge",
    SWITCH,
    False,
    "penalties",
    lambda rules: {"challenge": Challenge(_is_bluff, _settle)},
    example=("wild-draw4",),
    clashes=[
        Clash(
            "challenge_in_knockout",
            {"challenge": [True], "deck": ["knockout"]},
            "There is no challenge with the knockout deck, whose wild draw cards may always be played.",
        )
    ],
)
