"""A hero's numbers from abilities, ranks, powers and Edges, before any condition."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.effects import CHOSEN, PlayEffectKind
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import RankedRule
from keeper.brightline.model.traits import ABILITIES, name_of, traits
from keeper.core.total import Term, Total

_NOTHING = Total()


@dataclass(frozen=True)
class Source:
    """A power or an Edge, as something that adds to numbers."""

    ref: str
    name: str
    rule: RankedRule
    rank: int
    active: bool = True
    # Its place among the hero's powers. An Edge has none.
    index: int | None = None
    suite: str = ""
    # The caps count it only where that makes a number larger.
    optional: bool = False
    target: str | None = None
    key: str = ""
    loadout: str = ""

    @cached_property
    def added(self) -> dict[str | None, int]:
        added: dict[str | None, int] = {}
        for bonus in self.rule.bonuses:
            trait = self.target if bonus.to == CHOSEN else bonus.to
            added[trait] = added.get(trait, 0) + bonus.per_rank * self.rank + bonus.flat
        return added

    @property
    def pierceable(self) -> int:
        armour = (each for each in self.rule.bonuses if each.pierceable and each.to == "durability")
        return sum(bonus.per_rank * self.rank + bonus.flat for bonus in armour)

    def adds(self, trait: str) -> int:
        return self.added.get(trait, 0)

    def raises(self, trait: str) -> int:
        """Directly, and through the ability that the trait is built on."""
        return self.adds(trait) + self.adds(traits()[trait].ability)


def effect_size(rule: RankedRule, rank: int, *does: PlayEffectKind) -> int:
    """0 unless it has a play effect of one of those kinds, or of any kind if none is given."""
    effect = rule.play_effect
    if effect is None or (does and effect.does not in does) or rank < max(1, effect.from_rank):
        return 0
    return effect.flat + effect.per_rank * rank


def sources_of(hero: Hero, powers: Sequence[BuiltPower], *, rested: bool = False) -> list[Source]:
    """Every power, in order, and then every Edge."""
    counts: Counter[str] = Counter()
    keys = []
    for each in powers:
        counts[ref := each.power.power] += 1
        keys.append(ref if counts[ref] == 1 else f"{ref}#{counts[ref]}")
    blocked = {each.power for each in hero.status.blocked}
    working = [
        bool(e.power.active) and key not in blocked for e, key in zip(powers, keys, strict=True)
    ]
    has_pool = any(
        on and effect_size(e.rule, e.rank, "pool") for e, on in zip(powers, working, strict=True)
    )
    sources, loadout_in_use = [], ""
    running: set[str] = set()
    for index, each in enumerate(powers):
        power, suite = each.power, each.power.suite_key
        loadout = power.form_key if power.paid_by == "pool" else ""
        # A file can switch on two members of a suite, or two loadouts. The first one counts.
        active = working[index] and suite not in running
        if active and loadout:
            loadout_in_use = loadout_in_use or loadout
            active = has_pool and loadout == loadout_in_use
        if active and suite:
            running.add(suite)
        optional = bool(each.rule.switch or suite or power.form_key)
        rank = power.rank if rested else each.rank
        sources.append(
            Source(
                power.power,
                each.name,
                each.rule,
                rank,
                active,
                index,
                suite,
                optional,
                power.target,
                keys[index],
                loadout,
            )
        )
    edges = hero.catalog.edges
    return sources + [Source(e.edge, edges[e.edge].name, edges[e.edge], e.rank) for e in hero.edges]


class Numbers:
    def __init__(self, hero: Hero, sources: tuple[Source, ...]) -> None:
        """`sources` has only those that count."""
        self.hero, self.sources = hero, sources
        self._totals: dict[str, Total] = {}

    @classmethod
    def now(cls, hero: Hero, sources: Iterable[Source], using: Source | None = None) -> Self:
        """As the switches stand, or as they would with one power switched on."""
        counting = [each for each in _beside(sources, using) if each.active or each is using]
        return cls(hero, tuple(each for each in counting if each.rank))

    @classmethod
    def highest(
        cls,
        hero: Hero,
        sources: Iterable[Source],
        summed: Sequence[str],
        using: Source | None = None,
    ) -> Self:
        """With the switches set to make the sum of some traits as large as it can be."""

        def gain(source: Source) -> int:
            return sum(source.raises(trait) for trait in summed)

        beside = _beside(sources, using)
        loadouts: Counter[str] = Counter()
        for each in (each for each in beside if each.loadout):
            loadouts[each.loadout] += max(0, gain(each))
        best = max(loadouts, key=loadouts.__getitem__, default="")
        counting = []
        suites: dict[str, list[Source]] = defaultdict(list)
        for each in (each for each in beside if each.loadout in ("", best)):
            if each is using or not each.optional:
                counting.append(each)
            elif gain(each) > 0:
                (suites[each.suite] if each.suite else counting).append(each)
        return cls(hero, (*counting, *(max(members, key=gain) for members in suites.values())))

    def from_powers(self, trait: str) -> Total:
        return self._from_powers.get(trait, _NOTHING)

    @cached_property
    def _from_powers(self) -> dict[str | None, Total]:
        found: dict[str | None, Total] = {}
        for source in self.sources:
            for trait, amount in source.added.items():
                found[trait] = found.get(trait, _NOTHING).plus(Term(source.name, amount))
        return found

    def total(self, trait: str) -> Total:
        if trait not in self._totals:
            self._totals[trait] = self._total(trait)
        return self._totals[trait]

    def _total(self, trait: str) -> Total:
        hero, added = self.hero, self.from_powers(trait).terms
        if trait in ABILITIES:
            return _sum_of("ranks", hero.abilities.get(trait, 0), 0, added)
        ability = traits()[trait].ability
        bought = hero.defence_ranks.get(trait, 0) + hero.skill_ranks.get(trait, 0)
        return _sum_of(name_of(ability), self.total(ability).value, bought, added)

    @property
    def pierceable(self) -> int:
        return sum(each.pierceable for each in self.sources)


# An edit leaves most sums as they were, and the sheet and the caps ask for the same ones.
@lru_cache(maxsize=1024)
def _sum_of(label: str, base: int, bought: int, added: tuple[Term, ...]) -> Total:
    return Total.of(label, base).plus(Term("ranks", bought), *added)


def _beside(sources: Iterable[Source], using: Source | None) -> list[Source]:
    """Those that add to a number and can be on while `using` is."""
    suite, loadout = (using.suite, using.loadout) if using else ("", "")
    return [
        each
        for each in sources
        if each.rule.bonuses
        and (each is using or not suite or each.suite != suite)
        and (not loadout or each.loadout in ("", loadout))
    ]


def has_effect(source: Source, *does: PlayEffectKind) -> bool:
    """At its present rank, whether or not it is on."""
    effect = source.rule.play_effect
    return effect is not None and effect.does in does and source.rank >= max(1, effect.from_rank)
