import json

import pytest

from app.cli.arena import wilson_interval
from tests.cli.command import run


def test_json_gives_the_wins_in_the_order_given_and_a_seed_repeats_them():
    arguments = (
        "arena",
        "--bots",
        "Easy, hard,easy",
        "--rounds",
        110,
        "--seed",
        3,
        "--rules",
        '{"deck": "flip", "hand_size": 3}',
        "--json",
    )
    result = json.loads(run(*arguments).stdout)
    assert [bot["name"] for bot in result["bots"]] == ["easy", "hard", "easy"]
    assert sum(bot["wins"] for bot in result["bots"]) == result["rounds"] == 110
    assert json.loads(run(*arguments).stdout) == result


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_users_own_bot_loads_from_the_current_folder(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def first(turn):\n    return turn.view['legal'][0]\ndef cheat(turn):\n    return {}\n"
    )
    assert "95% interval" in run("arena", "--bots", "mine:first,easy", "--rounds", 20, cwd=tmp_path).stdout
    assert "not one of view['legal']" in run("arena", "--bots", "mine:cheat,easy", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--bots", "hard", "2 to 10"),
        ("--bots", "hard,clever", "no bot 'clever'"),
        ("--bots", "hard,absent:play", "cannot load"),
        ("--rounds", 0, "--rounds"),
        ("--rules", "flip", "must be JSON"),
        ("--rules", '{"deck": "tarot"}', "classic or flip"),
    ],
)
def test_a_bad_option_names_the_cause(option, value, cause):
    done = run("arena", option, value)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_alternate_bots_are_partners_and_each_gets_the_teams_wins():
    done = run("arena", "--bots", "hard,easy,hard,easy", "--rounds", 60, "--rules", '{"teams": 2}', "--json")
    hard, easy, *partners = (bot["wins"] for bot in json.loads(done.stdout)["bots"])
    assert (partners, hard + easy, hard > easy) == ([hard, easy], 60, True)
    assert "equal teams" in run("arena", "--rules", '{"teams": 2}').stderr
