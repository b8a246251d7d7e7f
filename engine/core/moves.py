"""`apply`: the one way from a game to the next."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.cards import COLORS, FACES, Cards, Face, faces_of
from engine.core.endings import is_decided, settle
from engine.core.legality import (
    allowed,
    bar_on,
    can_go_on,
    can_play,
    exposed_seats,
    fitting,
    may_challenge,
    may_hold_back,
    replies_to,
    targets,
)
from engine.core.penalties import pay
from engine.core.refusals import UNFINISHED, refuse, why_not
from engine.kinds import Effect, Kind, Played, move_on
from engine.state import Event, Game, Move
from engine.steps import begin_turn, end_exposure, next_seat, take, top_face, with_hand


def apply(game: Game, move: Move) -> tuple[Game, list[Event]]:
    """Returns the game after the move and what the table saw, or raises `Refused`."""
    if game.phase == "over":
        raise refuse("round_over")
    seat = move.get("seat", game.turn)
    if not 0 <= seat < len(game.hands):
        raise refuse("no_such_seat")
    if not (handler := _HANDLERS.get(move["type"])):
        raise refuse("unknown_move")
    if seat in game.out:
        raise refuse("seat_out")
    if "at" in move and move["at"] > game.at:
        game = replace(game, at=move["at"])
    events: list[Event] = []
    game = handler(game, seat, move, events)
    for follow_up in game.rules.book.after_move:
        game = follow_up(game, seat, events)
    return settle(game, seat, events) if game.out else game, events


def _require_turn(game: Game, seat: int) -> None:
    if seat != game.turn:
        raise refuse("not_your_turn")


def _named_color(game: Game, move: Move) -> str:
    if move.get("color") not in COLORS[game.side]:
        raise refuse("bad_color")
    return move["color"]


def _chosen(game: Game, seat: int, name: str) -> tuple[int, Face]:
    """Of two alike the older goes, unless the newer has just been drawn."""
    faces, hand = FACES[game.side], game.hands[seat]
    for index, card in enumerate(hand):
        if (face := faces[card]).name == name and face in allowed(game, seat):
            return len(hand) - 1 if game.phase == "drawn" else index, face
    raise why_not(game, seat, name)


def _play(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    index, face = _chosen(game, seat, move.get("card", ""))
    kind = game.rules.book.deck.kinds[game.side][face]
    color = _named_color(game, move) if kind.asks_color else face.color
    goes_on = "more" in move and move["more"] and can_go_on(game, seat, face)
    if kind.asks_target and not goes_on:
        _require_target(targets(game, seat, face, kind), move)
    if kind.blocked_by and color and (blocker := kind.blocked_by(game, color)) is not None:
        events.append({"type": "blocked", "seat": seat, "target": blocker, "color": color})
        return replace(game, blocked=True)

    if seat != game.turn:
        events.append({"type": "jumped", "seat": seat})
    events.append({"type": "played", "seat": seat, "card": face.name})
    if color and kind.asks_color:
        events[-1]["color"] = color
    effect = _go_on if goes_on else (game.pending and replies_to(game)[face].effect) or kind.effect
    color_before, hand = game.color, game.hands[seat]
    rest, laid = hand[:index] + hand[index + 1 :], hand[index : index + 1]
    if kind.sheds:
        rest, laid = _shed(game, seat, rest, laid, kind.sheds, events)
    game = replace(
        game, hands=with_hand(game, seat, rest), discard=game.discard + laid, color=color, turn=seat
    )
    if not rest:
        return _go_out(game, face, kind, effect, events)
    if len(rest) == 1:
        game = _down_to_one(game, seat, move, events)
    return effect(game, Played(face, False, color_before, move.get("target")), events)


def _require_target(seats: list[int], move: Move) -> None:
    if seats and move.get("target") not in seats:
        raise refuse("bad_target")


def _go_on(game: Game, played: Played, events: list[Event]) -> Game:
    return replace(game, phase="more")


def _shed(
    game: Game, seat: int, hand: Cards, laid: Cards, sheds: Callable[[Face, Face], bool], events: list[Event]
) -> tuple[Cards, Cards]:
    faces = FACES[game.side]
    along = tuple(card for card in hand if sheds(faces[laid[0]], faces[card]))
    if along:
        events.append({"type": "shed", "seat": seat, "count": len(along)})
    return tuple(card for card in hand if card not in along), along + laid


def _down_to_one(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    if move.get("uno"):
        events.append({"type": "uno", "seat": seat})
    elif game.rules.book.catch_cards:
        return replace(game, exposed=(*game.exposed, (seat, game.at)))
    return game


def _go_out(game: Game, face: Face, kind: Kind, effect: Effect, events: list[Event]) -> Game:
    game = end_exposure(replace(game, out=(*game.out, game.turn)), game.turn)
    ends = is_decided(game)
    if not ends:
        events.append({"type": "went_out", "seat": game.turn, "count": len(game.out) - len(game.knocked)})
    return (move_on if kind.moves_hands else effect)(game, Played(face, last=True, ends=ends), events)


def _draw(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    _require_turn(game, seat)
    if game.phase != "play":
        raise refuse(UNFINISHED[game.phase])
    if game.pending:
        return pay(game, seat, game.pending, events)
    if not may_hold_back(game) and can_play(game, seat):
        raise refuse("must_play")
    book, fits, held = game.rules.book, fitting(game), len(game.hands[seat])
    until = _fits_once_drawn(game, seat) if book.bars else fits.__contains__
    game = take(game, seat, book.draw_limit, "turn", events, until)
    hand = game.hands[seat]
    if len(hand) > held and FACES[game.side][hand[-1]] in (allowed(game, seat) if book.bars else fits):
        return replace(game, phase="drawn")
    return begin_turn(game, next_seat(game))


def _fits_once_drawn(game: Game, seat: int) -> Callable[[Face], bool]:
    """A drawn card is judged with itself in the hand."""
    fits, hand = fitting(game), faces_of(game.hands[seat], game.side)

    def judge(face: Face) -> bool:
        hand.append(face)
        return face in fits and not bar_on(game, hand, face)

    return judge


def _pass(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    _require_turn(game, seat)
    if game.phase != "drawn":
        raise refuse("finish_the_run" if game.phase == "more" else "nothing_drawn")
    if not may_hold_back(game) and can_play(game, seat):
        raise refuse("must_play", "must_play_drawn")
    events.append({"type": "passed", "seat": seat})
    return begin_turn(game, next_seat(game))


def _color(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    _require_turn(game, seat)
    if game.phase != "color" or not (top := top_face(game)):
        raise refuse("no_color_needed")
    color = _named_color(game, move)
    events.append({"type": "colored", "seat": seat, "color": color})
    keeps_turn = game.inherited or not game.turns
    game = replace(game, color=color, inherited=False)
    if once_named := game.rules.book.deck.kinds[game.side][top].once_named:
        return once_named(game, events)
    return begin_turn(game, seat if keeps_turn else next_seat(game))


def _challenge(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    _require_turn(game, seat)
    if not (may_challenge(game) and (challenge := game.rules.book.challenge)):
        raise refuse("no_challenge")
    return challenge.settle(game, events)


def _uno(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    if seat not in exposed_seats(game, game.at):
        raise refuse("not_exposed")
    events.append({"type": "uno", "seat": seat})
    return end_exposure(game, seat)


def _catch(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    target = move.get("target", seat)
    if target == seat or target not in exposed_seats(game, game.at):
        raise refuse("missed_catch")
    events.append({"type": "caught", "seat": seat, "target": target})
    return take(end_exposure(game, target), target, game.rules.book.catch_cards, "caught", events)


_HANDLERS: dict[str, Callable[[Game, int, Move, list[Event]], Game]] = {
    "play": _play,
    "draw": _draw,
    "pass": _pass,
    "color": _color,
    "challenge": _challenge,
    "uno": _uno,
    "catch": _catch,
}
