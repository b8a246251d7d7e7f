"""The code of a release, from this repository's history."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

from scripts.environment import ROOT

COMMITS = {"1.0": "0da9357", "1.1": "95696ae", "1.2": "d9ba5ae"}


def unpack(folder: Path, release: str = "1.0") -> Path:
    commit = COMMITS[release]
    command = ["git", "archive", commit, "app", "engine", "static"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        raise FileNotFoundError(f"This needs commit {commit}. In a shallow clone, run git fetch --unshallow.")
    with tarfile.open(fileobj=BytesIO(done.stdout)) as archive:
        archive.extractall(folder / "released", filter="data")
    return folder / "released"
