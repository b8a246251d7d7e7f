"""The round goes on after a last card, for second place and the rest."""

from engine.rules.rule import SWITCH, Rule

RULE = Rule("play_on", SWITCH, False, "ending", lambda rules: {"plays_on": True})
