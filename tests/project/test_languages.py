import json
import re

import pytest

from app.cli.narration import _SENTENCES
from engine import catalogue
from engine.bots.reasons import CONDITIONS
from engine.core.refusals import CAUSES, REASONS
from engine.rules import RULES, make_rules
from scripts.environment import ROOT
from tests.engine.test_properties import SEEDS, steps

LANGUAGES = {path.stem: json.loads(path.read_bytes()) for path in (ROOT / "static/languages").glob("*.json")}
ENGLISH = LANGUAGES["en"]
SCRIPTS = "".join(path.read_text() for path in (ROOT / "static").rglob("*.js") if "built" not in path.parts)
SERVER = "".join(path.read_text() for folder in ("app", "engine") for path in (ROOT / folder).rglob("*.py"))
REFUSALS = {*re.findall(r'Refused\(\s*"(\w+)"', SERVER), *REASONS}
ONLY_FOR_PROGRAMS = {
    "bad_deal",
    "bad_frame",
    "bad_request",
    "hello_first",
    "no_such_seat",
    "still_dealing",  # the page asks again
    "unknown_move",
}
EVENTS = {
    *_SENTENCES,
    *(
        "timed_out",
        "joined",
        "left",
        "removed",
        "host",
        "stand_in",
        "back",
        "moved",
        "handed_over",
        "vouched",
    ),
    "asked_relaxed",
    *("chat", "react", "renamed", "paused", "resumed", "sits_out", "sits_in", "relaxed", "unrelaxed"),
    *("new_match", "kept", "unkept", "deleted", "hurried", "private", "public", "forgotten", "merged"),
}


def placeholders(message):
    forms = message if isinstance(message, dict) else {"other": message}
    return {name: set(re.findall(r"\{\w+\}", form)) for name, form in forms.items()}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_key_with_the_same_placeholders(language):
    assert LANGUAGES[language].keys() == ENGLISH.keys()
    for key, message in LANGUAGES[language].items():
        for form, found in placeholders(message).items():
            in_the_word = {"{count}"} if language == "ar" and form in ("one", "two") else set()
            assert found | in_the_word == placeholders(ENGLISH[key])["other"], key
        assert isinstance(message, dict) or not isinstance(ENGLISH[key], dict), f"{key} needs plural forms"


def test_every_key_that_the_client_names_exists():
    assert set(re.findall(r'\bt\("([\w.]+)"', SCRIPTS)) - ENGLISH.keys() == set()
    reasons = [*dict(CONDITIONS), "go_out", "nothing_fits", "only_move"]
    assert {f"reason.{name}" for name in reasons} - ENGLISH.keys() == set()


@pytest.mark.parametrize(
    "rule", [rule for rule in RULES.values() if rule.name != "deck"], ids=lambda rule: rule.name
)
def test_every_rule_has_its_words(rule):
    needed = {f"rule.{rule.name}", f"rule_hint.{rule.name}", f"group.{rule.group}"}
    needed |= {f"rule.{rule.name}.{value}" for value in rule.values if isinstance(value, str)}
    needed |= {f"refused.{clash.why}" for clash in rule.clashes}
    for value in rule.values if rule.answers else ():
        needed |= {f"refused.{bar.why}" for bar in make_rules({rule.name: value}).book.bars}
    assert needed - ENGLISH.keys() == set()
    is_explained = any(key.split(".")[:2] == ["book", rule.name] for key in ENGLISH)
    assert is_explained or rule.group == "game" or rule.name == "seats"


def test_every_card_has_its_words_and_its_sign():
    added = [kinds for rule in catalogue()["rules"] for kinds in rule["adds"].values()]
    kinds = [kind for kinds in (*added, *(deck["kinds"] for deck in catalogue()["decks"])) for kind in kinds]
    ranks = {kind["face"].split("-")[-1] for kind in kinds if not re.search(r"-draw\d+$", kind["face"])}
    assert {f"book.card.{rank}" for rank in ranks} - ENGLISH.keys() == set()
    assert {f"rank.{rank}" for rank in ranks - {"wild"}} - ENGLISH.keys() == set()
    signs = re.findall(r"^  (\w+):", (ROOT / "static/ui/glyphs.js").read_text(), re.MULTILINE)
    assert {part for rank in ranks - {"wild"} for part in rank.split("draw") if part} <= set(signs)


def test_every_refusal_and_event_of_the_server_has_words():
    assert {f"refused.{code}" for code in {*REFUSALS, *CAUSES} - ONLY_FOR_PROGRAMS} - ENGLISH.keys() == set()
    assert {key.split(".")[1] for key in ENGLISH if key.startswith("event.")} == EVENTS


def test_the_protocol_doc_names_every_refusal_and_event():
    pages = [(ROOT / "docs" / name).read_text() for name in ("protocol.md", "parties.md")]
    documented = set(re.findall(r"`(\w+)`", "".join(pages)))
    assert (REFUSALS | EVENTS) - documented <= {"bad_deal", "no_such_seat", "unknown_move"}


def test_every_cause_of_a_draw_has_words_and_is_in_the_protocol_doc():
    events = (event for seed in SEEDS for _, events in steps(seed) for event in events)
    causes = {event["why"] for event in events if event["type"] == "drew"}
    assert {f"event.drew.{why}" for why in causes} == {key for key in ENGLISH if "event.drew." in key}
    row = re.search(r"^\| `drew`.*", (ROOT / "docs/protocol.md").read_text(), re.MULTILINE)[0]
    assert causes - set(re.findall(r"`(\w+)`", row)) == set()
