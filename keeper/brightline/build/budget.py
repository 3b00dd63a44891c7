"""The points ledger."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from keeper.brightline.build.numbers import effect_size
from keeper.brightline.build.powers import BuiltPower
from keeper.brightline.model.hero import Hero
from keeper.core.total import Term, Total
from keeper.core.words import counted, number

POINTS_PER_SCALE = 15
ABILITY_COST = 2
DEFENCE_COST = 1
SKILL_COST = Fraction(1, 2)


class Suite(NamedTuple):
    """Powers that are paid for together, of which one can be on at a time."""

    name: str
    members: tuple[BuiltPower, ...]

    @property
    def cost(self) -> Total:
        """An Alternate suite costs its dearest power plus 1 point for each other power in it."""
        dearest = max(self.members, key=lambda member: member.cost.points)
        others = Term("other members", len(self.members) - 1)
        return Total.of(dearest.name, dearest.cost.points).plus(others)

    @property
    def text(self) -> str:
        """The cost and the number of members, such as "22 points for 3"."""
        return f"{counted(self.cost.value, 'point')} for {len(self.members)}"


class LedgerLine(NamedTuple):
    label: str
    points: int | Fraction
    working: str


class Ledger(NamedTuple):
    """Where a hero's points come from, and what they are spent on."""

    allowance: tuple[LedgerLine, ...]
    abilities: LedgerLine
    defences: LedgerLine
    skills: LedgerLine
    powers_and_edges: LedgerLine

    @property
    def budget(self) -> int | Fraction:
        """The points to spend: 15 × Scale, and any that the GM has awarded."""
        return sum(line.points for line in self.allowance)

    @property
    def spending(self) -> tuple[LedgerLine, ...]:
        """The four lines of spending: abilities, defences, skills, and powers and Edges."""
        return (self.abilities, self.defences, self.skills, self.powers_and_edges)

    @property
    def spent(self) -> int | Fraction:
        return sum(line.points for line in self.spending)

    @property
    def left(self) -> int | Fraction:
        """The points not yet spent, which is negative for a hero over budget."""
        return self.budget - self.spent

    @property
    def lines(self) -> tuple[LedgerLine, ...]:
        """Every line to show: the allowance, the spending, and then the points left."""
        working = f"{number(self.budget)} to spend, less {number(self.spent)} spent"
        return (*self.allowance, *self.spending, LedgerLine("Points left", self.left, working))


def suites_of(powers: Sequence[BuiltPower]) -> dict[str, Suite]:
    """Group powers into suites, by suite key. Each is named as its first member spells it."""
    members: dict[str, list[BuiltPower]] = {}
    for each in powers:
        if each.power.suite:
            members.setdefault(each.power.suite_key, []).append(each)
    return {key: Suite(found[0].power.suite, tuple(found)) for key, found in members.items()}


def cost_of_powers(powers: Sequence[BuiltPower], paid_by: str | None = None) -> Total:
    """Return the cost of the powers that `paid_by` pays for, with each suite as one cost.

    `paid_by` is "pool", "scene", or None for build points.
    """
    powers = [each for each in powers if each.power.paid_by == paid_by]
    return Total().plus(
        *(Term(f"{suite.name} suite", suite.cost.value) for suite in suites_of(powers).values()),
        *(Term(each.name, each.cost.points) for each in powers if not each.power.suite),
    )


class PowerForm(NamedTuple):
    """Powers that are put on and taken off together."""

    name: str
    # Their places among the hero's powers.
    members: tuple[int, ...]
    # For a loadout, what it takes from the pool.
    cost: int | None


def forms_of(powers: Sequence[BuiltPower]) -> dict[str, PowerForm]:
    """Group powers into forms, by form key. Each is named as its first member spells it."""
    members: dict[str, list[int]] = {}
    for at, each in enumerate(powers):
        if key := each.power.form_key:
            members.setdefault(key, []).append(at)
    return {
        key: PowerForm(
            name=powers[places[0]].power.form or "Loadout",
            members=tuple(places),
            cost=cost_of_powers([powers[at] for at in places], "pool").value or None,
        )
        for key, places in members.items()
    }


def pool_of(powers: Sequence[BuiltPower]) -> int:
    """Return the points that a Variable loadout can hold."""
    bought = (each for each in powers if each.power.paid_by != "pool")
    return sum(effect_size(each.rule, each.power.rank, "pool") for each in bought)


def ledger_of(hero: Hero, powers: Sequence[BuiltPower]) -> Ledger:
    """Add up the points that a hero has, and those that they have spent.

    Build points are 15 × Scale, plus awards. An ability costs 2 per rank, a defence 1 per rank and
    a skill 0.5 per rank.
    """

    def ranks_line(what: str, ranks: dict[str, int], cost: int | Fraction) -> LedgerLine:
        """Return the ledger's line for ranks that each cost the same."""
        count = sum(ranks.values())
        working = f"{counted(count, 'rank')} × {number(cost)}"
        return LedgerLine(f"Spent on {what}", count * cost, working)

    edges = hero.catalog.edges
    bought = cost_of_powers(powers).plus(
        Term("Edges", sum(edge.rank * edges[edge.edge].cost for edge in hero.edges)),
    )
    by_scale = f"{POINTS_PER_SCALE} × Scale {hero.scale}"
    allowance = [LedgerLine("Build points", POINTS_PER_SCALE * hero.scale, by_scale)]
    awards = Total().plus(*(Term(each.note or each.date, each.points) for each in hero.advancement))
    if awards.terms:
        allowance.append(LedgerLine("Awarded by the GM (house rule)", awards.value, awards.working))
    return Ledger(
        allowance=tuple(allowance),
        abilities=ranks_line("abilities", hero.abilities, ABILITY_COST),
        defences=ranks_line("defences", hero.defence_ranks, DEFENCE_COST),
        skills=ranks_line("skills", hero.skill_ranks, SKILL_COST),
        powers_and_edges=LedgerLine("Spent on powers and Edges", bought.value, bought.working),
    )
