"""The table of every kind of action."""

from keeper.brightline.play.action_rules import (
    attack,
    be_healed,
    be_nullified,
    break_free,
    check,
    delay,
    dismiss,
    end_scene,
    end_turn,
    give_turn,
    grab,
    hazard,
    initiative,
    leave,
    lend,
    let_go,
    lose_gadget,
    next_turn,
    nullify,
    other_action,
    power_check,
    rest,
    restore_power,
    set_status,
    shake_off,
    spread,
    start_turn,
    switch_off,
    switch_on,
    take_back,
    take_hit,
    twist,
    use_effect,
    use_power,
)
from keeper.brightline.play.action_rules.base import ActionRules
from keeper.brightline.play.actions import BaseAction
from keeper.brightline.play.effect_rules.table import EFFECTS

# Offers are listed in this order. Kinds on one line go together, power by power or mark by mark.
OFFER_ORDER: tuple[tuple[ActionRules, ...], ...] = (
    (attack.RULES,),
    (other_action.RULES,),
    (use_effect.RULES,),
    (lend.RULES, power_check.RULES, nullify.RULES, use_power.RULES),
    (restore_power.RULES,),
    (switch_off.RULES, switch_on.RULES, lose_gadget.RULES, be_nullified.RULES),
    (grab.RULES,),
    (break_free.RULES,),
    (let_go.RULES,),
    (be_healed.RULES,),
    (shake_off.RULES,),
    (twist.RULES,),
    (take_hit.RULES,),
    (take_back.RULES, spread.RULES),
    (dismiss.RULES,),
    (start_turn.RULES,),
    (end_turn.RULES,),
    (end_scene.RULES,),
    (delay.RULES,),
    (give_turn.RULES,),
    (check.RULES,),
    (hazard.RULES,),
    (initiative.RULES,),
    (leave.RULES,),
    (next_turn.RULES,),
    (rest.RULES,),
    (set_status.RULES,),
)

ACTIONS: dict[type[BaseAction], ActionRules] = {
    **{rules.action_type: rules for kinds in OFFER_ORDER for rules in kinds},
    # An effect with choices of its own, such as Healing, has its own type of action.
    **{each.usable.action_type: use_effect.RULES for each in EFFECTS.values() if each.usable},
}
