"""A stat block's attacks and actions that have only so many uses in a scene."""

from keeper.brightline.model.status import Status
from keeper.brightline.model.villain import MOMENT_NAMES, Deed, Villain
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle
from keeper.brightline.play.progress import Progress
from keeper.core.words import counted, id_of


def deed_of_attack(fighter: Fighter, at: int) -> Deed | None:
    """Return the stat block's own record of the attack at that place, or None for a hero."""
    block = fighter.character
    return block.attacks[at] if isinstance(block, Villain) else None


def source_of(deed: Deed) -> str:
    """Return the id under which an attack's or action's uses and helpers are recorded."""
    return id_of(deed.name) or "unnamed"


def uses_left(status: Status, deed: Deed) -> int:
    """Return how many more times a limited attack or action can be used in this scene."""
    return max(0, deed.uses - status.times_used(source_of(deed)))


def is_used_up(fighter: Fighter, deed: Deed) -> bool:
    """Return whether an attack or action is limited, and has no use left in this scene."""
    return deed.uses > 0 and uses_left(fighter.status, deed) == 0


def name_with_uses(fighter: Fighter, name: str, deed: Deed | None) -> str:
    """Return a name, followed by such as "(used)" or "(2 uses left)" if the deed is limited."""
    if deed is None or not deed.uses:
        return name
    if is_used_up(fighter, deed):
        return f"{name} (used)"
    return f"{name} ({counted(uses_left(fighter.status, deed), 'use')} left)"


def deed_obstacle(fighter: Fighter, deed: Deed | None) -> Obstacle | None:
    """Return an obstacle if an attack or action is used up, or waits for a moment of its own."""
    if deed is None:
        return None
    if is_used_up(fighter, deed):
        return Obstacle(f"{deed.name} has no use left in this scene.")
    if deed.when:
        return Obstacle(f"{deed.name} happens by itself {MOMENT_NAMES[deed.when]}.")
    return None


def spend_use(play: Progress, key: int, deed: Deed) -> None:
    """Record one use of a fighter's attack or action, if it is limited and has one left."""
    if deed.uses and not is_used_up(play.get(key), deed):
        play.change_status(key, lambda status: status.using(source_of(deed)))
