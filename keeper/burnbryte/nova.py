"""Nova points: earned by rolling a die of every size."""

from keeper.burnbryte.character import DIE_SIZES, MOST_POINTS, Nova, NovaAbility
from keeper.core.errors import KeeperError
from keeper.core.words import counted


def ticked(nova: Nova, die: int) -> Nova:
    """The fifth tick gives a point, unless that would pass the maximum, and clears them all."""
    ticks = {*nova.ticks, die}
    if len(ticks) < len(DIE_SIZES):
        return nova.but(ticks=ticks)
    most = MOST_POINTS if nova.maximum is None else nova.maximum
    return nova.but(ticks=(), points=nova.points + (nova.points < most))


def toggled(nova: Nova, die: int) -> Nova:
    return nova.but(ticks=set(nova.ticks) - {die}) if die in nova.ticks else ticked(nova, die)


def news(before: Nova, after: Nova) -> str:
    """What a roll did for Nova."""
    if after.points > before.points:
        return "Every die size is ticked: a Nova point!"
    if before.ticks and not after.ticks:
        return "Every die size is ticked, but Nova points are at their maximum."
    return "".join(
        f"The d{die} is ticked for Nova." for die in after.ticks if die not in before.ticks
    )


def why_not_use(nova: Nova, ability: NovaAbility) -> str:
    return f"It needs {counted(ability.cost, 'Nova point')}" if nova.points < ability.cost else ""


def used(nova: Nova, ability: NovaAbility) -> Nova:
    if why_not := why_not_use(nova, ability):
        raise KeeperError(why_not)
    return nova.but(points=nova.points - ability.cost)
