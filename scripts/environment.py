"""The project's own Python environment, in .venv. It uses nothing but the standard library."""

from __future__ import annotations  # so that an old Python gets as far as the message below

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TOOLS = VENV / "tools"
OLDEST_PYTHON = (3, 11)


def find_program(name: str) -> str | None:
    if name == "chromium":
        return shutil.which(os.environ.get("CHROMIUM", name)) or shutil.which("chromium-browser")
    folders = [os.environ.get("PATH", ""), "/usr/sbin", str(TOOLS / "bin")]
    if name == "docker-compose":  # the one on the PATH may be version 1
        folders = ["/usr/libexec/docker/cli-plugins", str(TOOLS / "bin")]
    return shutil.which(name, path=os.pathsep.join(folders))


def succeeds(*command: object) -> bool:
    return subprocess.run([*map(str, command)], cwd=ROOT, check=False).returncode == 0


def install(target: str, *pip_options: str) -> None:
    """Installs `target` with the pinned versions, unless nothing has changed since the last time."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Lastcard needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = VENV / f"installed-{hashlib.sha256(wanted + f'{ROOT}{target}'.encode()).hexdigest()[:12]}"
    if done.exists():
        return
    print("Installing Python packages into .venv ...", flush=True)
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: apt-get install python3-venv")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, *pip_options, "--constraint", "constraints.txt", "--editable", target):
        sys.exit("The packages could not be installed: see above.")
    done.touch()
