"""Holding lent and invented powers to the caps. They keep their saved rank, and count for less."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from keeper.brightline.build.caps import caps_of
from keeper.brightline.build.numbers import sources_of
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.hero import Hero
from keeper.core.record import with_item


def _as_if_bought(power: BuiltPower, rank: int) -> BuiltPower:
    """Return a power at that rank as part of the build, so that the caps count it."""
    return replace(power, power=power.power.but(paid_by=None, rank=rank, faded=0))


def _excess(hero: Hero, powers: Sequence[BuiltPower]) -> int:
    """Return how far a hero with those powers is over the caps, in all."""
    return caps_of(hero, powers, sources_of(hero, powers)).excess


def _highest_rank(hero: Hero, powers: tuple[BuiltPower, ...], index: int) -> int:
    """Return the most of a scene power's ranks that take no sum past its cap, or further past."""

    def excess_at(rank: int) -> int:
        """Return how far over the caps the hero would be, with the power at that rank."""
        return _excess(hero, with_item(powers, index, _as_if_bought(powers[index], rank)))

    ranks = range(1, powers[index].power.rank + 1)
    return bisect_right(ranks, _excess(hero, powers), key=excess_at)


def cut_to_caps(hero: Hero, powers: Sequence[BuiltPower]) -> tuple[BuiltPower, ...]:
    """Return a hero's powers, with each one that is had for the scene cut to fit the caps.

    Earlier ones have first call on the room that the build leaves.
    """
    result = list(powers)
    counted = tuple(powers)
    for index, power in enumerate(powers):
        if power.power.paid_by == "scene" and (power.rule.bonuses or power.rule.attack):
            rank = _highest_rank(hero, counted, index)
            result[index] = replace(power, cut=power.power.rank - rank)
            if rank:
                counted = with_item(counted, index, _as_if_bought(power, rank))
    return tuple(result)
