"""The server answers as its API's description says."""

import re

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi import checks

from scripts.environment import ROOT
from tests.client import create, make_moves, start
from tests.party.parties import Party


@pytest.fixture(scope="module")
def described(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


def test_every_json_route_is_described(server, described):
    pages = "".join((ROOT / "docs" / name).read_text() for name in ("protocol.md", "parties.md"))
    documented = set(re.findall(r"`(?:GET|POST|DELETE) (/api/[^`? ]+|/healthz)", pages))
    assert {path.replace("{n}", "{number}") for path in documented} == set(described.raw_schema["paths"])


def organiser_and_guest(server):
    party = Party(server, 3)
    return party.post("players", name="Amra", token=party.token).json()


def test_the_server_answers_as_its_description_says(server, described):
    clients = start(server, server, deck="knockout")
    make_moves(clients, 5000)
    held = [
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    statuses = set()

    def try_out(operation):
        seat = organiser_and_guest(server) if operation.path.startswith("/api/parties") else clients[0].seat
        seat = create(server) if operation.path.endswith("}/parties") else seat

        @settings(max_examples=25)
        @given(operation.as_strategy(), st.booleans())
        def answers(case, is_real):
            if is_real and case.path_parameters:
                real = {"code": seat["code"], "number": "1", "day": "2026-01-05"}
                case.path_parameters = {name: real[name] for name in case.path_parameters}
                if case.path.endswith("/practice"):
                    case.body = {"name": "Amra", "step": 1}
                if case.path.endswith("/commands") and (case.path, True) not in statuses:
                    case.body = {"type": "start"}
            answer = case.call(headers={"authorization": f"Bearer {seat['token']}"})
            statuses.add((case.path, answer.status_code < 300))
            case.validate_response(answer, checks=[schemathesis.checks.not_a_server_error, *held])

        answers()

    for result in described.get_all_operations():
        try_out(result.ok())
    never_right = {path for path, _ in statuses if (path, True) not in statuses}
    assert never_right - {
        *(f"/api/parties/{{code}}/{end}" for end in ("claims", "knocks")),
        *(f"/api/bundles/{end}" for end in ("outline", "claims", "receipts")),
        "/api/practice",
    } <= {f"/api/rooms/{{code}}/{end}" for end in ("claims", "knocks", "hint", "evening.ics")}
