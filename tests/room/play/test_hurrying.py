"""A turn that nobody takes, and a host who deals no round."""

from tests.room.rooms import Evening


def idle_turn():
    return Evening("Amra", "Eero", turn_seconds=0).deal(["blue-2 blue-3", "red-1 red-2"], top="red-9")


def test_after_a_minute_another_player_can_start_a_clock_on_that_one_turn():
    evening = idle_turn().wait(59)
    assert (evening.refusal("Eero", "hurry"), evening.refusal("Amra", "hurry")) == ("too_early", "own_seat")
    deadline = evening.wait(1).do("Eero", "hurry").deadline
    assert deadline == evening.now + 30_000 == evening.wait(5).do("Eero", "hurry").deadline
    assert (evening.wait(25).room.game.turn, evening.deadline) == (1, None)


def test_nothing_that_the_slow_player_says_puts_the_minute_off():
    evening = idle_turn().wait(50).do("Amra", "hold", held=False).do("Amra", "chat", text="wait")
    assert evening.disconnect("Amra").connect("Amra").wait(10).refusal("Eero", "hurry") is None


def test_a_latecomer_may_hurry_only_if_nobody_in_the_round_can():
    evening = idle_turn().join("Zoe").connect("Zoe").wait(60)
    assert ("hurry" in evening.may("Zoe"), evening.refusal("Zoe", "hurry")) == (False, "not_dealt_in")
    assert "hurry" in evening.disconnect("Eero").may("Zoe")
    assert evening.refusal("Zoe", "hurry") is None


def hurried_host():
    evening = Evening("Amra", "Eero", "Zoe").wait(59)
    assert (evening.refusal("Zoe", "hurry"), "hurry" in evening.may("Amra")) == ("too_early", False)
    assert evening.shown.next["hurry_at"] == evening.now + 1000
    return evening.wait(1).do("Zoe", "hurry").do("Eero", "hurry")


def test_an_idle_host_lends_the_role_to_who_asked_and_gets_it_back_with_any_command():
    evening = hurried_host()
    assert (evening.shown.host_passes_at, len(evening.told("hurried"))) == (evening.now + 30_000, 1)
    assert (evening.wait(29).shown.host, evening.wait(1).shown.host) == ("p1", "p3")
    assert evening.do("Zoe", "start").do("Amra", "back").shown.host == "p1"


def test_a_host_who_answers_keeps_the_role_and_has_another_minute():
    evening = hurried_host().wait(29).do("Amra", "back")
    assert (evening.wait(59).shown.host, evening.refusal("Zoe", "hurry")) == ("p1", "too_early")


def test_a_hurry_ends_when_who_asked_has_gone():
    assert hurried_host().disconnect("Zoe").wait(600).shown.host == "p1"


def test_a_stranger_cannot_take_the_room_from_an_idle_host():
    evening = hurried_host().wait(30)
    refusals = {
        evening.refusal("Zoe", "kick", player="p1"),
        evening.refusal("Zoe", "delete_room"),
        evening.refusal("Zoe", "lock", locked=True),
    }
    assert refusals == {"only_standing_in"}
    assert not {"delete_room", "lock"} & {*evening.may("Zoe")}
