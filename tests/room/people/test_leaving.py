"""What a room remembers of those who leave, and what it forgets."""

import pytest

from app.room.people import leaving
from app.room.people.tokens import key_of
from app.room.stored import documents
from engine import Refused
from tests.room.rooms import Evening


def all_stored(evening):
    lines = [line for page in evening.log.values() for line in page]
    room = documents.document_of(evening.room), documents.progress_of(evening.room)
    return b"".join((*room, *lines, *filter(None, evening.notes.values()))).decode()


def forget(evening, name):
    return evening.show_token(name).change(leaving.forget_by_key, key_of(name))


def visit(evening, name, plays=False):
    evening.join(name).connect(name)
    return (evening.win(name) if plays else evening).do(name, "leave")


def test_a_player_may_be_named_as_a_forgotten_one_is_shown():
    evening = Evening("Amra", "…").win("…").do("…", "chat", text="my secret").do("…", "leave")
    assert [person["name"] for person in evening.history()["people"]] == ["Amra", "…"]
    assert "forgotten" not in evening.shown.players[1]
    forget(evening, "…")
    assert [person["name"] for person in evening.history()["people"]] == ["Amra"]
    assert (evening.shown.players[1]["forgotten"], "my secret" in all_stored(evening)) == (True, False)


def test_no_name_is_in_a_log_or_in_what_a_move_stores():
    evening = Evening("Amra", "Eero").win("Eero").deal().do("Eero", "pause")
    assert not any(
        name in b"".join((*evening.log[1], documents.progress_of(evening.room)))
        for name in (b"Amra", b"Eero")
    )


def test_joining_and_leaving_adds_no_note_and_leaves_no_name():
    evening = Evening("Amra")
    sizes = [len(all_stored(visit(evening, f"Visitor {number}"))) for number in range(100, 300)]
    assert (evening.notes, "Visitor" in all_stored(evening), sizes[-1] - sizes[130] < 40) == ({}, False, True)
    forget(evening, "Visitor 100")


def test_a_token_that_never_had_a_seat_is_refused():
    with pytest.raises(Refused, match="no seat"):
        forget(visit(Evening("Amra"), "Eero"), "Zoe")


def test_a_visitor_s_name_stays_for_as_long_as_their_chat_does():
    evening = Evening("Amra").join("Eero").do("Eero", "chat", text="my secret").do("Eero", "leave")
    for number in range(30):
        visit(evening, f"Visitor {number}")
    assert "Eero" in all_stored(evening)
    assert not {"Eero", "my secret"} & {*all_stored(forget(evening.fork(), "Eero")).split('"')}
    for _ in range(50):
        evening.do("Amra", "chat", text="hello")
    assert "Eero" not in all_stored(visit(evening, "Zoe"))


def test_a_player_whom_the_room_no_longer_lists_can_still_be_forgotten():
    evening = visit(Evening("Amra"), "Eero", plays=True)
    for number in range(30):
        visit(evening, f"Player {number}", plays=True)
    assert ("Eero" in all_stored(evening), any(one.name == "Eero" for one in evening.room.everyone)) == (
        True,
        False,
    )
    assert "Eero" not in all_stored(forget(evening, "Eero"))
