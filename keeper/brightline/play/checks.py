"""One d20 against a number: bands, Steps and rerolls."""

from collections.abc import Sequence
from typing import NamedTuple

from keeper.brightline.model.status import Status, check_penalty
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of
from keeper.brightline.play.fighter import Fighter
from keeper.core.total import Term, Total
from keeper.core.words import counted

SITUATIONAL = (-20, 20)
HELP = 2
STEP = 5


class Band(NamedTuple):
    success: bool
    steps: int

    def __str__(self) -> str:
        return f"{'Success' if self.success else 'Failure'} ({counted(self.steps, 'Step')})"


BANDS = (*(Band(True, n) for n in (3, 2, 1)), *(Band(False, n) for n in (1, 2, 3, 4)))


def band_of(total: int, difficulty: int) -> Band:
    if total >= difficulty:
        return Band(True, min(3, 1 + (total - difficulty) // STEP))
    return Band(False, min(4, 1 + (difficulty - total) // STEP))


class Reroll(NamedTuple):
    # The id of the once-a-scene Edge that pays for it. With none, Shine does.
    ref: str | None = None
    name: str = "Shine"

    @property
    def label(self) -> str:
        return f"Reroll with {self.name}" if self.ref else "Spend Shine to reroll"

    def why_not(self, status: Status) -> str:
        if self.ref:
            return f"{self.name} is used for this scene" if status.times_used(self.ref) else ""
        return "" if status.shine else "No Shine left"

    def paid(self, status: Status) -> Status:
        return status.using(self.ref) if self.ref else status.more_shine(-1)


class Roll(NamedTuple):
    face: int
    modifiers: Total
    reroll: Reroll | None = None

    @property
    def lifted(self) -> bool:
        """On a Shine reroll, 1 to 10 counts as 11 to 20."""
        return self.reroll == Reroll() and self.face <= 10

    @property
    def total(self) -> Total:
        return Total.of("d20", self.face).plus(
            Term("Shine", 10 * self.lifted), *self.modifiers.terms
        )

    def titled(self, name: str) -> str:
        return f"{name} ({self.reroll.name})" if self.reroll else name


class Check(NamedTuple):
    name: str
    modifiers: Total
    # None for a plain total, such as Initiative.
    difficulty: int | None
    # The ability, defence or skill that is rolled, if it is one.
    trait: str | None = None
    can_fail: bool = True
    # What each Step of success gives.
    steps: tuple[str, ...] = ()
    # An ally's aid is among its modifiers, and rolling uses that up.
    aided: bool = False

    def plus(self, *terms: Term) -> "Check":
        return self._replace(modifiers=self.modifiers.plus(*terms))


def rerolls_for(fighter: Fighter, trait: str | None = None) -> list[Reroll]:
    edges = (
        each for each in fighter.effects_that("reroll") if each.effect.defence in (trait, None)
    )
    return [
        *([Reroll()] if fighter.is_hero else []),
        *(Reroll(e.source.ref, e.source.name) for e in edges),
    ]


def aid_terms(fighter: Fighter, *gifts: str) -> list[Term]:
    return [Term(fighter.catalog.name_of(e.source), e.amount) for e in fighter.status.given(*gifts)]


def _passing_terms(fighter: Fighter) -> tuple[Sequence[Term], Sequence[Term]]:
    """What conditions take from a check just now, and what aid adds."""
    return check_penalty(fighter.conditions).terms, aid_terms(fighter, "check", "check-or-attack")


def _as_things_stand(check: Check, fighter: Fighter) -> Check:
    penalty, aid = _passing_terms(fighter)
    return check.plus(*penalty, *aid)._replace(aided=bool(aid))


def check_of(fighter: Fighter, trait: str, *, against_a_hit: bool = False) -> Check:
    """Any roll from a sheet. Dinged counts against a hit, and Durability resists nothing else."""
    name = name_of(trait)
    if trait == INITIATIVE:
        return Check(name, fighter.initiative, None, can_fail=False)
    if trait in DEFENCES:
        check = Check(name, Total.of(name, fighter.defences[trait].value), None, trait)
        hit = against_a_hit or trait == "durability"
        return check.plus(Term("Dinged", -fighter.status.dinged)) if hit else check
    total = fighter.trait(trait)
    modifiers = total if fighter.sheet and trait not in ABILITIES else Total.of(name, total.value)
    difficulty = fighter.sheet.hero.difficulty if fighter.sheet else None
    return _as_things_stand(Check(name, modifiers, difficulty, trait), fighter)


def added_to_die(fighter: Fighter, trait: str) -> Total:
    """The number to show for a trait, with all its working."""
    if trait in DEFENCES:
        dinged = fighter.status.dinged if trait == "durability" else 0
        return fighter.defences[trait].plus(Term("Dinged", -dinged))
    if trait == INITIATIVE:
        return fighter.initiative
    penalty, aid = _passing_terms(fighter)
    return fighter.trait(trait).plus(*penalty, *aid)


def plain_check(fighter: Fighter, trait: str, difficulty: int | None) -> Check:
    """Against something that is not a hit, such as a hazard, so that Dinged never counts."""
    check = check_of(fighter, trait)._replace(difficulty=difficulty)
    return (
        check._replace(modifiers=Total(check.modifiers.terms[:1])) if trait in DEFENCES else check
    )


def best_check(fighter: Fighter, traits: Sequence[str]) -> Check:
    checks = (plain_check(fighter, trait, None) for trait in traits or ("combat",))
    return max(checks, key=lambda each: each.modifiers.value)


def power_check(fighter: Fighter, index: int, against: int) -> Check:
    """Mind Read and Nullify: rank plus an ability, against 10 plus the target's number."""
    power = fighter.power(index)
    assert fighter.sheet
    assert power.rule.check
    ability, steps = power.rule.check.ability, power.rule.check.steps
    added = Term(name_of(ability), fighter.sheet.numbers_using(index).total(ability).value)
    modifiers = Total.of("rank", power.rank).plus(added)
    return _as_things_stand(Check(power.name, modifiers, 10 + against, steps=steps), fighter)
