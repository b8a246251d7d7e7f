"""Installs all that the checks need, and runs them. Any arguments go to pytest, which then runs alone."""

import os
import shutil
import sys

from scripts.environment import PYTHON, ROOT, TOOLS, find_program, install, succeeds

# Program: its Debian package.
PROGRAMS = {
    "redis-server": "redis-server",
    "chromium": "chromium",
    "nginx": "nginx",
    "caddy": "caddy",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "curl": "curl",
    "openssl": "openssl",
    "node": "nodejs",
    "npm": "npm",
}
CHECKS = [
    (PYTHON, "-m", "ruff", "check", "."),
    (PYTHON, "-m", "ruff", "format", "--check", "--quiet", "."),
    (PYTHON, "-m", "mypy"),
    (PYTHON.with_name("lint-imports"),),
    ("npx", "--no", "--", "biome", "check", "--error-on-warnings", "."),
    ("npx", "--no", "--", "tsc"),
    ("node", "scripts/browsers.js"),
]


def apt_install(*packages: str) -> bool:
    """Only where that needs no password."""
    is_root = os.geteuid() == 0
    if not shutil.which("apt-get") or not (
        is_root or (shutil.which("sudo") and succeeds("sudo", "-n", "true"))
    ):
        return False
    apt = (*(() if is_root else ("sudo", "-n")), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    succeeds(*apt, "update")
    return succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)


def install_programs() -> None:
    if missing := [package for program, package in PROGRAMS.items() if not find_program(program)]:
        print(f"Installing {', '.join(missing)} ...", flush=True)
        apt_install(*missing, "fonts-noto-core")
    if missing := [package for program, package in PROGRAMS.items() if not find_program(program)]:
        sys.exit(f"The tests need these, which may not be installed from here: {' '.join(missing)}")


def install_valkey() -> None:
    """Debian 12 has no package for it. Without it, its tests say that they were skipped."""
    if find_program("valkey-server"):
        return
    if shutil.which("micromamba"):
        succeeds(
            "micromamba",
            "create",
            "--yes",
            "--quiet",
            "--prefix",
            TOOLS,
            "-c",
            "conda-forge",
            "valkey-server",
        )
    else:
        apt_install("valkey-server")


def main() -> int:
    install_programs()
    install(".[dev]")
    install_valkey()
    if not succeeds("npm", "install", "--no-audit", "--no-fund", "--loglevel=error"):
        sys.exit(f"The packages in {ROOT / 'package.json'} could not be installed: see above.")
    if sys.argv[1:]:
        return int(not succeeds(PYTHON, "-m", "pytest", *sys.argv[1:]))
    failed = [
        check
        for check in [*CHECKS, (PYTHON, "-m", "pytest", "-q", "-n", "2", "--dist", "worksteal")]
        if not succeeds(*check)
    ]
    for check in failed:
        print("FAILED:", *check)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
