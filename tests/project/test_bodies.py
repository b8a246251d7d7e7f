"""How a request's body is read, whoever wrote it."""

import pytest

from bench.processes import lastcard
from tests.client import bearing, create, http


@pytest.mark.parametrize(
    "kind", [None, "application/json", "application/x-www-form-urlencoded", "text/plain; charset=utf-8"]
)
def test_a_body_is_json_whatever_its_content_type(server, kind):
    headers = {"content-type": kind} if kind else {}
    body = '{"name": "Äijä"}\r\n'.encode("utf-8-sig")
    code = http.post(f"{server.url}/api/rooms", content=body, headers=headers).json()["code"]
    assert http.get(f"{server.url}/api/rooms/{code}").json()["players"][0]["name"] == "Äijä"


def test_a_body_with_no_needed_field_may_be_left_out(server):
    seat = create(server)
    for path in ("parties", f"rooms/{seat['code']}/transfers"):
        assert http.post(f"{server.url}/api/{path}", headers=bearing(seat["token"])).status_code == 201


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("rooms", b"", 'The field "name" is wrong: Field required.'),
        ("rooms", b"[]", "That is not a JSON object."),
        ("rooms", b'{"name": "A", "x": NaN}', "That is not valid JSON"),
        ("rooms", rb'{"name": "\ud800"}', "That is not valid JSON"),
        ("rooms", b'{"name": 1e999}', 'The field "name" is wrong'),
        ("parties", b'{"heats": "3"}', 'The field "heats" is wrong'),
        ("seats/kept", b'{"code": "A", "company": ["short"]}', 'The field "company" is wrong'),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(server, path, body, cause):
    answer = http.post(f"{server.url}/api/{path}", content=body).json()
    assert (answer["code"], answer["message"][: len(cause)]) == ("bad_request", cause)


@pytest.mark.parametrize(("size", "status"), [(4096, 201), (4097, 413)])
def test_the_limit_holds_for_a_body_of_unknown_length(server, size, status):
    pieces = iter([b'{"name": "A"}'.ljust(size - 100), b" " * 100])
    assert http.post(f"{server.url}/api/rooms", content=pieces).status_code == status


TWO_OF_EVERYTHING = """
from app.cli import main
from app.web.limits import rates
usual = rates.Allowance.__init__
rates.Allowance.__init__ = lambda self, what, *rate, **more: usual(self, what, 2, 1, *rate[2:], **more)
main()
"""


def test_bad_bodies_count_as_requests(launch, tmp_path):
    server = launch(lastcard(tmp_path, entry=("-c", TWO_OF_EVERYTHING), LASTCARD_RATE_LIMITS="on"))
    answers = [http.post(f"{server.url}/api/rooms", content=body) for body in (b"{", b"{}", b"{}")]
    assert [answer.status_code for answer in answers] == [422, 422, 429]
