import json
import posixpath
import re
import subprocess
from graphlib import TopologicalSorter

import pytest

from app.web.assets import STATIC, site
from bench.processes import program
from scripts import client_types
from scripts.environment import ROOT

# A folder imports only from itself and from those before it. net/parts.js alone loads later ones, on demand.
LAYERS = [
    *("lib", "store", "net", "ui", "room", "scenes", "lobby", "table", "replay", "shared-device"),
    *("menu", "home", "scores", "tv", "party", "page"),
]
SOURCES = {
    path.relative_to(STATIC).as_posix(): path.read_text()
    for layer in LAYERS
    for path in sorted((STATIC / layer).rglob("*"))
    if path.suffix in (".js", ".css")
}
IMPORT, LATE_IMPORT = r'(?:from|@import) "(\..+)";', r'(?<!\{)import\("(\..+)"\)(?!\.)'


def imports_of(name, pattern=IMPORT):
    folder = posixpath.dirname(name)
    return {posixpath.normpath(f"{folder}/{path}") for path in re.findall(pattern, SOURCES[name])}


def layer_of(name):
    return LAYERS.index(name.split("/")[0])


def node(*arguments):
    return subprocess.run(
        [program("node"), *arguments], cwd=ROOT, capture_output=True, text=True, check=False
    )


def test_every_folder_is_a_layer():
    assert {path.name for path in STATIC.iterdir()} == {*LAYERS, "built", "languages"}


def test_imports_go_one_way():
    imports = {name: imports_of(name) for name in SOURCES}
    assert [(a, b) for a in imports for b in imports[a] if layer_of(b) > layer_of(a)] == []
    assert [name for name in SOURCES if imports_of(name, LATE_IMPORT)] == ["net/parts.js"]
    TopologicalSorter(imports).prepare()  # it names a circle


def test_every_module_and_style_sheet_is_used():
    used = [f"page/{name}" for name in ("main.js", "style.css", "guard.js", "worker.js")]
    for name in used:
        beside = {name.replace(".js", ".css")} & SOURCES.keys()
        used += (imports_of(name) | imports_of(name, LATE_IMPORT) | beside) - {*used}
    assert SOURCES.keys() - {*used} == set()


def test_the_built_files_are_those_of_the_sources():
    checked = node("scripts/build.js", "--check")
    assert (checked.stderr, checked.returncode) == ("", 0)


def test_words_and_styles_that_only_a_late_part_needs_go_with_it():
    def served(name):
        return site().files[name].plain.decode()

    first, late = ({*json.loads(served(f"languages/{name}.json"))[0]} for name in ("en", "en.rulebook"))
    assert {"cancel", "event.won", "minutes"} <= first - late  # by both, by a template, and by the catalogue
    assert {"book.goal", "book.stacking.all"} <= late - first
    assert (".book" in served("style.css"), ".book" in served("rulebook.css")) == (False, True)


@pytest.mark.parametrize("language", site().languages)
def test_every_word_of_a_language_is_served(language):
    served = {}
    for name, file in site().files.items():
        if name.startswith(f"languages/{language}."):
            served |= dict(zip(*json.loads(file.plain), strict=True))
    assert served == site().languages[language]


def test_the_check_of_old_browsers_finds_what_they_lack(tmp_path):
    (tmp_path / "a.css").write_text("a:has(b) { width: 1cqw; translate: 1px }")
    (tmp_path / "a.js").write_text("await [1].at(-1); structuredClone(Object.hasOwn({}, 1));")
    found = node("scripts/browsers.js", tmp_path).stderr
    for lacked in (":has", "1cqw", "translate", "at()", "structuredClone", "hasOwn", "top-level await"):
        assert f"{lacked} is missing" in found


def test_the_clients_types_are_those_of_the_server():
    assert client_types.TARGET.read_text() == client_types.declarations(), "python -m scripts.client_types"
