"""A stat block's attacks and actions that have only so many uses in a scene."""

from keeper.brightline.model.villain import MOMENT_NAMES, Deed, Villain
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.offers import Obstacle
from keeper.brightline.play.progress import Progress
from keeper.core.words import id_of


def deed_of_attack(fighter: Fighter, at: int) -> Deed | None:
    """Return the stat block's own record of the attack at that place, or None for a hero."""
    block = fighter.character
    return block.attacks[at] if isinstance(block, Villain) else None


def source_of(deed: Deed) -> str:
    """Return the id under which an attack's or action's uses and helpers are recorded."""
    return id_of(deed.name) or "unnamed"


def is_used_up(fighter: Fighter, deed: Deed) -> bool:
    """Return whether an attack or action is limited, and has no use left in this scene."""
    return 0 < deed.uses <= fighter.status.times_used(source_of(deed))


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
