"""The two bots that need no memory."""

from collections import Counter

from engine.bots.turn import Turn
from engine.cards import face_of
from engine.state import Move

_NEARLY_OUT = 2
_LIKELY_BLUFF = 6


def hurts_partner(turn: Turn, move: Move) -> bool:
    if not turn.rules.teams or move["type"] != "play" or turn.view["pending"]:
        return False
    kind = turn.kind_of(face_of(move["card"]))
    return (kind.attacks or kind.skips) and turn.is_partner(turn.victim_of(kind))


def easy(turn: Turn) -> Move:
    """The fixed baseline: any card that fits, with any colour or target."""
    legal = turn.view["legal"]
    kindly = [move for move in legal if "card" in move and not hurts_partner(turn, move)]
    fitting = {move.get("card") for move in kindly or legal}
    cards = [card for card in turn.view["hand"] if card in fitting]
    card = turn.rng.choice(cards) if cards else None
    return turn.rng.choice(
        [move for move in legal if move.get("card") == card and move["type"] != "challenge"]
    )


def normal(turn: Turn) -> Move:
    """Keeps wilds, follows its long colour, and attacks a player who is about to go out."""
    view = turn.view
    counts = view["counts"]
    held = Counter(face_of(card).color for card in view["hand"])

    def appeal(move: Move) -> float:
        if move["type"] == "color":
            return held[move["color"]]
        if move["type"] == "challenge":
            return -99 if view["pending"] and counts[view["pending"]["by"]] >= _LIKELY_BLUFF else -101
        return _appeal_of_play(turn, move, held) if move["type"] == "play" else -100

    return max(view["legal"], key=lambda move: appeal(move) + turn.rng.random() / 2)


def _appeal_of_play(turn: Turn, move: Move, held: Counter[str | None]) -> float:
    counts, face, rest = turn.view["counts"], face_of(move["card"]), turn.left_after(move)
    kind, following = turn.kind_of(face), turn.seat_after()
    if not rest:
        return 1000
    score = float(held[face.color or move.get("color", "")]) + 4 * (len(turn.view["hand"]) - 1 - len(rest))
    if turn.time_is_short:
        score += kind.points
    elif kind.wild:
        score -= 22 if kind.attacks else 20
    threatened = counts[following] <= _NEARLY_OUT and not turn.is_partner(following)
    if threatened and (kind.attacks or kind.skips or kind.again or kind.reverses):
        score += 45 if kind.attacks else 30
    if kind.attacks and turn.is_partner(turn.victim_of(kind)):
        score -= 70
    elif hurts_partner(turn, move):
        score -= 25
    elif kind.attacks and 0 < turn.rules.knockout_at <= counts[turn.victim_of(kind)] + kind.draws:
        score += 45
    if "target" in move:
        score += -10 if turn.is_partner(move["target"]) else 2 * (len(rest) - counts[move["target"]])
    if turn.rules.book.bars and not any(map(turn.can_finish_on, rest)):
        score -= 30
    return score
