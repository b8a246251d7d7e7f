import subprocess

import pytest

from app.web.assets.files import STATIC
from app.web.assets.modules import imports_of, link
from bench.processes import program
from scripts import client_types
from scripts.environment import ROOT

# A folder imports only from itself and from those in an earlier entry.
LAYERS = [
    {"base"},
    {"state"},
    {"net", "art"},
    {"flow"},
    {"parts"},
    {"table", "sheets"},
    {"screens"},
    {"party"},
    {"main.js"},
]
MODULES = {
    path.relative_to(STATIC).as_posix(): path.read_text()
    for path in [*STATIC.glob("*/*.js"), STATIC / "main.js"]
}


@pytest.mark.parametrize("name", MODULES)
def test_imports_go_one_way(name):
    folder = name.split("/")[0]
    [layer] = [index for index, folders in enumerate(LAYERS) if folder in folders]
    assert {needed.split("/")[0] for needed in imports_of(name, MODULES[name])} <= {folder}.union(
        *LAYERS[:layer]
    )


def test_every_module_is_used_once():
    assert "".join(link(MODULES).values()).count("\nreturn{") == len(MODULES)


def test_the_check_of_old_browsers_finds_what_they_lack(tmp_path):
    (tmp_path / "a.css").write_text("a:has(b) { width: 1cqw; translate: 1px }")
    (tmp_path / "a.js").write_text("await [1].at(-1); structuredClone(Object.hasOwn({}, 1));")
    command = [program("node"), "scripts/browsers.js", tmp_path]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stderr
    for lacked in (":has", "1cqw", "translate", "at()", "structuredClone", "hasOwn", "top-level await"):
        assert f"{lacked} is missing" in found


def test_the_clients_types_are_those_of_the_server():
    assert client_types.TARGET.read_text() == client_types.declarations(), "python -m scripts.client_types"
