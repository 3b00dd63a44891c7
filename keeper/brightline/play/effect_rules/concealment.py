"""Concealment: who is out of sight. `sight.py` applies it, and `action_rules/find.py` searches."""

from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter

RULES = EffectRules("conceal")

# The rank from which it hides its owner from sight.
HIDES_FROM_SIGHT = 2


def hiding_from(seeker: Fighter, target: Fighter) -> ActivePlayEffect | None:
    """Return the target's best Concealment, or None if the seeker sees or has found them."""
    hiding = [each for each in target.effects_that(RULES.does) if each.size >= HIDES_FROM_SIGHT]
    if not hiding or seeker.key == target.key:
        return None
    if any(each.by == target.key for each in seeker.status.given("found")):
        return None
    return max(hiding, key=lambda each: each.size)
