import json
import subprocess

import pytest

from bench.processes import program
from scripts.environment import ROOT

SHORTEN = """import {shortNames} from "./static/lib/short-name.js";
console.log(JSON.stringify(shortNames(JSON.parse(process.argv[1]))))"""


@pytest.mark.parametrize(
    "short_names",
    [
        {"Ann Lee": "Ann Lee", "Aleksandra Konstantinopolskaya": "Aleksandra", "Dr Eero Virtanen": "Dr Eero"},
        {"Grandma Josephine": "Josephine", "grandma Margaret": "Margaret", "Grandma": "Grandma"},
        {
            "Maria Elena Garcia Ruiz": "Garcia Ruiz",
            "Maria Elena Garcia Soto": "Soto",
            "Maria Elena Vega Ruiz": "Vega",
        },
        {
            "Maximiliana Stein": "Maximiliana",
            "Maximiliane Berg": "Berg",
            "Maximiliana Stein (2)": "Maximiliana (2)",
        },
        {"Grandma Josephine": "Grandma Josephine", "Grandma Ida May": "Ida", "Josephine": "Josephine"},
    ],
)
def test_a_short_name_is_made_of_the_words_that_differ(short_names):
    command = [program("node"), "--input-type=module", "-e", SHORTEN, json.dumps([*short_names])]
    made = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    assert json.loads(made) == [*short_names.values()]
