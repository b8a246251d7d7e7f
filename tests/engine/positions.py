"""Writes a position and its moves the way a player would say them."""

from engine import Game, Refused, apply, make_rules
from engine.cards import FACES

SEED = "0123456789abcdef0123456789abcdef"
STOCK = " ".join(["yellow-3"] * 20)


def table(hands, top="red-9", draw=STOCK, side="light", turn=0, **rules):
    """`top` is the discard pile, bottom first. `draw` is in the order that its cards are drawn."""
    discard = tuple(top.split())
    return Game(
        rules.pop("rules", None) or make_rules(rules),
        SEED,
        hands=tuple(tuple(hand.split()) for hand in hands),
        discard=discard,
        draw=tuple(reversed(draw.split())),
        turn=turn,
        color=FACES[side][discard[-1]].color if discard else None,
        side=side,
        turns=1,
    )


def move(words):
    """Such as "red-5", "wild blue", "red-7 >2", "red-1 uno", "1: catch >0 @3999" or "color teal"."""
    made = {}
    for word in words.split():
        if word.endswith(":"):
            made["seat"] = int(word[:-1])
        elif word.startswith("@"):
            made["at"] = int(word[1:])
        elif word.startswith(">"):
            made["target"] = int(word[1:])
        elif "type" not in made:
            is_card = "-" in word or word == "wild"
            made |= {"type": "play", "card": word} if is_card else {"type": word}
        else:
            made |= {word: True} if word in ("uno", "more") else {"color": word}
    return made


def play(game, *moves):
    for words in moves:
        game, _ = apply(game, move(words))
    return game


def _refused(game, words):
    try:
        apply(game, move(words))
    except Refused as refused:
        return refused
    return None


def refusal(game, words):
    return (refused := _refused(game, words)) and refused.code


def cause(game, words):
    return (refused := _refused(game, words)) and refused.why


def hand_sizes(game):
    return [len(hand) for hand in game.hands]
