"""The chat. Its last lines are notes beside the room, and the room knows whose they are."""

from collections.abc import Iterable

import msgspec

from app.room.draft import Draft, RoomEvent
from app.room.model.members import NO_NAME, Member
from app.room.model.room import Chat, Room
from app.room.stored.notes import CHAT_LINES, chat_note
from app.room.text import clean_chat


def say(draft: Draft, member: Member, typed: str) -> None:
    count, speakers = draft.room.chat.count + 1, (*draft.room.chat.speakers, member.id)
    line: RoomEvent = {"type": "chat", "player": member.id, "text": clean_chat(typed), "count": count}
    draft.update(chat=Chat(count, speakers[-CHAT_LINES:]))
    draft.note(chat_note(count), line)
    draft.tell({**line, "name": member.shown_name})


def speakers_by_note(chat: Chat) -> dict[str, str]:
    numbered = enumerate(chat.speakers, chat.count - len(chat.speakers) + 1)
    return {chat_note(number): speaker for number, speaker in numbered if speaker}


def delete_lines_of(draft: Draft, member_id: str) -> None:
    chat = draft.room.chat
    for note, speaker in speakers_by_note(chat).items():
        if speaker == member_id:
            draft.note(note, None)
    draft.update(chat=Chat(chat.count, tuple("" if one == member_id else one for one in chat.speakers)))


def lines_in(room: Room, notes: Iterable[bytes | None]) -> list[RoomEvent]:
    """Oldest first, under the names that their speakers have now."""
    names = {member.id: member.shown_name for member in room.everyone}
    lines: list[RoomEvent] = [msgspec.json.decode(note) for note in notes if note]
    for line in lines:
        line["name"] = names.get(line["player"], NO_NAME)
    # A line that was said after the room was read reaches the page as an event.
    return [line for line in lines if line["count"] <= room.chat.count]
