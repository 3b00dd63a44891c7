"""Benefactor: a number of favours in each session, which even someone Down can call in."""

from keeper.brightline.play.actions import UseEffect
from keeper.brightline.play.effect_rules.base import EffectRules, EffectUse, Usable
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter
from keeper.brightline.play.offers import Obstacle
from keeper.brightline.play.progress import Progress


def _favours_left(user: Fighter, active: ActivePlayEffect) -> int:
    return max(0, active.size - user.status.times_used(active.source.ref))


def _label_with_count(user: Fighter, active: ActivePlayEffect) -> str:
    """Return a label such as "Benefactor (2 left)"."""
    return f"{active.source.name} ({_favours_left(user, active)} left)"


def _why_unavailable(user: Fighter, active: ActivePlayEffect) -> Obstacle | None:
    """Return an obstacle if no favour is left."""
    return None if _favours_left(user, active) else Obstacle("None is left this session")


def _spend_favour(play: Progress, use: EffectUse, action: UseEffect) -> None:
    """Count one of this session's favours as used."""
    ref = use.active.source.ref
    play.change_status(action.actor, lambda status: status.using(ref, per="session"))


RULES = EffectRules(
    "favour",
    Usable(_spend_favour, cost="free", label=_label_with_count, unavailable=_why_unavailable),
    renews="session",
    uses=lambda active: active.size,
)
