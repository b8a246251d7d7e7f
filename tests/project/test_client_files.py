import subprocess

import pytest

from app.edge.files import STATIC
from app.edge.modules import imports_of, link
from bench.processes import program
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


def test_every_module_is_used_and_what_a_first_round_does_not_need_loads_later():
    files = link(MODULES)
    assert [*files] == [
        "main.js",
        "screens-review.js",
        "screens-tv.js",
        "sheets-history.js",
        "sheets-rulebook.js",
    ]
    assert "".join(files.values()).count("= (() => {") == len(MODULES)


@pytest.mark.parametrize(
    ("modules", "cause"),
    [
        (
            {"main.js": 'import { a } from "./a.js";', "a.js": 'import { b } from "./main.js";'},
            "import each other",
        ),
        ({"main.js": "export let count = 0;"}, "cannot be joined"),
    ],
)
def test_what_cannot_be_joined_is_named(modules, cause):
    with pytest.raises(ValueError, match=cause):
        link(modules)


def test_the_check_of_old_browsers_finds_what_they_lack(tmp_path):
    (tmp_path / "a.css").write_text("a:has(b) { width: 1cqw; translate: 1px }")
    (tmp_path / "a.js").write_text("await [1].at(-1); structuredClone(Object.hasOwn({}, 1));")
    command = [program("node"), "scripts/browsers.js", tmp_path]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stderr
    for lacked in (":has", "1cqw", "translate", "at()", "structuredClone", "hasOwn", "top-level await"):
        assert f"{lacked} is missing" in found
