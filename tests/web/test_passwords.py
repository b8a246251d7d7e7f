"""The password for making something."""

from bench.processes import lastcard
from tests.client import http


def test_whatever_is_made_a_wrong_password_is_told_from_none(launch, tmp_path):
    server = launch(lastcard(tmp_path, LASTCARD_PASSWORD="sesame"))
    for path, body in (
        ("rooms", {"name": "Amra"}),
        ("rooms", {"name": "Amra", "daily": "2024-02-29"}),
        ("parties", {}),
        ("practice", {"name": "Amra", "position": ""}),
    ):
        none, blank, wrong = (
            http.post(f"{server.url}/api/{path}", json={**body, "password": typed}).json()
            for typed in (None, " ", "barley")
        )
        assert (none["code"], none.get("why"), blank) == ("bad_password", None, none)
        assert (wrong["code"], wrong.get("why")) == ("bad_password", "wrong_password")
        assert wrong["message"] != none["message"]
