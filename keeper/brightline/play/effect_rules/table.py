"""The table of every kind of play effect."""

from keeper.brightline.model.effects import PlayEffectKind
from keeper.brightline.play.effect_rules import (
    aid,
    all_out,
    benefactor,
    born_leader,
    camera_ready,
    concealment,
    dampen,
    danger_sense,
    equipment,
    grab_hold,
    healing,
    heavy_hitter,
    immunity,
    interpose,
    inventor,
    iron_will,
    opposed_check,
    regenerate,
    second_wind,
    strike_first,
    summon,
    sure_aim,
    takedown,
    variable,
)
from keeper.brightline.play.effect_rules.base import EffectRules

EFFECTS: dict[PlayEffectKind, EffectRules] = {
    rules.does: rules
    for rules in (
        aid.RULES,
        all_out.RULES,
        benefactor.RULES,
        born_leader.RULES,
        camera_ready.RULES,
        concealment.RULES,
        dampen.RULES,
        danger_sense.RULES,
        equipment.RULES,
        grab_hold.RULES,
        healing.RULES,
        heavy_hitter.RULES,
        immunity.RULES,
        interpose.RULES,
        inventor.RULES,
        iron_will.RULES,
        opposed_check.RULES,
        regenerate.RULES,
        second_wind.RULES,
        strike_first.RULES,
        summon.RULES,
        sure_aim.RULES,
        takedown.RULES,
        variable.RULES,
    )
}
