"""Only one server at a time may use a SQLite file."""

from bench.processes import lastcard
from tests.cli.command import run


def test_a_second_server_on_one_sqlite_file_is_refused(launch, tmp_path):
    launch(lastcard(tmp_path))
    done = run("--host", "127.0.0.1", "--port", 0, LASTCARD_DATA_DIR=str(tmp_path))
    assert (done.returncode, "rooms.sqlite3: another Lastcard server" in done.stderr) == (2, True)
