import secrets
import sqlite3
from contextlib import closing

from msgspec.structs import replace

from app.room import documents
from app.room.state import next_version
from bench.rigging import rewrite
from tests.positions import table


def _with_position(room, hands, **position):
    return replace(
        room, game=replace(table(hands, rules=room.rules, **position), seed=room.game.seed, at=room.game.at)
    )


def rig(redis, code, hands, **position):
    """Puts a position on the table of a running round."""
    rewrite(redis, code, lambda room: _with_position(room, hands, **position))


def rig_sqlite(folder, code, hands, **position):
    """The same. The server notices at the room's next change."""
    with closing(sqlite3.connect(folder / "rooms.sqlite3")) as database, database:
        database.execute("BEGIN IMMEDIATE")
        [(document,)] = database.execute("SELECT document FROM rooms WHERE code = ?", (code,))
        room = _with_position(next_version(documents.decode(document)), hands, **position)
        new = (secrets.token_hex(8).encode(), documents.encode(room), code)
        database.execute("UPDATE rooms SET stamp = ?, document = ? WHERE code = ?", new)
