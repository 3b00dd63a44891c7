"""Variable: a pool that pays for one loadout at a time. `using_powers.power_obstacle` asks here.

What the pool can afford is a rule of building, in `build/budget.py`.
"""

from keeper.brightline.build.numbers import Source, has_effect
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle, impossible
from keeper.brightline.play.progress import Progress

RULES = EffectRules("pool")


def with_loadout_fixed(fighter: Fighter) -> Fighter:
    """Return a fighter who is held to the loadout that is on, or else to the one they last had."""
    pooled = [each for each in fighter.powers if each.power.paid_by == "pool"]
    if not pooled:
        return fighter
    forms_off = fighter.status.forms_off
    switched_on = (each.power.form_key for each in pooled if each.is_switched_on(forms_off))
    loadout = next(switched_on, fighter.status.fixed_loadout or "")
    if loadout == fighter.status.fixed_loadout:
        return fighter
    return fighter.with_status(fighter.status.but(fixed_loadout=loadout))


def fix_loadouts(play: Progress) -> None:
    """Record the loadout of everyone who is in a fight, including one that the GM has allowed."""
    for fighter in play.scene.fighters:
        if fighter.sheet and (play.scene.round or fighter.status.fixed_loadout is not None):
            fixed = with_loadout_fixed(fighter)
            if fixed is not fighter:
                play.scene = play.scene.with_fighter(fixed)


def loadout_obstacle(fighter: Fighter, source: Source) -> Obstacle | None:
    """Return an obstacle if that power is in a loadout that its owner can't use now.

    Every pool may be Nullified or lost, or they may have taken another loadout into the fight.
    """
    if not source.loadout:
        return None
    pools = [each for each in fighter.sources if has_effect(each, RULES.does) and not each.loadout]
    if all(fighter.status.why_blocked(each.key) for each in pools):
        return impossible("There is no pool to pay for it.")
    if fighter.status.fixed_loadout not in (None, source.loadout):
        return Obstacle("Changing loadout takes a minute, and Initiative has been rolled.")
    return None
