"""What is left of a hero's once-a-scene and once-a-session powers and Edges."""

from typing import NamedTuple

from keeper.brightline.model.status import Period
from keeper.brightline.play.effect_rules.table import EFFECTS
from keeper.brightline.play.fighter import Fighter


class UsesLeft(NamedTuple):
    left: int
    # They come back when this ends.
    per: Period


def uses_left(fighter: Fighter) -> dict[int, UsesLeft]:
    """Return what is left of each effect that has only so many uses, by its place as a source."""
    found = {}
    for active in fighter.every_effect:
        rules = EFFECTS[active.effect.does]
        if rules.renews:
            left = rules.uses(active) - fighter.status.times_used(active.source.ref)
            found[active.at] = UsesLeft(max(0, left), rules.renews)
    return found
