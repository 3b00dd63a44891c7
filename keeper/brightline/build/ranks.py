"""Everything that is bought in ranks, under one handle, so that a search can try each."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from keeper.brightline.model.choices import ABILITY_RANKS, DEFENCE_RANKS, SKILL_RANKS
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import RankedRule
from keeper.brightline.model.traits import ABILITIES, BOUGHT_DEFENCES, name_of
from keeper.core.record import with_item


def _table_of(trait: str) -> str:
    if trait in ABILITIES:
        return "abilities"
    return "defence_ranks" if trait in BOUGHT_DEFENCES else "skill_ranks"


def ranks_of(hero: Hero, trait: str) -> int:
    return int(getattr(hero, _table_of(trait)).get(trait, 0))


def with_ranks(hero: Hero, trait: str, ranks: int) -> Hero:
    table = _table_of(trait)
    return hero.but(**{table: getattr(hero, table) | {trait: ranks}})


class Ranked(NamedTuple):
    """A trait by its id, or a power or an Edge by its place."""

    sort: Literal["trait", "powers", "edges"]
    key: str | int

    def _rule(self, hero: Hero) -> RankedRule:
        if self.sort == "powers":
            return hero.catalog.powers[hero.powers[int(self.key)].power]
        return hero.catalog.edges[hero.edges[int(self.key)].edge]

    def name(self, hero: Hero) -> str:
        if isinstance(self.key, str):
            return name_of(self.key) + ("" if self.key in ABILITIES else " ranks")
        if self.sort == "edges":
            return self._rule(hero).name
        power = hero.powers[self.key]
        name = power.label or self._rule(hero).name
        # A form's powers often repeat the hero's own.
        return f"{power.form}'s {name}" if power.form else name

    def rank(self, hero: Hero) -> int:
        if isinstance(self.key, str):
            return ranks_of(hero, self.key)
        return int(getattr(hero, self.sort)[self.key].rank)

    def limits(self, hero: Hero) -> tuple[int, int]:
        """An ability is never sold below 0."""
        if self.key in ABILITIES:
            return min(0, self.rank(hero)), ABILITY_RANKS[1]
        if isinstance(self.key, str):
            return DEFENCE_RANKS if self.key in BOUGHT_DEFENCES else SKILL_RANKS
        return self._rule(hero).min_rank, self._rule(hero).max_rank

    def at(self, hero: Hero, rank: int) -> Hero:
        """As near to that rank as it can be."""
        low, high = self.limits(hero)
        rank = max(low, min(high, rank))
        if isinstance(self.key, str):
            return with_ranks(hero, self.key, rank)
        bought = getattr(hero, self.sort)
        return hero.but(**{self.sort: with_item(bought, self.key, bought[self.key].but(rank=rank))})


def every_ranked(hero: Hero) -> Iterator[Ranked]:
    """What build points have been spent on."""
    for trait in (*hero.abilities, *hero.defence_ranks, *hero.skill_ranks):
        yield Ranked("trait", trait)
    yield from (Ranked("powers", at) for at, e in enumerate(hero.powers) if not e.paid_by)
    yield from (Ranked("edges", at) for at in range(len(hero.edges)))
