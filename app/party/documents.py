"""A party as the bytes that the store keeps.

A new field with a default needs no new format: a node that does not know it answers `newer_format`. For any
other change, raise `PARTY_FORMAT`, migrate in `decode`, and add fixtures beside tests/fixtures/party-1.
"""

import msgspec

from app.party.state import Party
from app.room.stored.cards import rules_from
from app.room.stored.formats import Unknown, envelope_of, reading
from engine import Refused

PARTY_FORMAT = 1

encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Party).decode


def no_such_party() -> Refused:
    """Rooms and parties share their codes, and so the word for a wrong one."""
    return Refused(
        "no_such_room", "There is no party with this code. One is kept for 7 days after its last use."
    )


def decode(document: bytes) -> Party:
    with reading("party"):
        envelope = envelope_of(document)
        if envelope.kind != "party":
            raise no_such_party()
        if envelope.format > PARTY_FORMAT:
            raise Unknown(f"format {envelope.format}")
        party = _decode(document)
        rules_from(party.rules)
    return party
