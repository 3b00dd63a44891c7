"""Iron Will: one free reroll a scene. `rolling.offer_reroll` offers it."""

from keeper.brightline.play.checks import Reroll
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import Fighter

RULES = EffectRules("reroll", renews="scene")


def rerolls(fighter: Fighter, trait: str | None) -> list[Reroll]:
    """Return the rerolls that a fighter's Edges give for that trait. None is an attack roll."""
    return [
        Reroll(each.source.ref, each.source.name)
        for each in fighter.effects_that(RULES.does)
        if each.effect.defence in (trait, None)
    ]
