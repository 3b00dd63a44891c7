"""Skill rolls: a pool of dice that fails on any match."""

from dataclasses import dataclass
from fractions import Fraction
from math import perm

from keeper.burnbryte.character import ALL_SKILLS, COMPLEXITIES, Character, rules
from keeper.core.dice import Ask, Rolling
from keeper.core.report import Report, ShownDie
from keeper.core.total import Term, Total
from keeper.core.words import listed

LOWEST_COMPLEXITY = min(COMPLEXITIES)
FAILURE_IN_COMBAT = "Your turn ends, and the GM gains resources to complicate the battle."


def chance(die: int, complexity: int) -> Fraction:
    """Return the chance of success: that no two of `complexity` dice of that size match."""
    return Fraction(perm(die, complexity), die**complexity)


def chance_text(value: Fraction) -> str:
    """Return a chance to one decimal place, such as "65.6%", or else "<0.1%" or "0%"."""
    if 0 < value < Fraction(1, 1000):
        return "<0.1%"
    return f"{float(value):.1%}" if value else "0%"


@dataclass(frozen=True)
class Pool:
    """The dice of one skill roll: their size, and how many there are and why."""

    name: str
    die: int
    complexity: Total

    @property
    def chance(self) -> Fraction:
        """The chance of success: that no two of its dice match."""
        return chance(self.die, self.complexity.value)

    @property
    def dice(self) -> str:
        """The pool as a formula, such as "3d8"."""
        return f"{self.complexity.value}d{self.die}"

    @property
    def explanation(self) -> str:
        """The chance of success, as in "3d8: 65.6% to succeed.", then the complexity's working."""
        odds = f"{chance_text(self.chance)} to succeed" if self.chance else "It can't succeed"
        return f"{self.dice}: {odds}.\n{self.complexity.explained('Complexity')}"


def pool_of(character: Character, skill: str, called: int) -> Pool:
    """Return the dice for a skill at the complexity that the GM called, after adjustments.

    Active adjustments count if they are for that skill, its group or all skills. The complexity is
    never below 2.
    """
    scopes = (ALL_SKILLS, rules().skills[skill].group, skill)
    total = Total.of(COMPLEXITIES[called], called).plus(
        *(
            Term(e.name or e.source, e.amount)
            for e in character.adjustments
            if e.active and e.applies_to in scopes
        )
    )
    floor = Term(
        f"never below {LOWEST_COMPLEXITY}", max(0, LOWEST_COMPLEXITY - total.value), as_remark=True
    )
    return Pool(character.skill_name(skill), character.skills[skill], total.plus(floor))


@dataclass(frozen=True)
class Rolled:
    """A pool and the faces that it showed."""

    pool: Pool
    faces: tuple[int, ...]

    @property
    def matched(self) -> set[int]:
        """The faces that came up more than once."""
        return {face for face in self.faces if self.faces.count(face) > 1}

    @property
    def success(self) -> bool:
        """Whether no two dice match. Any doubles are a failure."""
        return not self.matched

    def consequence(self, *, in_combat: bool) -> str:
        """Return what a failure in combat costs, or "" for any other roll."""
        return FAILURE_IN_COMBAT if in_combat and not self.success else ""

    def report(self, who: str, *lines: str) -> Report:
        """Return this roll in words, followed by any of those lines that aren't empty."""
        matched = self.matched
        dice = tuple(ShownDie(self.pool.die, face, face in matched) for face in self.faces)
        doubles = listed(map(str, sorted(matched)))
        ending = "succeeds" if self.success else f"fails with doubles of {doubles}"
        return Report(
            who=who,
            title=f"{self.pool.name}, {self.pool.dice}",
            verdict="Success" if self.success else "Failure",
            good=self.success,
            story=f"{who} rolls {self.pool.dice} for {self.pool.name}, and {ending}.",
            results=() if self.success else (f"There are doubles of {doubles}.",),
            notes=tuple(filter(None, lines)),
            lines=(self.pool.complexity.explained("Complexity"),),
            dice=dice,
            formula=self.pool.dice,
        )


def roll_pool(pool: Pool) -> Rolling[Rolled]:
    """Ask for the faces of a pool's dice, and return the result."""
    return Rolled(pool, (yield Ask(pool.name, pool.die, pool.complexity.value)))
