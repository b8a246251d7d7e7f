"""What a seat may do. `legal` lists it and `apply` enforces it, both from the functions here."""

from collections.abc import Callable, Sequence, Set
from functools import cache, lru_cache

from engine.book import Attempt, Bar, Book, Facing, Reply
from engine.cards import COLORS, FACES, Face, Side, face_of, faces_of
from engine.kinds import Deck, Kind
from engine.state import Game, Move
from engine.steps import can_draw, seats_in, top_face

_NOTHING = frozenset[Face]()


def fitting(game: Game) -> Set[Face]:
    """The faces that can go on the discard pile now, from a hand that no rule bars them in."""
    book = game.rules.book
    if not game.discard:
        return book.deck.all_faces
    if game.pending:
        return replies_to(game).keys()
    top = FACES[game.side][game.discard[-1]]
    fits = _matching(book.deck, game.side, top, game.color, book.also_fits)
    if game.blocked:
        return {face for face in fits if not book.deck.kinds[game.side][face].blocked_by}
    return fits


@cache
def _matching(
    deck: Deck, side: Side, top: Face, color: str | None, also_fits: tuple[Callable[[Face, Face], bool], ...]
) -> Set[Face]:
    return frozenset(
        face
        for face in deck.kinds[side]
        if face.color in (None, color) or face.rank == top.rank or any(also(top, face) for also in also_fits)
    )


def replies_to(game: Game) -> dict[Face, Reply]:
    """The faces that answer the pending penalty, and how."""
    assert game.pending
    book, top = game.rules.book, FACES[game.side][game.discard[-1]]
    newest = face_of(game.pending.card) if game.pending.card else top
    return _replies(book, game.side, Facing(book.deck.kinds[game.side][newest], top, game.color))


@lru_cache(1024)
def _replies(book: Book, side: Side, facing: Facing) -> dict[Face, Reply]:
    return {
        face: reply
        for reply in book.replies
        if reply.meets(facing.newest)
        for face, kind in book.deck.kinds[side].items()
        if reply.fits(facing, face, kind)
    }


def offered(game: Game, seat: int) -> Set[Face]:
    """The faces that the turn and the pile leave open to this seat."""
    if seat != game.turn:
        out_of_turn = game.rules.book.out_of_turn
        return out_of_turn(game) if out_of_turn and game.phase == "play" and not game.pending else _NOTHING
    if game.phase == "play":
        return fitting(game)
    if game.phase == "drawn":
        return {FACES[game.side][game.hands[seat][-1]]} & fitting(game)
    follows = game.rules.book.follows
    if game.phase == "more" and follows:
        top = FACES[game.side][game.discard[-1]]
        return {face for face in faces_of(game.hands[seat], game.side) if follows(top, face)}
    return _NOTHING


def bar_on(game: Game, hand: Sequence[Face], face: Face) -> Bar | None:
    book = game.rules.book
    attempt = Attempt(face, book.deck.kinds[game.side][face], hand, top_face(game), game.color)
    return next((bar for bar in book.bars if bar.holds(attempt)), None)


def allowed(game: Game, seat: int) -> Set[Face]:
    """The faces that this seat may play now, if it holds them."""
    fits = fitting(game) if seat == game.turn and game.phase == "play" else offered(game, seat)
    if not (game.rules.book.bars and fits):
        return fits
    hand = faces_of(game.hands[seat], game.side)
    return {face for face in hand if face in fits and not bar_on(game, hand, face)}


def can_play(game: Game, seat: int) -> bool:
    return not allowed(game, seat).isdisjoint(FACES[game.side][card] for card in game.hands[seat])


def can_go_on(game: Game, seat: int, face: Face) -> bool:
    """Whether the play of this face may carry `more`."""
    follows = game.rules.book.follows
    if not follows or game.pending:
        return False
    rest = faces_of(game.hands[seat], game.side)
    rest.remove(face)
    return any(follows(face, other) and not bar_on(game, rest, other) for other in rest)


def targets(game: Game, seat: int, face: Face, kind: Kind) -> list[int]:
    """The seats that this card needs one of."""
    if not kind.asks_target or kind.is_last(face, faces_of(game.hands[seat], game.side)):
        return []
    return [other for other in seats_in(game) if other != seat]


def may_hold_back(game: Game) -> bool:
    """Whether the seat on turn may draw, or pass after drawing, although it holds a card that fits."""
    if game.pending:
        return True
    if game.phase == "drawn":
        return not game.rules.book.must_play_drawn
    return not game.rules.book.must_play and (bool(game.draw) or can_draw(game))


def may_challenge(game: Game) -> bool:
    return game.pending is not None and game.pending.bluff is not None


def exposed_seats(game: Game, now: int) -> list[int]:
    window = game.rules.book.catch_ms
    return [seat for seat, since in game.exposed if now - since < window]


def _ways_to_play(game: Game, seat: int, face: Face, kind: Kind) -> list[Move]:
    ways: list[Move] = [{"type": "play", "card": face.name}]
    if kind.asks_color:
        ways = [{"type": "play", "card": face.name, "color": color} for color in COLORS[game.side]]
    aimed: list[Move] = ways
    if kind.asks_target and (seats := targets(game, seat, face, kind)):
        aimed = [{**way, "target": target} for way in ways for target in seats]
    if game.rules.book.follows and can_go_on(game, seat, face):
        aimed = [*aimed, *[Move(**{**way, "more": True}) for way in ways]]
    return aimed


def legal(game: Game, seat: int | None = None, now: int | None = None) -> list[Move]:
    """Every move that `apply` accepts from a seat at a time: by default the seat on turn, at `game.at`."""
    if seat is None:
        seat = game.turn
    if game.phase == "over" or seat in game.out:
        return []
    moves: list[Move] = []
    if (seat == game.turn or game.rules.book.out_of_turn) and (fits := allowed(game, seat)):
        book, faces, listed = game.rules.book, FACES[game.side], set()
        for card in game.hands[seat]:
            face = faces[card]
            if face not in fits or face in listed:
                continue
            listed.add(face)
            kind = book.deck.kinds[game.side][face]
            if kind.asks_color or kind.asks_target or book.follows:
                moves += _ways_to_play(game, seat, face, kind)
            else:
                moves.append({"type": "play", "card": face.name})
    if seat == game.turn:
        if game.phase == "color":
            moves += [{"type": "color", "color": color} for color in COLORS[game.side]]
        elif game.phase != "more" and (not moves or may_hold_back(game)):
            moves.append({"type": "pass" if game.phase == "drawn" else "draw"})
        if game.pending and may_challenge(game):
            moves.append({"type": "challenge"})
    if game.exposed:
        for target in exposed_seats(game, game.at if now is None else max(now, game.at)):
            moves.append({"type": "uno"} if target == seat else {"type": "catch", "target": target})
    return moves
