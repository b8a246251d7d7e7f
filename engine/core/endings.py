"""After a move's effect: whose turn it really is, whether the round is over, and who came where."""

from msgspec.structs import replace

from engine.cards import FACES
from engine.state import Event, Game
from engine.steps import begin_turn, next_seat, seats_in

KNOCKED_OUT_POINTS = 250


def is_decided(game: Game) -> bool:
    book = game.rules.book
    if len(game.out) > len(game.knocked) and not book.plays_on:
        return True
    return len({*map(book.team_of, seats_in(game))}) < 2


def settle(game: Game, mover: int, events: list[Event]) -> Game:
    """Only a game with a seat that is out needs it."""
    if is_decided(game):
        return finish(replace(game, turn=mover), events)
    if game.turn not in game.out:
        return game
    passed_on = begin_turn(game, next_seat(game))
    return replace(passed_on, phase="color", inherited=True) if game.phase == "color" else passed_on


def card_points(game: Game) -> list[list[int]]:
    """What each card in each hand is worth, on the side in play."""
    faces, kinds = FACES[game.side], game.rules.book.deck.kinds[game.side]
    return [[kinds[faces[card]].points for card in hand] for hand in game.hands]


def leftovers(game: Game) -> list[int]:
    return [
        KNOCKED_OUT_POINTS if seat in game.knocked else sum(points)
        for seat, points in enumerate(card_points(game))
    ]


def finish(game: Game, events: list[Event]) -> Game:
    left, team_of = leftovers(game), game.rules.book.team_of
    went_out = [seat for seat in game.out if seat not in game.knocked]
    still_in = sorted(seats_in(game), key=lambda seat: (left[seat], len(game.hands[seat])))
    places = (*went_out, *still_in, *reversed(game.knocked))
    winner = places[0]
    points = sum(left[seat] for seat in places if team_of(seat) != team_of(winner))
    events.append({"type": "won", "seat": winner, "points": points})
    return replace(abandon(game), winner=winner, points=points, places=places)


def call_time(game: Game) -> tuple[Game, list[Event]]:
    """Ends a round whose time is up."""
    events: list[Event] = [{"type": "time_up"}]
    return finish(game, events), events


def abandon(game: Game) -> Game:
    """Ends a round with no winner."""
    return replace(game, phase="over", exposed=(), pending=None)
