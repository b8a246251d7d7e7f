"""What the server knows of seats that share a device."""

from app.room.people import transfers
from app.room.people.tokens import key_of
from app.room.views.room import room_view
from tests.room.rooms import Evening

TABLET = "t" * 32


def sharing(*names, **rules):
    evening = Evening("Amra", "Bo", "Cleo", **rules)
    for name in names:
        evening.do(name, "share_device", device=TABLET)
    return evening


def shares(evening):
    return [player["shares"] for player in room_view(evening.room)["players"]]


def test_the_table_sees_who_shares_but_not_what_would_let_another_claim_to():
    evening = sharing("Amra", "Bo")
    assert shares(evening) == [["p2"], ["p1"], []]
    assert TABLET not in repr(evening.room)
    assert evening.member("Amra").person.device not in repr(room_view(evening.room))


def test_a_turn_has_time_for_the_passing_only_while_another_there_is_dealt_in():
    def seconds(evening):
        return (evening.deal().deadline - evening.now) // 1000

    assert seconds(sharing("Amra", "Bo", "Cleo", turn_seconds=30)) == 40
    assert seconds(sharing("Amra", turn_seconds=30)) == 30
    assert seconds(sharing("Amra", "Bo", turn_seconds=30).do("Bo", "sit_out", sitting_out=True)) == 30


def test_whoever_leaves_or_moves_shares_no_longer():
    evening = sharing("Amra", "Bo", "Cleo").deal().do("Cleo", "leave")
    assert shares(evening) == [["p2"], ["p1"], []]
    evening.change(transfers.offer_seat, evening.member("Bo"), evening.member("Bo"), "link")
    evening.change(transfers.claim_seat, "link", key_of("phone"))
    assert shares(evening) == [[], [], []]
