"""Who sees what. Everything that leaves the engine for a player passes through here."""

from typing import NotRequired, cast

from typing_extensions import TypedDict

from engine.cards import FACES, OTHER_SIDE, Side, showing
from engine.core.endings import card_points, leftovers
from engine.core.legality import legal
from engine.shuffle import commitment
from engine.state import Game, Move, Penalty, Phase


class Exposure(TypedDict):
    seat: int
    until: int


class Pending(TypedDict):
    """`count` is 0 when the cards are drawn until the colour in play comes."""

    count: int
    by: int
    color: NotRequired[str]  # if it can be challenged: it is a bluff if `by` held this colour


class Reveal(TypedDict):
    """Shown to everyone once the round is over. `points` has the worth of each card in `hands`."""

    hands: list[list[str]]
    points: list[list[int]]
    leftovers: list[int]
    seed: str


class TableView(TypedDict):
    counts: list[int]
    top: str | None
    color: str | None
    side: Side
    direction: int
    turn: int | None
    phase: Phase
    pending: Pending | None
    exposed: list[Exposure]
    draw_count: int
    draw_back: str | None
    commit: str
    winner: int | None
    points: int
    reveal: Reveal | None
    out: list[int]
    knocked: NotRequired[list[int]]  # those of them that were knocked out, if any were
    places: list[int] | None


class SeatView(TypedDict):
    seat: int | None
    hand: list[str]
    backs: list[list[str] | None] | None
    open: list[list[str] | None] | None
    legal: list[Move]


class View(TableView, SeatView):
    pass


def table_view(game: Game, now: int) -> TableView:
    """The part that is the same for everyone."""
    over, book = game.phase == "over", game.rules.book
    shows_back = game.draw and len(book.deck.sides) == 2
    table: TableView = {
        "counts": [*map(len, game.hands)],
        "top": FACES[game.side][game.discard[-1]].name if game.discard else None,
        "color": game.color,
        "side": game.side,
        "direction": game.direction,
        "turn": None if over else game.turn,
        "phase": game.phase,
        "pending": _pending(game.pending) if game.pending else None,
        "exposed": _exposures(game, now) if game.exposed else [],
        "draw_count": len(game.draw),
        "draw_back": FACES[OTHER_SIDE[game.side]][game.draw[-1]].name if shows_back else None,
        "commit": commitment(game.seed),
        "winner": game.winner,
        "points": game.points,
        "reveal": _reveal(game) if over else None,
        "out": [*game.out],
        "places": [*game.places] if game.places else None,
    }
    if game.knocked:
        table["knocked"] = [*game.knocked]
    return table


def _exposures(game: Game, now: int) -> list[Exposure]:
    window = game.rules.book.catch_ms
    return [{"seat": seat, "until": since + window} for seat, since in game.exposed if now - since < window]


def _pending(penalty: Penalty) -> Pending:
    pending: Pending = {"count": penalty.count, "by": penalty.by}
    if penalty.color:
        pending["color"] = penalty.color
    return pending


def _reveal(game: Game) -> Reveal:
    return {
        "hands": open_hands(game),
        "points": card_points(game),
        "leftovers": leftovers(game),
        "seed": game.seed,
    }


def seat_view(game: Game, seat: int | None, now: int) -> SeatView:
    """The part that differs by seat. `None` is a spectator."""
    book, backs, shown = game.rules.book, None, None
    if book.sees:
        shown = [
            showing(hand, game.side) if other != seat and book.sees(game, seat, other) else None
            for other, hand in enumerate(game.hands)
        ]
    if seat is None:
        return {"seat": None, "hand": [], "backs": None, "open": shown, "legal": []}
    if len(book.deck.sides) == 1:
        hand = [*game.hands[seat]]  # a card with one side has the name of its face
    else:
        hand, away = showing(game.hands[seat], game.side), OTHER_SIDE[game.side]
        backs = [None if other == seat else showing(hand, away) for other, hand in enumerate(game.hands)]
    may_move = seat == game.turn or game.exposed or book.out_of_turn
    moves = legal(game, seat, now) if may_move else []
    return {"seat": seat, "hand": hand, "backs": backs, "open": shown, "legal": moves}


def others_only_wait(game: Game) -> bool:
    """Whether the `seat_view` of each seat that is not on turn follows from its own hand alone."""
    book = game.rules.book
    return not (game.exposed or book.sees or book.out_of_turn) and len(book.deck.sides) == 1


def view(game: Game, seat: int | None, now: int | None = None) -> View:
    """All that a seat may see."""
    now = game.at if now is None else now
    return cast(View, {**table_view(game, now), **seat_view(game, seat, now)})


def open_hands(game: Game) -> list[list[str]]:
    """Every hand's faces: for finished rounds only."""
    return [showing(hand, game.side) for hand in game.hands]
