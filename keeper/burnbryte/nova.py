"""Nova points: earned by rolling a die of every size."""

from keeper.burnbryte.character import DIE_SIZES, MOST_POINTS, Nova, NovaAbility
from keeper.core.errors import KeeperError
from keeper.core.words import counted


def ticked(nova: Nova, die: int) -> Nova:
    """Return Nova with that die size ticked.

    The fifth tick clears them all, and gives a point unless that would pass the maximum.
    """
    ticks = {*nova.ticks, die}
    if len(ticks) < len(DIE_SIZES):
        return nova.but(ticks=ticks)
    most = MOST_POINTS if nova.maximum is None else nova.maximum
    points = nova.points + 1 if nova.points < most else nova.points
    return nova.but(ticks=(), points=points)


def toggled(nova: Nova, die: int) -> Nova:
    """Return Nova with that die size's tick cleared if it had one, and otherwise ticked.

    As with `ticked`, a fifth tick clears them all and earns a point.
    """
    return nova.but(ticks=set(nova.ticks) - {die}) if die in nova.ticks else ticked(nova, die)


def news(before: Nova, after: Nova) -> str:
    """Return a sentence about what a roll did for Nova, or "" if it did nothing."""
    if after.points > before.points:
        return "Every die size is ticked: a Nova point!"
    if before.ticks and not after.ticks:
        return "Every die size is ticked, but Nova points are at their maximum."
    return "".join(
        f"The d{die} is ticked for Nova." for die in after.ticks if die not in before.ticks
    )


def why_not_use(nova: Nova, ability: NovaAbility) -> str:
    """Return why a Nova ability can't be afforded, or "" if it can."""
    return f"It needs {counted(ability.cost, 'Nova point')}" if nova.points < ability.cost else ""


def used(nova: Nova, ability: NovaAbility) -> Nova:
    """Return Nova with an ability's cost paid, or raise KeeperError if there are too few points."""
    if why_not := why_not_use(nova, ability):
        raise KeeperError(why_not)
    return nova.but(points=nova.points - ability.cost)
