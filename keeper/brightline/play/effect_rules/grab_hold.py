"""Grab Hold: holding someone doesn't leave the holder Vulnerable. `action_rules/grab.py` asks."""

from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import Fighter

RULES = EffectRules("hold")


def has_grab_hold(fighter: Fighter) -> bool:
    return bool(fighter.effects_that(RULES.does))
