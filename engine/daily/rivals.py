"""The day's bots. Never change what they choose: every past day's par depends on it.

So they share no code with `engine.bots`, which is tuned. They reckon in whole numbers, take their luck from
SHA-256, and do not depend on the order of the legal moves.
"""

from collections import Counter
from hashlib import sha256
from typing import Literal

from engine.cards import face_of
from engine.core.views import View, view
from engine.state import Game, Move
from engine.steps import next_seat

Skill = Literal["easy", "normal"]

_NEARLY_OUT = 2


def move_in(game: Game, skill: Skill, luck: str = "") -> Move:
    """The move of the seat on turn, from its own view. Another `luck` settles ties in another way."""
    seen = view(game, game.turn)

    def worth(move: Move) -> tuple[int, bytes]:
        name = ":".join(str(move.get(field, "")) for field in ("type", "card", "color", "target"))
        appeal = _appeal(game, seen, move) if skill == "normal" else int("card" in move)
        # All the ways to play one card share their first throw, so that a wild is no likelier than another.
        throws = (f"{game.seed}:{luck}:{game.turns}:{part}" for part in (move.get("card", ""), name))
        return appeal, b"".join(sha256(throw.encode()).digest() for throw in throws)

    return seen["legal"][0] if len(seen["legal"]) == 1 else max(seen["legal"], key=worth)


def _appeal(game: Game, seen: View, move: Move) -> int:
    """Keeps wilds, follows its long colour, swaps for a small hand, and stops whoever is about to go out."""
    held = Counter(face_of(name).color for name in seen["hand"])
    if "card" not in move:
        return held[move["color"]] if "color" in move else -1000
    face, counts = face_of(move["card"]), seen["counts"]
    kind = game.rules.book.deck.kinds[game.side][face]
    appeal = held[face.color or move.get("color", "")] - 20 * kind.wild
    if kind.sheds:
        appeal += 4 * (held[face.color] - 1)
    if "target" in move:
        appeal += 2 * (len(seen["hand"]) - 1 - counts[move["target"]])
    if counts[next_seat(game)] <= _NEARLY_OUT:
        appeal += 45 if kind.attacks else 30 * (kind.skips or kind.again or kind.reverses)
    return appeal
