"""Four more wilds in the classic deck: they swap two hands, or shuffle them all."""

from msgspec.structs import replace

from engine.book import Answers
from engine.choices import Rules
from engine.decks import DECKS
from engine.kinds import Kind, Played, move_on
from engine.rules.rule import Clash, Rule
from engine.rules.seven_zero import swap_with_target
from engine.shuffle import shuffle
from engine.state import Event, Game
from engine.steps import next_seat, seats_in


def _shuffle_hands(game: Game, played: Played, events: list[Event]) -> Game:
    seats = seats_in(game)
    from_top = shuffle([card for seat in seats for card in game.hands[seat]], game.seed, game.shuffles)[::-1]
    hands = list(game.hands)
    for place in range(len(seats)):
        hands[next_seat(game, place + 1)] = from_top[place :: len(seats)]
    events.append({"type": "mixed"})
    return move_on(replace(game, hands=tuple(hands), shuffles=game.shuffles + 1, exposed=()), played, events)


_SWAP = Kind("swap", 4, 40, swap_with_target, wild=True, asks_color=True, asks_target=True, moves_hands=True)
_SHUFFLE = Kind("shuffle", 4, 40, _shuffle_hands, wild=True, asks_color=True, moves_hands=True)
_ANSWERS: dict[str, Answers] = {
    "swap": {"kinds": [lambda rows: [_SWAP]]},
    "shuffle": {"kinds": [lambda rows: [_SHUFFLE]]},
}


def _answers(rules: Rules) -> Answers:
    return _ANSWERS[rules.extra_wild]


RULE = Rule(
    "extra_wild",
    ("off", *_ANSWERS),
    "off",
    "cards",
    _answers,
    clashes=[
        Clash(
            "extra_wild_needs_classic",
            {"extra_wild": [*_ANSWERS], "deck": sorted({deck for deck, _ in DECKS} - {"classic"})},
            "An extra_wild can only be added to the classic deck.",
        )
    ],
)
