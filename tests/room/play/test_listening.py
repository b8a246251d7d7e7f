"""Bots and stand-ins wait for a screen reader, but never for long, and nothing else does."""

import pytest

from app.party import heats
from app.room.play import autoplay, listening
from tests.party.evening import PartyEvening
from tests.room.rooms import Evening

MANY = "red-4 red-5 red-6 red-7"


def before_a_bot(pace="normal", hands=(MANY,) * 4, turn=2, **rules):
    evening = Evening("Amra", "Eero", **rules).do("Amra", "set_room", pace=pace)
    for _ in range(2):
        evening.do("Amra", "add_bot", level="hard")
    evening.deal([*hands], turn=turn)
    return evening


@pytest.fixture(autouse=True)
def bots_that_notice_all(monkeypatch):
    """They need no history, which a rigged round lacks."""
    monkeypatch.setitem(autoplay.MANNERS, "hard", autoplay.Manner(0, 1, (2000, 2000)))


def test_a_bot_waits_for_the_slowest_listener():
    evening = before_a_bot().do("Amra", "listen", ms=6000).do("Eero", "listen", ms=4000)
    assert (evening.wait(5.9).moves, evening.wait(0.2).moves) == (0, 1)


def test_no_client_holds_a_move_up_for_more_than_ten_seconds():
    evening = before_a_bot()
    for _ in range(10):
        assert evening.do("Eero", "listen", ms=2**52).moves == 0
        evening.wait(1)
    assert evening.moves == 1


def test_a_fast_bot_leaves_time_for_the_next_request():
    assert before_a_bot("fast").wait(1.5).moves == 2
    evening = before_a_bot("fast").do("Amra", "listen", ms=3000)
    assert evening.wait(3.8).moves == 1


def test_people_and_their_clocks_do_not_wait():
    evening = before_a_bot(turn=0, turn_seconds=15)
    deadline = evening.deadline
    assert evening.do("Amra", "listen", ms=9000).deadline == deadline
    assert evening.play("Amra", "red-4").play("Eero", "red-5").moves == 2


def test_only_someone_who_plays_in_the_round_is_waited_for():
    evening = before_a_bot().join("Zoe").connect("Zoe").do("Eero", "step_away")
    for name in ("Zoe", "Eero"):
        assert "listen" not in evening.do(name, "listen", ms=9000).may(name)
    assert (evening.wait(3).moves > 0, evening["Eero"].stand_in) == (True, True)


@pytest.mark.parametrize(("seconds", "caught_after"), [(4, 3.5), (2, 1.8)])
def test_a_bot_catches_later_but_within_the_window(seconds, caught_after):
    evening = before_a_bot(hands=["red-1 red-2", MANY, MANY, MANY], turn=0, catch_seconds=seconds)
    evening.play("Amra", "red-1").do("Amra", "listen", ms=9000)
    assert not evening.wait(caught_after - 0.05).told("caught")
    assert evening.wait(0.1).told("caught")


def test_a_person_catches_in_the_same_window_as_ever():
    evening = before_a_bot(hands=["red-1 red-2", MANY, MANY, MANY], turn=0)
    evening.play("Amra", "red-1").do("Amra", "listen", ms=9000)
    assert evening.refusal("Eero", "catch", target=0) is None


def test_a_bot_jumps_in_only_once_the_card_has_been_told():
    evening = before_a_bot(hands=["red-1 blue-1 blue-2", MANY, MANY, "red-1 blue-3"], turn=0, jump_in=True)
    evening.play("Amra", "red-1").do("Eero", "listen", ms=3000)
    assert (bool(evening.wait(3.9).told("jumped")), bool(evening.wait(0.2).told("jumped"))) == (False, True)


def test_at_a_party_a_stand_in_waits_too():
    party = PartyEvening(4, table_size=4).do(heats.start)
    [table] = party.tables
    table.come(*(member.id for member in table.room.members))
    slow = table.room.on_turn.id
    listener = next(one for one in table.room.seats if one != slow)
    table.do(slow, "step_away").do(listener, "listen", ms=5000)
    heard_at = listening.heard_at(table.room.playing)
    assert autoplay.moves_at(table.room, table.room.playing) == heard_at > table.now
