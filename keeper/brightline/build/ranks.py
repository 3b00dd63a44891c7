"""One way to read and change whatever is bought in ranks: a trait, a power or an Edge."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from keeper.brightline.model.choices import ABILITY_RANKS, DEFENCE_RANKS, SKILL_RANKS
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import RankedRule
from keeper.brightline.model.traits import ABILITIES, BOUGHT_DEFENCES, name_of
from keeper.core.record import with_item


def _field_of(trait: str) -> str:
    """Return the name of the Hero field that holds a trait's ranks."""
    if trait in ABILITIES:
        return "abilities"
    return "defence_ranks" if trait in BOUGHT_DEFENCES else "skill_ranks"


def ranks_of(hero: Hero, trait: str) -> int:
    """Return the ranks that a hero has bought in an ability, a defence or a skill."""
    return int(getattr(hero, _field_of(trait)).get(trait, 0))


def with_ranks(hero: Hero, trait: str, ranks: int) -> Hero:
    """Return the hero with that many ranks bought in an ability, a defence or a skill."""
    field = _field_of(trait)
    return hero.but(**{field: getattr(hero, field) | {trait: ranks}})


class Ranked(NamedTuple):
    """A trait by its id, or a power or an Edge by its place."""

    sort: Literal["trait", "powers", "edges"]
    key: str | int

    def _rule(self, hero: Hero) -> RankedRule:
        """Return the rule of this power or Edge. A trait has none."""
        if self.sort == "powers":
            return hero.catalog.powers[hero.powers[int(self.key)].power]
        return hero.catalog.edges[hero.edges[int(self.key)].edge]

    def name(self, hero: Hero) -> str:
        """Return what to call this in advice, such as "Might", "Evade ranks" or "Wolf's Blast"."""
        if isinstance(self.key, str):
            return name_of(self.key) + ("" if self.key in ABILITIES else " ranks")
        if self.sort == "edges":
            return self._rule(hero).name
        power = hero.powers[self.key]
        name = power.label or self._rule(hero).name
        # A form's powers often repeat the hero's own.
        return f"{power.form}'s {name}" if power.form else name

    def rank(self, hero: Hero) -> int:
        """Return the ranks that the hero has bought in this."""
        if isinstance(self.key, str):
            return ranks_of(hero, self.key)
        return int(getattr(hero, self.sort)[self.key].rank)

    def limits(self, hero: Hero) -> tuple[int, int]:
        """Return the lowest and highest rank to try. An ability is never lowered below 0."""
        if self.key in ABILITIES:
            return min(0, self.rank(hero)), ABILITY_RANKS[1]
        if isinstance(self.key, str):
            return DEFENCE_RANKS if self.key in BOUGHT_DEFENCES else SKILL_RANKS
        return self._rule(hero).min_rank, self._rule(hero).max_rank

    def at(self, hero: Hero, rank: int) -> Hero:
        """Return the hero with this at that rank, or as near to it as its limits allow."""
        low, high = self.limits(hero)
        rank = max(low, min(high, rank))
        if isinstance(self.key, str):
            return with_ranks(hero, self.key, rank)
        bought = getattr(hero, self.sort)
        return hero.but(**{self.sort: with_item(bought, self.key, bought[self.key].but(rank=rank))})


def every_ranked(hero: Hero) -> Iterator[Ranked]:
    """Yield each trait, power and Edge that the hero has bought with build points."""
    for trait in (*hero.abilities, *hero.defence_ranks, *hero.skill_ranks):
        yield Ranked("trait", trait)
    yield from (Ranked("powers", at) for at, e in enumerate(hero.powers) if not e.paid_by)
    yield from (Ranked("edges", at) for at in range(len(hero.edges)))
