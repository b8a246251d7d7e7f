import sqlite3
from contextlib import closing

from msgspec.structs import replace

from app.store.contract import Write
from app.store.sqlite.tables import Tables
from bench.rigging import edited, rewrite, with_phase
from tests.engine.positions import table


def _with_position(room, hands, **position):
    game = replace(table(hands, rules=room.rules, **position), seed=room.game.seed, at=room.game.at)
    return with_phase(room, game=game)


def rig(redis, code, hands, **position):
    """Puts a position on the table of a running round."""
    rewrite(redis, code, lambda room: _with_position(room, hands, **position))


def rig_sqlite(folder, code, hands, **position):
    """The same. The server notices at the room's next change."""
    with closing(sqlite3.connect(folder / "rooms.sqlite3")) as database, database:
        database.execute("BEGIN IMMEDIATE")
        tables = Tables(database, room_seconds=3600)
        old = tables.load(code)
        tables.swap(Write(code, old.stamp, edited(old, lambda room: _with_position(room, hands, **position))))
