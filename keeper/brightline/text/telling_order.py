"""The order in which the fighters' changes are told, so that an action's result comes first."""

from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene
from keeper.core.comparison import paired


def _has_only_given(was: Fighter | None, now: Fighter | None) -> bool:
    """Return whether a fighter has spent a limited use, and their own harm is as it was."""
    if not (was and now) or len(now.status.used) <= len(was.status.used):
        return False
    return was.status.dinged == now.status.dinged and set(was.conditions) == set(now.conditions)


def in_telling_order(before: Scene, after: Scene) -> list[tuple[Fighter | None, Fighter | None]]:
    """Return each fighter as they were and are. One who only gave help follows those who got it."""
    pairs = paired(before.fighters, after.fighters, lambda each: each.key)
    return sorted(pairs, key=lambda pair: _has_only_given(*pair))
