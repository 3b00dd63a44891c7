"""The ways in which a well-formed hero can be against the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence

from keeper.brightline.build.budget import Ledger, forms_of, pool_of, suites_of
from keeper.brightline.build.caps import Caps
from keeper.brightline.build.powers import RANKS_FOR_A_KIND_OF_HIT, BuiltPower
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import RankedRule
from keeper.core.words import counted, listed, number


def ranks_text(rule: RankedRule) -> str:
    """Describe the ranks that a rule allows, such as "1 to 20" or "only 1"."""
    if rule.min_rank == rule.max_rank:
        return f"only {rule.min_rank}"
    return f"{rule.min_rank} to {rule.max_rank}"


def _rank_problems(name: str, rank: int, rule: RankedRule) -> Iterator[str]:
    """Yield a problem if the rank is outside those that the rule allows."""
    if not rule.min_rank <= rank <= rule.max_rank:
        yield f"{name} is rank {rank}; it can be {ranks_text(rule)}."


def _power_problems(power: BuiltPower) -> Iterator[str]:
    """Yield what is against the rules in one power's rank, immunities, Boosts and Limits."""
    rank = power.power.rank
    yield from _rank_problems(power.name, rank, power.rule)
    if power.names_harm and len(power.power.covers) * RANKS_FOR_A_KIND_OF_HIT > rank:
        yield f"{power.name} needs {RANKS_FOR_A_KIND_OF_HIT} ranks for each kind of hit."
    for modifier in power.modifiers:
        if objection := power.objection(modifier):
            yield f"{power.name} has {modifier.rule.name}. {objection}."


def _group_problems(powers: Sequence[BuiltPower]) -> Iterator[str]:
    """Yield a problem for each suite with several members on, and each loadout over the pool."""
    for suite in suites_of(powers).values():
        active = [member.name for member in suite.members if member.power.active]
        if len(active) > 1:
            yield f"{listed(active)} are active together in the {suite.name} suite; one can be."
    for form in forms_of(powers).values():
        if form.cost and form.cost > (pool := pool_of(powers)):
            cost = counted(form.cost, "point")
            yield f"The {form.name} loadout costs {cost}; the pool has {pool}."


def _edge_problems(hero: Hero) -> Iterator[str]:
    """Yield a problem for each Edge that has a rank it can't have, or is taken more than once."""
    rules = hero.catalog.edges
    for edge in hero.edges:
        yield from _rank_problems(rules[edge.edge].name, edge.rank, rules[edge.edge])
    for ref, times in Counter(edge.edge for edge in hero.edges).items():
        if times > 1:
            yield f"{rules[ref].name} is taken {times} times; an Edge is taken once."


def problems_of(
    hero: Hero, powers: Sequence[BuiltPower], ledger: Ledger, caps: Caps
) -> Iterator[str]:
    """Yield a sentence for each rule that a hero breaks. Being over budget always comes first."""
    if ledger.left < 0:
        yield f"{counted(-ledger.left, 'point')} over the budget of {number(ledger.budget)}."
    yield from (cap.breach for cap in caps.every if cap.broken)
    for power in powers:
        yield from _power_problems(power)
    yield from _group_problems(powers)
    yield from _edge_problems(hero)
