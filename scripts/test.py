"""Installs all that the checks need, and runs them. Any arguments go to pytest, which then runs alone."""

import os
import re
import shutil
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor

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
# Only for `-m orca`.
SCREEN_READER = {
    "orca": "orca",
    "dbus-daemon": "dbus-x11",
    "pgrep": "procps",
    "xdotool": "xdotool",
    "pulseaudio": "pulseaudio",
    "parec": "pulseaudio-utils",
    "speech-dispatcher": "speech-dispatcher",
    "/usr/libexec/at-spi-bus-launcher": "at-spi2-core",
    "/usr/lib/speech-dispatcher-modules/sd_espeak-ng": "speech-dispatcher-espeak-ng",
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
# Many tests wait for a clock, so four at a time keep two cores busy.
TESTS = (PYTHON, "-m", "pytest", "-q", "-n", "4", "--dist", "worksteal")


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


def wants_screen_reader(arguments: list[str]) -> bool:
    parser = ArgumentParser(add_help=False)
    parser.add_argument("-m", default="")
    return bool(re.search(r"(?<!not )\borca\b", parser.parse_known_args(arguments)[0].m))


def install_programs(programs: dict[str, str]) -> None:
    if missing := [package for program, package in programs.items() if not find_program(program)]:
        print(f"Installing {', '.join(missing)} ...", flush=True)
        apt_install(*missing, "fonts-noto-core")
        apt_install("chromium-headless-shell")  # lighter than the whole browser, where the system has it
    if missing := [package for program, package in programs.items() if not find_program(program)]:
        sys.exit(f"The tests need these, which may not be installed from here: {' '.join(missing)}")


def install_valkey_and_compose() -> None:
    """Debian 12 has neither Valkey nor a current Compose. The tests of a missing one are skipped."""
    wanted = ("valkey-server", "docker-compose")
    if all(map(find_program, wanted)):
        return
    if shutil.which("micromamba"):
        succeeds("micromamba", "create", "--yes", "--quiet", "--prefix", TOOLS, "-c", "conda-forge", *wanted)
    elif not find_program("valkey-server"):
        apt_install("valkey-server")


def install_everything() -> None:
    with ThreadPoolExecutor(1) as pool:
        # Compiling every module would be most of the install, and the tests import few of them.
        python_packages = pool.submit(install, ".[dev]", "--no-compile")
        install_programs(PROGRAMS | SCREEN_READER if wants_screen_reader(sys.argv[1:]) else PROGRAMS)
        install_valkey_and_compose()
        if not succeeds("npm", "install", "--no-audit", "--no-fund", "--loglevel=error"):
            sys.exit(f"The packages in {ROOT / 'package.json'} could not be installed: see above.")
        python_packages.result()


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile its imports again
    install_everything()
    if sys.argv[1:]:
        return int(not succeeds(PYTHON, "-m", "pytest", *sys.argv[1:]))
    commands = [TESTS, *CHECKS]
    with ThreadPoolExecutor(2) as pool:  # one thread runs the tests, and the other the checks beside them
        passed = dict(zip(commands, pool.map(lambda command: succeeds(*command), commands), strict=True))
    failed = [check for check in passed if not passed[check]]
    for check in failed:
        print("FAILED:", *check)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
