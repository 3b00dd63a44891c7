"""The five caps. They ignore conditions, and must hold however the switches are set."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from keeper.brightline.build.attacks import (
    BASIC_ACTIONS,
    Attack,
    attack_traits,
    basic_action,
    power_attack,
)
from keeper.brightline.build.numbers import Numbers, Source, sources_of
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import HURL_RANK, name_of, rulebook, traits
from keeper.core.total import Total
from keeper.core.words import number

PAIRS = (("evade", "durability"), ("guard", "durability"), ("vigor", "nerve"))


class Cap(NamedTuple):
    """A sum that the rules limit, with its value for one hero."""

    label: str
    value: int
    limit: int
    # The totals that it adds up, each with its name. An attack's one total has an empty name.
    totals: tuple[tuple[str, Total], ...] = ()
    # For a narrow place, where the label is too long.
    short_label: str = ""
    # The traits that it sums, and the attack power whose rank it adds.
    traits: tuple[str, ...] = ()
    power: int | None = None

    @property
    def headroom(self) -> int:
        """How much the value can rise before it breaks the cap. It is negative if broken."""
        return self.limit - self.value

    @property
    def working(self) -> str:
        """How the value adds up, with a line for each total."""
        lines = (total.explained(name) if name else total.working for name, total in self.totals)
        return "\n".join(lines) or "No power rolls to hit."

    @property
    def broken(self) -> bool:
        return self.value > self.limit

    @property
    def breach(self) -> str:
        """A sentence such as "Vigor + Nerve is 22, over the cap of 20.", for when it is broken."""
        return f"{self.label} is {self.value}, over the cap of {self.limit}."

    @property
    def standing(self) -> str:
        """How near the limit it is: "2 over", "at the cap" or "3 to spare"."""
        if self.broken:
            return f"{-self.headroom} over"
        return f"{self.headroom} to spare" if self.headroom else "at the cap"


class Caps(NamedTuple):
    """Every cap on one hero, and advice about strong attacks that no cap covers."""

    pairs: dict[tuple[str, str], Cap]
    skills: dict[str, Cap]
    # By place among the hero's powers.
    attacks: dict[int, Cap]
    # The tightest of each sort.
    five: tuple[Cap, ...]
    advice: tuple[str, ...]
    # Strike and Hurl, which may pass the attack cap without breaking a rule.
    basic_actions: tuple[Cap, ...]

    @property
    def every(self) -> tuple[Cap, ...]:
        """The caps on all the pairs of defences, skills and attacks."""
        return (*self.pairs.values(), *self.skills.values(), *self.attacks.values())

    @property
    def best_attack(self) -> Cap:
        """The attack with the highest bonus + rank, counting Strike and Hurl.

        A power that breaks the cap comes before them, as they may pass it.
        """
        candidates = [cap for cap in self.attacks.values() if cap.broken]
        candidates = candidates or [*self.attacks.values(), *self.basic_actions]
        return max(candidates, key=lambda cap: cap.value)

    @property
    def excess(self) -> int:
        """How far the broken caps are over their limits, added together."""
        return sum(-cap.headroom for cap in self.every if cap.broken)

    @property
    def with_basic_actions(self) -> tuple[Cap, ...]:
        """Every cap, and the attack cap on Strike and Hurl. Keeper's own builds keep to these."""
        return (*self.every, *self.basic_actions)

    def tightest_on(self, trait: str) -> Cap | None:
        """Return the cap with the least headroom among those that count a trait."""
        summing = (cap for cap in self.every if trait in cap.traits)
        return min(summing, key=lambda cap: cap.headroom, default=None)


@cache
def _with_abilities(summed: tuple[str, ...]) -> tuple[str, ...]:
    """Return the traits, followed by the abilities that they are built on."""
    return (*summed, *(traits()[each].ability for each in summed))


# Cached, because an edit leaves most caps as they were.
@lru_cache(maxsize=512)
def _trait_cap(summed: tuple[str, ...], totals: tuple[Total, ...], limit: int) -> Cap:
    """Return the cap on the sum of some traits, given each one's total."""
    names = [name_of(trait) for trait in summed]
    return Cap(
        label=" + ".join(names),
        value=sum(each.value for each in totals),
        limit=limit,
        totals=tuple(zip(names, totals, strict=True)),
        traits=summed,
    )


def _attack_cap(attack: Attack, bonus: Total, limit: int) -> Cap:
    """Return the cap on an attack: its attack bonus plus its rank can be at most `limit`."""
    total = bonus.plus(*attack.rank.terms)
    return Cap(
        label=f"{attack.name}'s attack bonus + rank",
        value=total.value,
        limit=limit,
        totals=(("", total),),
        short_label=f"{attack.name}'s attack",
        traits=attack_traits(attack.range),
        power=attack.power,
    )


class _BestCase:
    """A hero's numbers with the switches set to make whichever sum is asked for its highest."""

    def __init__(self, hero: Hero, sources: Sequence[Source]) -> None:
        self._hero = hero
        self._sources = [each for each in sources if each.rule.bonuses]
        self._raised_traits = {trait for each in self._sources for trait in each.added}
        self._without_powers = Numbers(hero, ())

    def numbers(self, summed: tuple[str, ...], using: Source | None = None) -> Numbers:
        """Return the numbers that make the sum of some traits highest, while `using` is on."""
        # Most skills have no power behind them, so they can share one set of sums.
        if self._raised_traits.isdisjoint(_with_abilities(summed)):
            return self._without_powers
        return Numbers.highest(self._hero, self._sources, summed, using)

    def cap(self, summed: tuple[str, ...], limit: int) -> Cap:
        """Return the cap on the sum of some traits, at the highest that the sum can be."""
        return _trait_cap(summed, tuple(map(self.numbers(summed).total, summed)), limit)


def _basic_action_caps(best: _BestCase, limit: int) -> Iterator[Cap]:
    """Yield the attack cap as it would apply to Strike and to Hurl, if they were powers."""
    for name, range_ in BASIC_ACTIONS.items():
        numbers = best.numbers((*attack_traits(range_), "might", HURL_RANK))
        attack = basic_action(name, numbers, Total())
        assert attack.bonus
        cap = _attack_cap(attack, attack.bonus, limit)
        rank_traits = ("might", HURL_RANK) if range_ == "ranged" else ("might",)
        yield cap._replace(traits=(*cap.traits, *rank_traits))


def _strongest_attacks(
    powers: Sequence[BuiltPower], sources: Sequence[Source], best: _BestCase
) -> Iterator[tuple[int, Attack]]:
    """Yield the place of each attack power in the build, and its attack at its unfaded best."""
    for index, power in enumerate(powers):
        effect = power.rule.attack
        if effect is None or power.power.paid_by == "scene":
            continue
        if power.power.faded:
            power = replace(power, power=power.power.but(faded=0))
        numbers = best.numbers(attack_traits(power.range), using=sources[index])
        yield index, power_attack(power, effect, sources[index], numbers, Total())


def most_for_sum(scale: int) -> int:
    """Return the cap on a pair of defences, and on an attack's bonus plus its rank."""
    return 2 * scale


def most_for_skill(scale: int) -> int:
    """Return the cap on a skill's total."""
    return scale + 10


def caps_of(hero: Hero, powers: Sequence[BuiltPower], sources: Sequence[Source]) -> Caps:
    """Work out every cap on a hero, each with the switches set to make its sum highest.

    Evade + Durability, Guard + Durability and Vigor + Nerve can each be at most twice Scale. So can
    a power's attack bonus plus its rank. A skill can be at most Scale + 10. Fading, and powers that
    are had for a scene, are ignored.
    """
    if any(each.power.faded for each in powers):
        sources = sources_of(hero, powers, rested=True)
    # What is lent or invented for a scene is no part of the build.
    temporary = {at for at, each in enumerate(powers) if each.power.paid_by == "scene"}
    best = _BestCase(hero, [each for each in sources if each.index not in temporary])
    limit = most_for_sum(hero.scale)
    pairs = {pair: best.cap(pair, limit) for pair in PAIRS}
    skills = {skill: best.cap((skill,), most_for_skill(hero.scale)) for skill in rulebook().skills}
    attacks = {}
    basic_actions = tuple(_basic_action_caps(best, limit))
    advice = [
        f"{cap.label} is {cap.value}; a power would be capped at {limit}."
        for cap in basic_actions
        if cap.broken
    ]
    for index, attack in _strongest_attacks(powers, sources, best):
        if attack.bonus:
            attacks[index] = _attack_cap(attack, attack.bonus, limit)
        elif attack.rank.value > hero.scale:
            advice.append(
                f"{attack.name} needs no roll to hit, and its rank of {number(attack.rank.value)} "
                f"is above Scale {hero.scale}."
            )
    skill = max(skills.values(), key=lambda cap: cap.value)
    no_attack = Cap("Attack bonus + rank", 0, limit)
    strongest = max(attacks.values(), key=lambda cap: cap.value, default=no_attack)
    five = (*pairs.values(), skill._replace(label=f"Highest skill ({skill.label})"), strongest)
    return Caps(
        pairs=pairs,
        skills=skills,
        attacks=attacks,
        five=five,
        advice=tuple(advice),
        basic_actions=basic_actions,
    )
