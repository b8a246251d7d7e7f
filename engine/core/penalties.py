"""Cards that a seat must take, unless the rules let it answer."""

from msgspec.structs import replace

from engine.kinds import Played
from engine.state import Event, Game, Penalty
from engine.steps import begin_turn, next_seat, seat_after, take_penalty


def pay(game: Game, victim: int, penalty: Penalty, events: list[Event]) -> Game:
    """The victim takes it, and loses the turn."""
    game = take_penalty(game, victim, penalty, events)
    return begin_turn(game, seat_after(game, victim))


def leave_pending(game: Game, victim: int, penalty: Penalty, events: list[Event]) -> Game:
    events.append({"type": "pending", "seat": victim, "count": penalty.count})
    return replace(begin_turn(game, victim), pending=penalty)


def hit(game: Game, victim: int, played: Played, events: list[Event]) -> Game:
    book = game.rules.book
    kind = book.deck.kinds[game.side][played.face]
    bluff = book.challenge.is_bluff(game, played) if book.challenge and not played.last else None
    count = kind.draws + (game.pending.count if game.pending else 0)
    penalty = Penalty(count, game.turn, bluff, color=None if bluff is None else played.color_before)
    waits = bluff is not None or (book.replies and any(reply.meets(kind) for reply in book.replies))
    return (leave_pending if waits and not played.ends else pay)(game, victim, penalty, events)


def make_draw(game: Game, played: Played, events: list[Event]) -> Game:
    return hit(game, next_seat(game), played, events)
