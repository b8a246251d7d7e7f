"""All that the manual and the schemas of release 1.2 showed is still there. Never edit the fixture."""

import inspect
import json
import os
import re

import pytest

import engine
from app.cli.environment import read_settings
from scripts.environment import ROOT
from tests.cli.command import run
from tests.client import create, http
from tests.project.schemas import frames_of, routes_of

PROMISED = json.loads((ROOT / "tests/fixtures/interface-1.2.json").read_bytes())
NOTHING = {"fields": set(), "required": set(), "answer": set()}
CLOSED_BY_THE_LIBRARY = {"1006", "1009", "1012"}


def broken(promised, today):
    """By route or frame: what has gone from it, and what a caller must now send that it did not have to."""
    found = {}
    for name, then in promised.items():
        now = today.get(name, NOTHING)
        gone = {*then["fields"]} - now["fields"] | {*then.get("answer", ())} - now.get("answer", set())
        if faults := gone | {f"needs {field}" for field in now["required"] - {*then["required"]}}:
            found[name] = faults
    return found


def test_every_route_takes_and_answers_its_fields(server):
    assert broken(PROMISED["routes"], routes_of(http.get(f"{server.url}/openapi.json").json())) == {}


def test_every_frame_has_its_fields(server):
    schema = http.get(f"{server.url}/api/schema.json").json()
    assert broken(PROMISED["client_frames"], frames_of(schema, "ClientFrame")) == {}
    sent = frames_of(schema, "ServerFrame")
    for kind, fields in PROMISED["server_frames"].items():
        assert {*fields} - sent[kind]["fields"] == set(), kind


def test_every_page_and_metric_is_served(server):
    code = create(server)["code"]
    for page in PROMISED["pages"]:
        assert http.get(server.url + page.format(code=code)).status_code == 200, page
    http.get(f"{server.url}/api/rooms/nowhere")  # so that there is a refusal to count
    assert {*PROMISED["metrics"]} <= {*re.findall(r"# TYPE (\w+)", http.get(f"{server.url}/metrics").text)}


@pytest.mark.parametrize("kind", ["refusals", "events", "close_codes"])
def test_every_code_is_in_the_manual_and_in_the_source(kind):
    """No schema lists these. The tests of each feature bring them about."""
    manual = "".join((ROOT / "docs" / name).read_text() for name in ("protocol.md", "parties.md"))
    source = "".join(path.read_text() for part in ("app", "engine") for path in (ROOT / part).rglob("*.py"))
    assert {*PROMISED[kind]} - {*re.findall(r"\w+", manual)} == set()
    in_source = {*re.findall(r'(?<=")\w+(?=")|\b\d{4}\b', source), *CLOSED_BY_THE_LIBRARY}
    assert {*PROMISED[kind]} - in_source == set()


@pytest.mark.parametrize("command", PROMISED["commands"])
def test_every_command_has_its_flags(command):
    done = run(*command.split(), "--help")
    assert done.returncode == 0
    assert {*PROMISED["commands"][command]} <= {*re.findall(r"--[a-z-]+", done.stdout)}


@pytest.mark.parametrize("name", PROMISED["settings"])
def test_every_setting_is_taken(name, tmp_path, monkeypatch, capsys):
    (tmp_path / ".env").write_text(f"{name}='{PROMISED['settings'][name]}'")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    read_settings()
    assert capsys.readouterr().err.startswith(f"From .env: {name}")


def test_compose_reads_its_own_settings():
    read = re.findall(r"\${(\w+)", (ROOT / "docker-compose.yml").read_text())
    assert {*PROMISED["compose_settings"]} <= {*read}


@pytest.mark.parametrize("name", PROMISED["rules"])
def test_every_rule_keeps_its_default_and_its_values(name):
    rule = PROMISED["rules"][name]
    assert getattr(engine.make_rules({}), name) == rule["default"]
    assert [getattr(engine.make_rules({name: value}), name) for value in rule["values"]] == rule["values"]


@pytest.mark.parametrize("name", PROMISED["functions"])
def test_every_engine_function_takes_its_parameters(name):
    signature, parameters = inspect.signature(getattr(engine, name)), PROMISED["functions"][name]
    assert [*signature.parameters][: len(parameters)] == parameters
    signature.bind(*parameters)


def test_the_engine_has_its_classes_and_an_outcome_its_fields():
    assert [name for name in PROMISED["classes"] if not inspect.isclass(getattr(engine, name, None))] == []
    record = engine.parse_record({"format": 1, "seed": "0" * 32, "players": ["Ann", "Bo"], "moves": []})
    assert {*PROMISED["outcome"]} <= engine.outcome(record).keys()


BOT = """
def bot(turn):
    assert set({view}) <= turn.view.keys()
    assert (turn.rules.deck, turn.history[0]["type"]) == ("classic", "dealt")
    return turn.rng.choice(turn.view["legal"])
"""


def test_a_users_bot_is_given_its_view_rules_history_and_rng(tmp_path):
    (tmp_path / "mine.py").write_text(BOT.format(view=PROMISED["view"]))
    done = run("arena", "--bots", "mine:bot,easy,normal,hard", "--rounds", 1, "--json", cwd=tmp_path)
    assert (done.stderr, json.loads(done.stdout)["rounds"]) == ("", 1)
