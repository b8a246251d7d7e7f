import json

from msgspec.structs import replace

from app.room.views.scene import Scene
from bench.rigging import with_phase
from engine import view
from tests.engine.random_games import random_game
from tests.room.rooms import Evening


def test_a_scene_that_follows_others_shows_what_the_engine_does_under_any_rules():
    room = Evening(*"ABCDEFGHIJ", seats=10).do("A", "start").room
    scene, reused = Scene(room, b"[]", 0), 0
    for seed in range(200):
        for game, _ in random_game(seed, 25):
            deal = replace(room.phase.deal, seats=room.seats[: len(game.hands)])
            scene.follow(with_phase(room, game=game, deal=deal), b"[]", game.at)
            reused += scene._busy is not None
            for seat, player in enumerate(deal.seats):
                seen = json.loads(scene.frame(scene.sights.get(player) or scene.sight_of(player), b"", 0))[
                    "game"
                ]
                assert view(game, seat).items() <= seen.items()
    assert reused > 300
