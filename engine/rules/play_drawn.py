"""A drawn card that fits must be played."""

from engine.rules.rule import SWITCH, Rule

RULE = Rule("play_drawn", SWITCH, False, "turn", lambda rules: {"must_play_drawn": True}, example=("red-3",))
