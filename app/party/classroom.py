"""The names that a classroom's guests get in place of their own."""

from itertools import count, islice

from app.party.classroom_names import NAMES
from app.party.state import Party, drawn
from app.room.text import clean_name


def _unused_name(party: Party) -> str:
    taken = {one.name for one in (*party.guests, *party.removed)} | {one.name for one in party.door.knocks}
    names = sorted(NAMES[party.classroom].split(), key=lambda name: drawn(party, "name", name))
    numbered = (f"{name} {turn}" if turn > 1 else name for turn in count(1) for name in names)
    # Past those that guests have had, so that the name of one who was renamed is not given again.
    return next(name for name in islice(numbered, party.joins, None) if name not in taken)


def name_for(party: Party, typed: str) -> str:
    """In a classroom, nothing that a guest types is ever stored or shown."""
    return _unused_name(party) if party.classroom else clean_name(typed)
