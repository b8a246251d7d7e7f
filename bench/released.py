"""The code of the last release, from this repository's history."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

from scripts.environment import ROOT

RELEASE, COMMIT = "1.2", "d9ba5ae"


def unpack(folder: Path) -> Path:
    command = ["git", "archive", COMMIT, "app", "engine", "static"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        raise FileNotFoundError(f"This needs commit {COMMIT}. In a shallow clone, run git fetch --unshallow.")
    with tarfile.open(fileobj=BytesIO(done.stdout)) as archive:
        archive.extractall(folder / "released", filter="data")
    return folder / "released"
