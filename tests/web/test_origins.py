"""LASTCARD_ALLOWED_ORIGINS. tests/browser/net/test_other_sites.py shows what a browser makes of it."""

import pytest

from app.web.settings import Settings
from bench.processes import lastcard
from tests.cli.command import run
from tests.client import create, http
from tests.forks import forked

CLUB, FORUM, OTHER = "https://club.example", "http://forum.example:3000", "https://club.example.org"


@pytest.fixture(scope="module")
def allowing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("allowing")
    with forked(lastcard(folder, LASTCARD_ALLOWED_ORIGINS=f"{CLUB}, {FORUM}")) as server:
        yield server


def preflight(server, origin, method="POST"):
    asking = {
        "origin": origin,
        "access-control-request-method": method,
        "access-control-request-headers": "authorization,content-type,lastcard-token",
    }
    return http.options(f"{server.url}/api/rooms", headers=asking)


def cors_of(answer):
    return {name: value for name, value in answer.headers.items() if name.startswith("access-control-")}


def test_without_the_setting_the_headers_are_those_of_release_1_2(server):
    host = f"127.0.0.1:{server.port}"
    answer = http.get(f"{server.url}/api/rooms", headers={"origin": CLUB})
    assert {name: answer.headers[name] for name in {*answer.headers} - {"date", "content-length"}} == {
        "cache-control": "no-store",
        "content-type": "application/json",
        "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
        f"img-src 'self' data:; manifest-src 'self'; connect-src 'self' ws://{host} wss://{host}; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        "x-content-type-options": "nosniff",
        "referrer-policy": "no-referrer",
    }
    assert http.get(server.url).headers["content-security-policy"].endswith("; frame-ancestors 'none'")
    assert (preflight(server, CLUB).status_code, cors_of(preflight(server, CLUB))) == (405, {})


def test_the_named_sites_may_frame_the_page(allowing):
    policy = http.get(f"{allowing.url}/r/K7MQ4X").headers["content-security-policy"]
    assert policy.endswith(f"; frame-ancestors {CLUB} {FORUM}")


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
def test_a_preflight_passes_for_a_named_site_alone(allowing, method):
    passed, failed = preflight(allowing, FORUM, method), preflight(allowing, OTHER, method)
    assert (passed.status_code, cors_of(passed)["access-control-allow-origin"]) == (200, FORUM)
    assert "access-control-allow-credentials" not in cors_of(passed)
    assert (failed.status_code, "access-control-allow-origin" in cors_of(failed)) == (400, False)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("rules", None, 200),
        ("seats/kept", None, 200),
        ("rooms/K7MQ4X", None, 404),
        ("nothing", None, 404),
        ("rooms", {}, 422),
        ("rooms", {"name": "A" * 100_000}, 413),
    ],
)
def test_a_named_site_alone_may_read_answers_and_refusals(allowing, path, body, status):
    for origin, allowed in ((CLUB, CLUB), (OTHER, None), ("null", None)):
        method = "GET" if body is None else "POST"
        answer = http.request(method, f"{allowing.url}/api/{path}", json=body, headers={"origin": origin})
        assert (answer.status_code, cors_of(answer).get("access-control-allow-origin")) == (status, allowed)
        assert "Origin" in answer.headers["vary"]
        assert "access-control-allow-credentials" not in cors_of(answer)


def test_links_lead_to_lastcard_and_not_to_the_site_that_asks(allowing):
    code = create(allowing)["code"]
    room = http.get(f"{allowing.url}/api/rooms/{code}", headers={"origin": CLUB}).json()
    assert room["url"] == f"{allowing.url}/r/{code}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" HTTPS://Club.Example/ ", CLUB),
        ("https://club.example:443,http://club.example:80/", f"{CLUB} http://club.example"),
        (f'"{CLUB}  {FORUM}/ ,"', f"{CLUB} {FORUM}"),
        ("https://club.example:80 http://127.0.0.1:3000", f"{CLUB}:80 http://127.0.0.1:3000"),
        ("https://Bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_origins_are_read_as_people_write_them(typed, meant):
    assert Settings(allowed_origins=typed).allowed_origins == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("*", "wildcard"),
        ("https://*.club.example", "wildcard"),
        ("club.example", "is no origin, such as https://"),
        ("localhost:3000", "is no origin"),
        ("null", "is no origin"),
        ("ftp://club.example", "is no origin"),
        ("https://club.example:99999", "is no origin"),
        ("https://club.example/games", f"Write {CLUB}"),
        ("https://club.example?page=1", f"Write {CLUB}"),
        ("https://amra:hush@club.example", "no user or password"),
        ("https://club.example;sandbox", "needs a host name"),
        ("http://[::1]:3000", "IPv4"),
    ],
)
def test_what_is_no_origin_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        Settings(allowed_origins=f"{FORUM},{typed}")


def test_a_wrong_origin_stops_the_server(tmp_path):
    settings = {"LASTCARD_ALLOWED_ORIGINS": "*", "LASTCARD_DATA_DIR": str(tmp_path)}
    done = run("serve", "--host", "127.0.0.1", "--port", 0, **settings)
    assert done.returncode == 2
    assert "LASTCARD_ALLOWED_ORIGINS is wrong: '*' has a wildcard" in done.stderr
