"""Tells a round in words."""

from collections.abc import Iterator, Sequence

from app.room.text import plain
from engine import Event, Record
from engine.cards import face_of
from engine.core.views import open_hands
from engine.records.replays import Step
from engine.shuffle import commitment

_RANKS = {"skipall": "skip everyone", "drawcolor": "draw colour", "discardall": "discard all"}
_MOVERS = {"clock": "The clock moves for", "stand_in": "A stand-in moves for"}
_SENTENCES = {
    "dealt": "The cards are dealt, starting with {seat}.",
    "turned": "The first card is {card}.",
    "played": "{seat} plays {card}{naming}.",
    "jumped": "{seat} jumps in.",
    "drew": "{seat} draws {cards}{shown}.",
    "shed": "{cards} of its colour go along with it.",
    "roulette": "{seat} must name a colour, and draw until it comes.",
    "knocked_out": "{seat} is knocked out.",
    "went_out": "{seat} is out, in place {count}.",
    "time_up": "The round's time is up.",
    "passed": "{seat} passes.",
    "skipped": "{seat} is skipped.",
    "skipped_all": "Everyone else is skipped.",
    "reversed": "The direction changes.",
    "flipped": "The cards flip to their {side} side, showing {card}.",
    "pending": "{seat} faces a penalty.",
    "colored": "{seat} names {color}.",
    "blocked": "{seat} tries wild draw colour, but {target} holds {color}.",
    "challenged": "{seat} challenges {target}, who {verdict}.",
    "swapped": "{seat} swaps hands with {target}.",
    "rotated": "Every hand is passed on.",
    "mixed": "All hands are shuffled and dealt again.",
    "uno": '{seat} calls "UNO!"',
    "caught": '{seat} catches {target} without "UNO!"',
    "reshuffled": "The discards are shuffled into a new draw pile.",
    "won": "{seat} wins the round, and scores {points}.",
    "abandoned": "The round is abandoned, and ends with no winner.",
}


def _card(name: str) -> str:
    face = face_of(name)
    rank = _RANKS.get(face.rank, face.rank.replace("draw", " +").strip())
    return "wild" if name == "wild" else f"{face.color or 'wild'} {rank}"


def _sentence(event: Event, names: Sequence[str]) -> str:
    count = event.get("count", 0)
    words = {
        **event,
        "seat": names[event.get("seat", 0)],
        "target": names[event.get("target", 0)],
        "card": _card(event.get("card", "wild")),
        "naming": f" and names {event['color']}" if "color" in event else "",
        "cards": "1 card" if count == 1 else f"{count} cards",
        "shown": f": {', '.join(map(_card, event['cards']))}" if event.get("cards") else "",
        "verdict": "was bluffing" if event.get("bluff") else "played fair",
    }
    return _SENTENCES.get(event["type"], f"({event['type']})").format_map(words)


def _commitment_check(record: Record) -> str:
    if record.commit is None:
        return "The record has no commitment to check the seed against."
    if record.commit == commitment(record.seed):
        return f"The seed matches the commitment {record.commit}."
    return f"The seed does NOT match the commitment: its hash is {commitment(record.seed)}."


def narrate(record: Record, steps: Sequence[Step]) -> Iterator[str]:
    names = [plain(name) or f"Seat {seat}" for seat, name in enumerate(record.players)]
    yield f"{record.rules.deck.title()}, {record.rules.edition} edition: {', '.join(names)}"
    for step in steps:
        words = " ".join(_sentence(event, names) for event in step.events)
        if step.move is not None and (mover := _MOVERS.get(record.moves[step.move].get("by", ""))) and words:
            words = f"{mover} {names[record.moves[step.move]['seat']]}: {words}"
        if step.refusal:
            words = f"Move {step.move} is refused: {step.refusal}"
        if words:
            seconds = (
                "" if step.move is None else f"{min(record.moves[step.move]['at'], 10**15) / 1000:.1f} s"
            )
            yield f"{seconds:>9}  {words}"
    game = steps[-1].game
    if game.phase != "over":
        yield f"The round is not over: it is {names[game.turn]}'s turn."
    if game.places and len(names) > 2:
        yield f"Places: {', '.join(names[seat] for seat in game.places)}."
    for name, hand in zip(names, open_hands(game), strict=True):
        yield f"{name} holds {', '.join(map(_card, hand)) or 'nothing'}."
    yield _commitment_check(record)
