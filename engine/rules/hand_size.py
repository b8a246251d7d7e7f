"""How many cards each player is dealt."""

from engine.choices import Rules
from engine.refusal import Refused
from engine.rules.rule import Rule

MOST_DEALT = 70


def _refuses_deal(rules: Rules, players: int) -> Refused | None:
    if players * rules.hand_size <= MOST_DEALT:
        return None
    message = f"At most {MOST_DEALT} cards are dealt: with {players} players, hand_size may be "
    return Refused("bad_deal", f"{message}{MOST_DEALT // players}.", "too_many_cards")


RULE = Rule(
    "hand_size",
    range(3, 16),
    7,
    "turn",
    lambda rules: {"hand_size": rules.hand_size},
    unit="cards",
    example=("blue-2", "red-8"),
    refuses_deal=_refuses_deal,
)
