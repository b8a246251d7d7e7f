import json

import pytest

from engine.shuffle import commitment
from tests.cli.command import run
from tests.engine.positions import SEED
from tests.engine.test_cases import CASES, FILES

RECORD = {
    "format": 1,
    "seed": SEED,
    "commit": commitment(SEED),
    "players": ["Amra", "Päivi\x1b[2J"],
    "position": {
        "hands": [["wild", "red-1"], ["blue-5"]],
        "discard": ["red-9"],
        "draw": ["green-1"],
        "turn": 0,
    },
    "moves": [
        {"seat": 0, "at": 900, "type": "play", "card": "wild", "color": "blue", "uno": True},
        {"seat": 1, "at": 2100, "type": "play", "card": "blue-5"},
    ],
}
PLAIN = json.dumps(RECORD, ensure_ascii=False)
INDENTED = json.dumps(RECORD, indent=2, ensure_ascii=False)


@pytest.fixture
def replay(tmp_path):
    def replay(content, *options):
        (tmp_path / "round.json").write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("replay", *options, "round.json", cwd=tmp_path)

    return replay


def test_many_files_of_many_records_give_a_line_each():
    done = run("replay", "--json", *FILES)
    assert [*map(json.loads, done.stdout.splitlines())] == [case["expect"] for case in CASES.values()]
    assert done.returncode == 1  # some hold refused moves


def test_every_case_can_be_told_in_words():
    assert run("replay", *FILES).stdout.count("no commitment to check") == len(CASES)


def test_a_move_of_the_clock_is_not_credited_to_the_player(replay):
    moves = [{**RECORD["moves"][0], "by": "clock"}]
    assert "The clock moves for Amra: " in replay(json.dumps({**RECORD, "moves": moves})).stdout


def test_a_round_is_told_in_words_and_its_seed_is_checked(replay):
    done = replay(PLAIN)
    assert 'Amra plays wild and names blue. Amra calls "UNO!"' in done.stdout
    assert "wins the round, and scores 1." in done.stdout
    assert (done.returncode, "seed matches" in done.stdout, "\x1b" in done.stdout) == (0, True, False)


def test_a_seed_that_does_not_match_is_said_so(replay):
    done = replay(json.dumps({**RECORD, "seed": "f" * 32}))
    assert (done.returncode, "does NOT match" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("cp1252"),
        INDENTED.replace("\n", "\r\n").encode(),
        f"\n\n{INDENTED}\n\n\n".encode(),
        PLAIN.replace('"blue-5"', '" Blue-5"').encode(),
    ],
    ids=["bom", "utf-16", "code page", "crlf", "blank lines", "case"],
)
def test_a_record_reads_the_same_however_it_was_saved(replay, saved):
    done = replay(saved)
    assert (done.returncode, done.stdout) == (0, replay(PLAIN).stdout)


def test_a_name_in_utf_8_is_never_taken_for_a_code_page(replay):
    assert "Søren€" in replay(PLAIN.replace("Amra", "Søren€").replace("Päivi", "Bo")).stdout


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        ("", "line 1", "no record"),
        (f"{PLAIN}\n\n{PLAIN[:40]}", "line 3", "not valid JSON"),
        (f"{PLAIN}\n{json.dumps({**RECORD, 'rules': {'stacking': 'sometimes'}})}", "line 2", "stacking"),
        (json.dumps({**RECORD, "format": 3}), "line 1", "newer"),
        (json.dumps({**RECORD, "format": 2, "rules": {"moonshot": 1}}), "line 1", "moonshot"),
        (PLAIN.replace("2100", "5"), "line 1", "never fall"),
        ("[" * 100_000, "line 1", "nested"),
    ],
    ids=lambda value: value[:12],
)
def test_a_broken_record_gets_its_file_line_and_cause(replay, content, place, cause):
    done = replay(content, "--json")
    assert (done.returncode, f"round.json, {place}:" in done.stderr, cause in done.stderr) == (2, True, True)


def test_a_missing_file_is_named():
    done = run("replay", "nowhere.json")
    assert (done.returncode, "nowhere.json: No such file" in done.stderr) == (2, True)
