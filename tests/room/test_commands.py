"""A command is declared once, and all else follows from that."""

import pytest

from app.room.commands.dispatch import COMMANDS
from app.room.stored import documents
from app.web.socket.schema import frame_schema
from scripts.environment import ROOT
from tests.room.rooms import Evening

OF_ANYONE = {
    "chat",
    "react",
    "ask_relaxed",
    "rename",
    "sit_out",
    "step_away",
    "back",
    "share_device",
    "leave",
}
OF_ANYONE |= {"forget", "pause", "resume", "carry_on", "was_here"}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_is_in_the_schema_and_the_manual(name):
    assert name in frame_schema()["$defs"]["ClientFrame"]["discriminator"]["mapping"]
    assert f"`{name}`" in (ROOT / "docs/protocol.md").read_text()


def test_each_viewer_is_told_what_they_may_do_now():
    evening = Evening("Amra", "Eero")
    assert {*evening.may("Eero")} == {*OF_ANYONE, "ready", "hurry"}
    assert {"start", "rules", "kick", "title", "seat_link"} <= {*evening.may("Amra")}
    assert {*evening.deal().may("Eero")} == {*OF_ANYONE, "vouch"}
    assert {"start", "rules", "end_round"} & {*evening.may("Amra")} == {"end_round"}


def test_a_command_that_was_carried_out_before_changes_nothing():
    evening = Evening("Amra", "Eero").do("Amra", "lock", locked=True)
    before = evening.room
    assert evening.do("Amra", "lock", locked=False, id=1).room is before


def test_a_move_changes_only_the_progress():
    evening = Evening("Amra", "Eero").deal(["red-1 red-2 red-3", "red-4"])
    before = documents.document_of(evening.room)
    assert documents.document_of(evening.play("Amra", "red-1").room) == before
