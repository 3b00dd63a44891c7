"""Variable: a pool that pays for one loadout at a time. `using_powers.power_obstacle` asks here.

What the pool can afford is a rule of building, in `build/budget.py`.
"""

from keeper.brightline.build.numbers import Source, has_effect
from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle, impossible

RULES = EffectRules("pool")


def loadout_obstacle(fighter: Fighter, source: Source) -> Obstacle | None:
    """Return an obstacle if that power is in a loadout, and every pool is Nullified or lost."""
    if not source.loadout:
        return None
    pools = [each for each in fighter.sources if has_effect(each, RULES.does) and not each.loadout]
    if all(fighter.status.why_blocked(each.key) for each in pools):
        return impossible("There is no pool to pay for it.")
    return None
