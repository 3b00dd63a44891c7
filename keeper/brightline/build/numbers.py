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
        """How much it adds to each trait. The key is None for a target that isn't yet chosen."""
        added: dict[str | None, int] = {}
        for bonus in self.rule.bonuses:
            trait = self.target if bonus.to == CHOSEN else bonus.to
            added[trait] = added.get(trait, 0) + bonus.per_rank * self.rank + bonus.flat
        return added

    @property
    def pierceable(self) -> int:
        """The Durability that it gives and that Piercing ignores."""
        armour = (each for each in self.rule.bonuses if each.pierceable and each.to == "durability")
        return sum(bonus.per_rank * self.rank + bonus.flat for bonus in armour)

    def adds(self, trait: str) -> int:
        """Return what it adds directly to a trait."""
        return self.added.get(trait, 0)

    def raises(self, trait: str) -> int:
        """Return what it adds to a trait, directly and through the ability that the trait uses."""
        return self.adds(trait) + self.adds(traits()[trait].ability)


def effect_size(rule: RankedRule, rank: int, *does: PlayEffectKind) -> int:
    """Return the amount of a rule's play effect at a rank, or 0 if it has none at that rank.

    If `does` names any kinds of effect, an effect of another kind counts as none.
    """
    effect = rule.play_effect
    if effect is None or (does and effect.does not in does) or rank < max(1, effect.from_rank):
        return 0
    return effect.flat + effect.per_rank * rank


def _keys_of(powers: Sequence[BuiltPower]) -> list[str]:
    """Return a key for each power: its id, with "#2" and so on after it for a repeated power."""
    counts: Counter[str] = Counter()
    keys = []
    for each in powers:
        ref = each.power.power
        counts[ref] += 1
        keys.append(ref if counts[ref] == 1 else f"{ref}#{counts[ref]}")
    return keys


def _loadout_of(power: BuiltPower) -> str:
    """Return the key of the Variable loadout that a power is in, or "" if it is in none."""
    return power.power.form_key if power.power.paid_by == "pool" else ""


def _in_effect(powers: Sequence[BuiltPower], switched_on: Sequence[bool]) -> list[bool]:
    """Return whether each power takes effect, given which are switched on and not blocked.

    A file can switch on two members of a suite, or two loadouts: only the first counts. A loadout
    also needs a pool that is on.
    """
    pairs = list(zip(powers, switched_on, strict=True))
    has_pool = any(on and effect_size(power.rule, power.rank, "pool") for power, on in pairs)
    loadout_in_use = ""
    suites_in_use: set[str] = set()
    in_effect = []
    for power, on in pairs:
        suite = power.power.suite_key
        active = on and suite not in suites_in_use
        if active and (loadout := _loadout_of(power)):
            loadout_in_use = loadout_in_use or loadout
            active = has_pool and loadout == loadout_in_use
        if active and suite:
            suites_in_use.add(suite)
        in_effect.append(active)
    return in_effect


def sources_of(hero: Hero, powers: Sequence[BuiltPower], *, rested: bool = False) -> list[Source]:
    """Return a Source for every power, in order, and then every Edge. `rested` ignores Fading."""
    keys = _keys_of(powers)
    blocked = {each.power for each in hero.status.blocked}
    switched_on = [
        each.is_switched_on(hero.status.forms_off) and key not in blocked
        for each, key in zip(powers, keys, strict=True)
    ]
    in_effect = _in_effect(powers, switched_on)
    sources = [
        Source(
            ref=each.power.power,
            name=each.name,
            rule=each.rule,
            rank=each.power.rank if rested else each.rank,
            active=in_effect[index],
            index=index,
            suite=each.power.suite_key,
            optional=bool(each.rule.switch or each.power.suite_key or each.power.form_key),
            target=each.power.target,
            key=keys[index],
            loadout=_loadout_of(each),
        )
        for index, each in enumerate(powers)
    ]
    for edge in hero.edges:
        rule = hero.catalog.edges[edge.edge]
        sources.append(Source(ref=edge.edge, name=rule.name, rule=rule, rank=edge.rank))
    return sources


class Numbers:
    """A hero's totals for each trait, counting every source given, whether or not it is on."""

    def __init__(self, hero: Hero, sources: tuple[Source, ...]) -> None:
        self.hero = hero
        self.sources = sources
        self._totals: dict[str, Total] = {}

    @classmethod
    def now(cls, hero: Hero, sources: Iterable[Source], using: Source | None = None) -> Self:
        """Return the numbers as the switches stand, or as they would with `using` switched on."""
        counting = [
            each for each in _compatible_with(sources, using) if each.active or each is using
        ]
        return cls(hero, tuple(each for each in counting if each.rank))

    @classmethod
    def highest(
        cls,
        hero: Hero,
        sources: Iterable[Source],
        summed: Sequence[str],
        using: Source | None = None,
    ) -> Self:
        """Return the numbers with the switches set to make the sum of some traits highest.

        `using` is a power that must be on, and so rules out the rest of its suite and other
        loadouts.
        """

        def gain(source: Source) -> int:
            """Return what a source adds to the sum."""
            return sum(source.raises(trait) for trait in summed)

        compatible = _compatible_with(sources, using)
        loadouts: Counter[str] = Counter()
        for each in compatible:
            if each.loadout:
                loadouts[each.loadout] += max(0, gain(each))
        best = max(loadouts, key=loadouts.__getitem__, default="")
        counting = []
        suites: dict[str, list[Source]] = defaultdict(list)
        for each in compatible:
            if each.loadout not in ("", best):
                continue
            if each is using or not each.optional:
                counting.append(each)
            elif gain(each) > 0 and each.suite:
                suites[each.suite].append(each)
            elif gain(each) > 0:
                counting.append(each)
        return cls(hero, (*counting, *(max(members, key=gain) for members in suites.values())))

    def from_powers(self, trait: str) -> Total:
        """Return what powers and Edges add directly to a trait."""
        return self._from_powers.get(trait, _NOTHING)

    @cached_property
    def _from_powers(self) -> dict[str | None, Total]:
        """What powers and Edges add directly, by trait."""
        found: dict[str | None, Total] = {}
        for source in self.sources:
            for trait, amount in source.added.items():
                found[trait] = found.get(trait, _NOTHING).plus(Term(source.name, amount))
        return found

    def total(self, trait: str) -> Total:
        """Return a trait's total from its ability, ranks, powers and Edges.

        An ability is its ranks. A defence or a skill is its ability plus the ranks bought.
        Durability is never bought: it is Grit plus what powers and Edges add.
        """
        if trait not in self._totals:
            self._totals[trait] = self._add_up(trait)
        return self._totals[trait]

    def _add_up(self, trait: str) -> Total:
        """Work out a trait's total, without looking in the cache."""
        hero = self.hero
        added = self.from_powers(trait).terms
        if trait in ABILITIES:
            return _sum_of("ranks", hero.abilities.get(trait, 0), 0, added)
        ability = traits()[trait].ability
        bought = hero.defence_ranks.get(trait, 0) + hero.skill_ranks.get(trait, 0)
        return _sum_of(name_of(ability), self.total(ability).value, bought, added)

    @property
    def pierceable(self) -> int:
        """The part of Durability that Piercing ignores."""
        return sum(each.pierceable for each in self.sources)


# Cached, because an edit leaves most sums as they were, and the sheet and the caps share them.
@lru_cache(maxsize=1024)
def _sum_of(label: str, base: int, bought: int, added: tuple[Term, ...]) -> Total:
    """Return the total of a labelled base, the ranks bought, and what powers add."""
    return Total.of(label, base).plus(Term("ranks", bought), *added)


def _compatible_with(sources: Iterable[Source], using: Source | None) -> list[Source]:
    """Return the sources that add to a number and can be on while `using` is."""
    suite = using.suite if using else ""
    loadout = using.loadout if using else ""
    return [
        each
        for each in sources
        if each.rule.bonuses
        and (each is using or not suite or each.suite != suite)
        and (not loadout or each.loadout in ("", loadout))
    ]


def has_effect(source: Source, *does: PlayEffectKind) -> bool:
    """Return whether a source has one of those play effects at its present rank, on or off."""
    effect = source.rule.play_effect
    return effect is not None and effect.does in does and source.rank >= max(1, effect.from_rank)
