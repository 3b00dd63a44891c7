"""Second Wind: clear some Dinged, once a scene."""

from keeper.brightline.play.actions import UseEffect
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.offers import Obstacle, cannot_act, impossible
from keeper.brightline.play.progress import Progress


def _why_unavailable(user: Fighter, active: ActivePlayEffect) -> Obstacle | None:
    """Return an obstacle if it is used, there is no Dinged, or its user can't act."""
    if user.status.times_used(active.source.ref):
        return Obstacle("Used for this scene")
    if not user.status.dinged:
        return impossible("No Dinged to clear")
    return cannot_act(user)


def _clear_dinged(play: Progress, use: EffectUse, action: UseEffect) -> None:
    """Clear as much of the actor's Dinged as the effect's size, and use it up for the scene."""
    active = use.active
    play.change_status(
        action.actor, lambda status: status.less_dinged(active.size).using(active.source.ref)
    )


RULES = EffectRules(
    "clear-dinged", Usable(_clear_dinged, cost="free", unavailable=_why_unavailable), renews="scene"
)
