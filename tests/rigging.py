from msgspec.structs import replace

from bench.rigging import rewrite
from tests.positions import table


def rig(redis, code, hands, **position):
    """Puts a position on the table of a running round."""

    def edit(room):
        game = replace(table(hands, rules=room.rules, **position), seed=room.game.seed, at=room.game.at)
        return replace(room, game=game)

    rewrite(redis, code, edit)
