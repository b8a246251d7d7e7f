import subprocess
import sys
import zipfile

from app.web.assets import site
from bench.processes import lastcard
from scripts.environment import ROOT
from tests.client import http, make_moves, start


def test_the_wheel_alone_serves_a_game(launch, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    server = launch(lastcard(tmp_path, PYTHONPATH=str(tmp_path / "installed")))
    assert f"/static/{site().build}/main.js" in http.get(server.url).text
    make_moves(start(server, server), 4)
