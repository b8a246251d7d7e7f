import subprocess
import sys

import pytest

from bench.processes import free_port, lastcard
from scripts.environment import ROOT
from tests.cli.command import run


def serve(tmp_path, *options, **env):
    return run("--host", "127.0.0.1", "--port", 0, *options, **{"LASTCARD_DATA_DIR": str(tmp_path), **env})


def test_an_unreachable_redis_is_a_clear_message_and_no_fallback(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    done = serve(tmp_path, REDIS_URL=f"redis://:hunter2@{address}")
    assert (done.returncode, f"cannot reach Redis at redis://{address}" in done.stderr) == (2, True)
    assert ("hunter2" in done.stderr, list(tmp_path.iterdir())) == (False, [])


def test_several_workers_with_no_redis_are_refused_with_the_reason(tmp_path):
    assert "several workers need REDIS_URL" in serve(tmp_path, "--workers", 2).stderr


def test_a_port_in_use_is_named(tmp_path, server):
    assert f"cannot listen on 127.0.0.1 port {server.port}" in serve(tmp_path, "--port", server.port).stderr


@pytest.mark.parametrize(
    ("line", "env"),
    [
        ("", {"LASTCARD_PASSWORD": ""}),
        ("", {"lastcard_password": " '' "}),
        ("LASTCARD_PASSWORD=", {}),
        ("LASTCARD_PASSWORD=ours", {"LASTCARD_PASSWORD": ""}),
    ],
)
def test_a_password_that_is_set_but_empty_stops_the_server(tmp_path, line, env):
    (tmp_path / ".env").write_text(line)
    done = serve(tmp_path, cwd=tmp_path, **env)
    assert (done.returncode, "LASTCARD_PASSWORD is set but empty" in done.stderr) == (2, True)


def test_a_misspelt_password_stops_it_too(tmp_path):
    done = serve(tmp_path, LASTCARD_PASWORD="hush")
    assert (done.returncode, "write LASTCARD_PASSWORD" in done.stderr, "hush" in done.stderr) == (
        2,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("env", "who"),
    [({}, "Anyone who can open it"), ({"LASTCARD_PASSWORD": "x"}, "who know LASTCARD_PASSWORD")],
)
def test_it_says_who_may_make_a_room(launch, tmp_path, env, who):
    assert f"{who} may make a room" in launch(lastcard(tmp_path, **env)).log()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LASTCARD_PUBLIC_URL", "cards.example"),
        ("LASTCARD_RATE_LIMITS", "maybe"),
        ("LASTCARD_TRUSTED_PROXIES", "nginx"),
        ("LASTCARD_DATA_DIR", __file__),
        ("REDIS_URL", "localhost"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, name, value):
    done = serve(tmp_path, **{name: value})
    assert (done.returncode, name in done.stderr) == (2, True)


def test_a_start_does_not_wait_for_the_libraries_of_other_commands():
    script = "import sys, app.cli.serve; print({'httpx', 'charset_normalizer'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"
