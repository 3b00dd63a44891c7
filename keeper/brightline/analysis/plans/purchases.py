"""The kinds of thing that a plan can buy. Each adds some of itself to a hero."""

from dataclasses import dataclass

from keeper.brightline.build.building import add_edge, add_power
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.model.choices import Power
from keeper.brightline.model.hero import Hero
from keeper.core.record import with_item


@dataclass(frozen=True)
class Ranks:
    """More ranks of a trait, or of a power that the hero has."""

    place: Ranked

    def added_to(self, hero: Hero, count: int) -> Hero:
        return self.place.at(hero, self.place.rank(hero) + count)


@dataclass(frozen=True)
class EdgeRanks:
    """Ranks of an Edge, which the hero may not have yet."""

    ref: str

    def added_to(self, hero: Hero, count: int) -> Hero:
        refs = [each.edge for each in hero.edges]
        if self.ref in refs:
            return Ranks(Ranked("edges", refs.index(self.ref))).added_to(hero, count)
        return Ranks(Ranked("edges", len(refs))).added_to(add_edge(hero, self.ref), count - 1)


@dataclass(frozen=True)
class PowerRanks:
    """Ranks of a power that the hero didn't have before the plan."""

    ref: str

    def added_to(self, hero: Hero, count: int) -> Hero:
        for at, power in enumerate(hero.powers):
            if power.power == self.ref and not power.paid_by:
                return Ranks(Ranked("powers", at)).added_to(hero, count)
        place = Ranked("powers", len(hero.powers))
        return Ranks(place).added_to(add_power(hero, self.ref), count - 1)


@dataclass(frozen=True)
class Boost:
    """A Boost for the power at a place among the hero's."""

    at: int
    ref: str

    def added_to(self, hero: Hero, count: int) -> Hero:
        power = hero.powers[self.at]
        boosted = power.but(boosts=(*power.boosts, self.ref))
        return hero.but(powers=with_item(hero.powers, self.at, boosted))


@dataclass(frozen=True)
class NewPower:
    """A whole new power. If it shares a suite with the power at `beside`, that one joins it too."""

    power: Power
    beside: int | None = None

    def added_to(self, hero: Hero, count: int) -> Hero:
        powers = hero.powers
        if self.beside is not None:
            powers = with_item(powers, self.beside, powers[self.beside].but(suite=self.power.suite))
        return hero.but(powers=(*powers, self.power))


@dataclass(frozen=True)
class Swap:
    """Ranks that move to a defence from the one that shares its cap."""

    place: Ranked
    given_up: Ranked

    def added_to(self, hero: Hero, count: int) -> Hero:
        return Ranks(self.place).added_to(Ranks(self.given_up).added_to(hero, -count), count)


Purchase = Ranks | EdgeRanks | PowerRanks | Boost | NewPower | Swap
