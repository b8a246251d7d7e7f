"""One file a rule. A field of `Rules` is declared as `RULE` in the file of its name."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from importlib import import_module
from typing import Any

from engine.book import Book
from engine.choices import Rules
from engine.decks import DECKS
from engine.refusal import Refused
from engine.rules.rule import Rule

RULES: dict[str, Rule] = {name: import_module(f"{__name__}.{name}").RULE for name in asdict(Rules())}
_DEAL_CHECKS = [rule.refuses_deal for rule in RULES.values() if rule.refuses_deal]


@lru_cache(512)
def _book_of(rules: Rules) -> Book:
    answers: dict[str, Any] = {}
    for rule in RULES.values():
        if not rule.answers or getattr(rules, rule.name) in (False, "off"):
            continue
        for question, answer in rule.answers(rules).items():
            if isinstance(answer, list):
                answers[question] = (*answers.get(question, ()), *answer)
            elif answers.setdefault(question, answer) != answer:
                raise ValueError(f"{rule.name} answers {question} against another rule: declare the clash")
    deck, changes = DECKS[rules.deck, rules.edition], answers.pop("kinds", ())
    return Book(deck.changed_by(changes) if changes else deck, make_rules, **answers)


def checked(chosen: Mapping[str, object] | None) -> dict[str, Any]:
    """The chosen fields, each within its values."""
    tidy: dict[str, Any] = {}
    for name, value in (chosen or {}).items():
        if name not in RULES:
            raise Refused("bad_rules", f"There is no rule {name[:30]!r}. The rules are {', '.join(RULES)}.")
        if value is None:
            continue
        rule, tidy[name] = RULES[name], value.strip().lower() if isinstance(value, str) else value
        if type(value) is not type(rule.default) or tidy[name] not in rule.values:
            raise Refused("bad_rules", f"The rule {name} must be {rule.in_words()}.")
    return tidy


def make_rules(fields: Mapping[str, object] | None = None) -> Rules:
    """Checks the chosen fields, and fills the rest with the defaults of the deck and edition."""
    return _complete(tuple(checked(fields).items()))


@lru_cache(512)
def _complete(chosen: tuple[tuple[str, Any], ...]) -> Rules:
    values: dict[str, Any] = {name: rule.default for name, rule in RULES.items()} | dict(chosen)
    values |= DECKS[values["deck"], values["edition"]].defaults
    for name, value in chosen:
        values |= RULES[name].implies.get(value, {})
    complete: dict[str, Any] = values | dict(chosen)
    for clash in (clash for rule in RULES.values() for clash in rule.clashes):
        if all(complete[name] in among for name, among in clash.when.items()):
            raise Refused("bad_rules", clash.message, clash.why)
    rules = Rules(**complete)
    object.__setattr__(rules, "book", _book_of(rules))
    return rules


def changes_in(rules: Rules) -> dict[str, Any]:
    """The fewest fields from which `make_rules` gives these rules."""
    deciding = ["deck", "edition", *(name for name, rule in RULES.items() if rule.implies)]
    chosen = {name: value for name in deciding if (value := getattr(rules, name)) != RULES[name].default}
    usual = make_rules(chosen)
    return chosen | {name: value for name in RULES if (value := getattr(rules, name)) != getattr(usual, name)}


def check_deal(rules: Rules, players: int) -> None:
    for refuses_deal in _DEAL_CHECKS:
        if refusal := refuses_deal(rules, players):
            raise refusal
