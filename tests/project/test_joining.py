"""The joined client means what its modules mean, and a first visit gets only what it needs."""

import json
import subprocess
from itertools import count

import pytest

from app.web.assets import kept
from app.web.assets.files import site
from app.web.assets.modules import link
from app.web.assets.parts import client_files
from bench.processes import program

TRICKY = r"""
export const glob = "src/**/*.js", end = "*/", two = 2
export const text = `first
    // no comment
  ${two > 1 ? `nested  ${"deep  er"}` : ""}
export const fake = 1; import("./nothing.js")`
export const $ = /[/*`] +\/\//.source
/** import { x } from "./y.js"; */ export function* count() { yield two - -1 }
export class Box { static size = two + +"3" }
if (two) /a  b/.test("a  b") && console.log("matched")
"""
MODULES = {
    "main.js": """
        console.log(early, text, end, two, $, [...count()], Box.size)
        import { glob as early, text, end, two, $, count, Box } from './lib/tricky.js'
        export const root = "root";
        (async () => {
          const [a, b] = [await import("./a.js"), await import("./b.js")]
          console.log(a.next(), b.next(), (await import("./lib/tricky.js")).two)
        })()""",
    "lib/tricky.js": TRICKY,
    "lib/counter.js": "let count = 0; export const step = () => ++count;",
    "a.js": 'import { step } from "./lib/counter.js"; export const next = () => step();',
    "b.js": 'import { step } from "./lib/counter.js"; export const next = () => step();',
}


def output_of(files, folder):
    for name, text in {**files, "package.json": '{"type": "module"}'}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return subprocess.check_output([program("node"), folder / "main.js"], text=True)


def test_joined_modules_do_what_they_do_apart(tmp_path):
    apart = output_of(MODULES, tmp_path / "apart")
    assert ("src/**/*.js" in apart, apart.endswith("1 2 2\n")) == (True, True)
    assert output_of(link(MODULES), tmp_path / "joined") == apart


def test_an_export_takes_the_place_of_no_global_and_of_no_other_export(tmp_path):
    modules = {
        "main.js": """
            import { Map, size, shared } from "./a.js"; import { both, size as other } from "./b.js";
            console.log(Map, size, other, shared, both)""",
        "a.js": 'export const Map = "ours", size = 1, shared = 3;',
        "b.js": 'import { shared } from "./a.js"; export const size = 2, both = [{ Map }, shared];',
    }
    assert output_of(link(modules), tmp_path / "joined") == output_of(modules, tmp_path / "apart")


@pytest.mark.parametrize(
    "code",
    [
        "export let count = 0;",
        "export default function a() {}",
        "const a = 1; export { a };",
        "export const { a } = {};",
        "export function a() {} a = 1;",
        'export * from "./a.js";',
        'import a from "./a.js";',
        'import * as a from "./a.js";',
        'import "./a.js";',
        'import { b } from "./a.js";',
        'import { a } from "./nowhere.js";',
        'import { a } from "a.js";',
        'import("./" + "a.js");',
        "import.meta.url;",
        "await 1;",
        "const $a = 1;",
        "const a = ;",
        "4 / /a/.lastIndex;",
    ],
)
def test_what_cannot_be_joined_is_refused_by_name(code):
    with pytest.raises(ValueError, match=r"main\.js .*cannot be joined"):
        link({"main.js": code, "a.js": "export const a = 1;"})


def test_a_circle_of_imports_is_refused():
    with pytest.raises(ValueError, match="import each other"):
        link(
            {
                "main.js": 'import { a } from "./a.js";',
                "a.js": 'import {} from "./main.js"; export const a = 1;',
            }
        )


def test_words_and_styles_that_only_a_late_part_needs_go_with_it():
    modules = {
        "main.js": 't("both"); t(`event.${type}`); import("./late.js");',
        "late.js": 't("both"); t("event.won"); t("own"); t(`book.${rule}`);',
    }
    words = dict.fromkeys(["both", "event.won", "own", "book.stacking", "named.nowhere"], "")
    sheets = {"css/base.css": "a { top: 0 }", "late.css": "b { top: 0 }"}
    files, parts = client_files(modules, sheets, {"en": words})
    assert [*json.loads(files["languages/en.json"])] == ["both", "event.won", "named.nowhere"]
    assert [*json.loads(files["languages/en.late.json"])] == ["own", "book.stacking"]
    assert (files["style.css"], files["late.css"]) == (b"a{top:0}", b"b{top:0}")
    assert parts == {"styles": ["late"], "words": ["late"]}


@pytest.mark.parametrize("language", site().languages)
def test_every_word_of_a_language_is_served(language):
    served = {}
    for name, file in site().files.items():
        if name.startswith(f"languages/{language}."):
            served |= json.loads(file.plain)
    assert served == site().languages[language]


def test_what_was_built_is_kept_until_its_source_changes_or_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "_FILE", file := tmp_path / "kept")
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    builds = count()

    def built(fingerprint):
        return kept.kept(fingerprint, lambda: [next(builds)], list[int])

    assert [built(b"old"), built(b"old"), built(b"new")] == [[0], [0], [1]]
    file.write_bytes(file.read_bytes()[:-1])
    assert [built(b"new"), built(b"new")] == [[2], [2]]
    monkeypatch.setattr(kept, "_FILE", tmp_path / "nowhere/kept")
    assert [built(b"new"), built(b"new")] == [[3], [4]]
