"""The five caps. They ignore conditions, and must hold however the switches are set."""

from collections.abc import Sequence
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
    label: str
    value: int
    limit: int
    # What it adds up, each by its name. An attack's has none.
    totals: tuple[tuple[str, Total], ...] = ()
    # For a narrow place, where the label is too long.
    short_label: str = ""
    # The traits that it sums, and the attack power whose rank it adds.
    traits: tuple[str, ...] = ()
    power: int | None = None

    @property
    def headroom(self) -> int:
        return self.limit - self.value

    @property
    def working(self) -> str:
        lines = (total.explained(name) if name else total.working for name, total in self.totals)
        return "\n".join(lines) or "No power rolls to hit."

    @property
    def broken(self) -> bool:
        return self.value > self.limit

    @property
    def breach(self) -> str:
        return f"{self.label} is {self.value}, over the cap of {self.limit}."

    @property
    def standing(self) -> str:
        if self.broken:
            return f"{-self.headroom} over"
        return f"{self.headroom} to spare" if self.headroom else "at the cap"


class Caps(NamedTuple):
    pairs: dict[tuple[str, str], Cap]
    skills: dict[str, Cap]
    # By place among the hero's powers.
    attacks: dict[int, Cap]
    # The tightest of each sort.
    five: tuple[Cap, ...]
    advice: tuple[str, ...]

    @property
    def every(self) -> tuple[Cap, ...]:
        return (*self.pairs.values(), *self.skills.values(), *self.attacks.values())

    @property
    def excess(self) -> int:
        return sum(-cap.headroom for cap in self.every if cap.broken)

    def tightest_on(self, trait: str) -> Cap | None:
        summing = (cap for cap in self.every if trait in cap.traits)
        return min(summing, key=lambda cap: cap.headroom, default=None)


@cache
def _with_abilities(summed: tuple[str, ...]) -> tuple[str, ...]:
    return (*summed, *(traits()[each].ability for each in summed))


# An edit leaves most caps as they were.
@lru_cache(maxsize=512)
def _trait_cap(summed: tuple[str, ...], totals: tuple[Total, ...], limit: int) -> Cap:
    names, value = list(map(name_of, summed)), sum(each.value for each in totals)
    return Cap(" + ".join(names), value, limit, tuple(zip(names, totals, strict=True)), "", summed)


def _attack_cap(attack: Attack, bonus: Total, limit: int) -> Cap:
    total = bonus.plus(*attack.rank.terms)
    return Cap(
        f"{attack.name}'s attack bonus + rank",
        total.value,
        limit,
        (("", total),),
        f"{attack.name}'s attack",
        attack_traits(attack.range),
        attack.power,
    )


def caps_of(hero: Hero, powers: Sequence[BuiltPower], sources: Sequence[Source]) -> Caps:
    if any(each.power.faded for each in powers):
        sources = sources_of(hero, powers, rested=True)
    # What is lent or invented for a scene is no part of the build.
    passing = {at for at, each in enumerate(powers) if each.power.paid_by == "scene"}
    adding = [each for each in sources if each.rule.bonuses and each.index not in passing]
    twice = 2 * hero.scale

    raised = {trait for each in adding for trait in each.added}
    unaided = Numbers(hero, ())

    @cache
    def highest(summed: tuple[str, ...]) -> Numbers:
        # Most skills have no power behind them, and can share their sums.
        if raised.isdisjoint(_with_abilities(summed)):
            return unaided
        return Numbers.highest(hero, adding, summed)

    def trait_cap(summed: tuple[str, ...], limit: int) -> Cap:
        return _trait_cap(summed, tuple(map(highest(summed).total, summed)), limit)

    pairs = {pair: trait_cap(pair, twice) for pair in PAIRS}
    skills = {skill: trait_cap((skill,), hero.scale + 10) for skill in rulebook().skills}
    attacks, advice = {}, []
    for name, range_ in BASIC_ACTIONS.items():
        numbers = Numbers.highest(hero, adding, (*attack_traits(range_), "might", HURL_RANK))
        attack = basic_action(name, numbers, Total())
        if attack.bonus and (cap := _attack_cap(attack, attack.bonus, twice)).broken:
            advice.append(f"{cap.label} is {cap.value}; a power would be capped at {twice}.")
    for index, power in enumerate(powers):
        if power.rule.attack is None or index in passing:
            continue
        if power.power.faded:
            power = replace(power, power=power.power.but(faded=0))
        source, summed = sources[index], attack_traits(power.range)
        # One that neither adds to a number nor rules another out changes nothing by being on.
        apart = not (source.rule.bonuses or source.suite or source.loadout)
        numbers = highest(summed) if apart else Numbers.highest(hero, adding, summed, source)
        assert power.rule.attack
        attack = power_attack(power, power.rule.attack, sources[index], numbers, Total())
        if attack.bonus:
            attacks[index] = _attack_cap(attack, attack.bonus, twice)
        elif power.rank > hero.scale:
            advice.append(
                f"{power.name} needs no roll to hit, and its rank of {number(power.rank)} "
                f"is above Scale {hero.scale}."
            )
    skill = max(skills.values(), key=lambda cap: cap.value)
    no_attack = Cap("Attack bonus + rank", 0, twice)
    strongest = max(attacks.values(), key=lambda cap: cap.value, default=no_attack)
    five = (*pairs.values(), skill._replace(label=f"Highest skill ({skill.label})"), strongest)
    return Caps(pairs, skills, attacks, five, tuple(advice))
