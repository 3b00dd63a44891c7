"""One d20 against a number: bands, Steps and rerolls."""

from collections.abc import Sequence
from typing import NamedTuple

from keeper.brightline.model.status import Status, check_penalty
from keeper.brightline.model.traits import ABILITIES, DEFENCES, INITIATIVE, name_of
from keeper.brightline.play.dinged import dinged_penalty, is_rolled_only_against_harm
from keeper.brightline.play.fighter import Fighter
from keeper.core.total import Term, Total
from keeper.core.words import counted

STEP = 5


class Band(NamedTuple):
    """A degree of success or failure."""

    success: bool
    steps: int

    def __str__(self) -> str:
        """Return words such as "Success (2 Steps)"."""
        return f"{'Success' if self.success else 'Failure'} ({counted(self.steps, 'Step')})"


BANDS = (*(Band(True, n) for n in (3, 2, 1)), *(Band(False, n) for n in (1, 2, 3, 4)))


def band_of(total: int, difficulty: int) -> Band:
    """Return the success or failure of a total against a Difficulty, with its Steps.

    Meeting the Difficulty succeeds. Either way it is 1 Step, and 1 more for each full 5 of
    difference, up to 3 Steps of success or 4 of failure.
    """
    if total >= difficulty:
        return Band(True, min(3, 1 + (total - difficulty) // STEP))
    return Band(False, min(4, 1 + (difficulty - total) // STEP))


class Reroll(NamedTuple):
    """A way to pay for rolling a die again."""

    # The id of the once-a-scene Edge that pays for it. With none, Shine does.
    ref: str | None = None
    name: str = "Shine"

    @property
    def label(self) -> str:
        """The words that offer it: "Spend Shine to reroll", or "Reroll with Iron Will"."""
        return f"Reroll with {self.name}" if self.ref else "Spend Shine to reroll"

    def why_not(self, status: Status) -> str:
        """Return why someone with that status can't pay for it, or "" if they can."""
        if self.ref:
            return f"{self.name} is used for this scene" if status.times_used(self.ref) else ""
        return "" if status.shine else "No Shine left"

    def paid(self, status: Status) -> Status:
        """Return the status with 1 Shine spent, or with the Edge used for this scene."""
        return status.using(self.ref) if self.ref else status.more_shine(-1)


SHINE = Reroll()


class Roll(NamedTuple):
    face: int
    modifiers: Total
    reroll: Reroll | None = None

    @property
    def lifted(self) -> bool:
        """Whether it gains 10, as a Shine reroll of 1 to 10 does."""
        return self.reroll == SHINE and self.face <= 10

    @property
    def total(self) -> Total:
        """The die plus its modifiers, with 10 more for a Shine reroll of 1 to 10."""
        return Total.of("d20", self.face).plus(
            Term("Shine", 10 * self.lifted), *self.modifiers.terms
        )

    def titled(self, name: str) -> str:
        """Return the roll's name, with what paid for it if it is a reroll."""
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
    # What follows from it is laid down, as by a hazard, and isn't the GM's to judge.
    has_fixed_effect: bool = False

    def plus(self, *terms: Term) -> "Check":
        """Return the check with those terms added to its modifiers."""
        return self._replace(modifiers=self.modifiers.plus(*terms))


def aid_terms(fighter: Fighter, *gifts: str) -> list[Term]:
    """Return what allies' aid of those kinds is worth to a fighter just now."""
    return [Term(fighter.catalog.name_of(e.source), e.amount) for e in fighter.status.given(*gifts)]


def _penalty_and_aid(fighter: Fighter) -> tuple[Sequence[Term], Sequence[Term]]:
    """Return what conditions take from a check just now, and what aid adds."""
    return check_penalty(fighter.conditions).terms, aid_terms(fighter, "check", "check-or-attack")


def _with_penalty_and_aid(check: Check, fighter: Fighter) -> Check:
    """Return the check with the fighter's Check Penalty and allies' aid, noting if it is aided."""
    penalty, aid = _penalty_and_aid(fighter)
    return check.plus(*penalty, *aid)._replace(aided=bool(aid))


def _defence_check(fighter: Fighter, defence: str) -> Check:
    """Return the roll of a defence as it stands, before Dinged."""
    name = name_of(defence)
    return Check(name, Total.of(name, fighter.defences[defence].value), None, defence)


def check_of(fighter: Fighter, trait: str, *, against_a_hit: bool = False) -> Check:
    """Return the check for a fighter's roll of any trait, as they stand.

    Dinged counts for Durability, and for another defence only `against_a_hit`. A skill or an
    ability takes the Check Penalty and aid, and is against a hero's own Difficulty.
    """
    name = name_of(trait)
    if trait == INITIATIVE:
        return Check(name, fighter.initiative, None, can_fail=False)
    if trait in DEFENCES:
        check = _defence_check(fighter, trait)
        against_harm = against_a_hit or is_rolled_only_against_harm(trait)
        return check.plus(dinged_penalty(fighter.status.dinged, against_harm=against_harm))
    total = fighter.trait(trait)
    modifiers = total if fighter.sheet and trait not in ABILITIES else Total.of(name, total.value)
    difficulty = fighter.sheet.hero.difficulty if fighter.sheet else None
    return _with_penalty_and_aid(Check(name, modifiers, difficulty, trait), fighter)


def added_to_die(fighter: Fighter, trait: str) -> Total:
    """Return what a fighter adds to a d20 for that trait just now, term by term.

    Durability includes Dinged. A skill or an ability includes the Check Penalty and aid.
    """
    if trait in DEFENCES:
        against_harm = is_rolled_only_against_harm(trait)
        dinged = dinged_penalty(fighter.status.dinged, against_harm=against_harm)
        return fighter.defences[trait].plus(dinged)
    if trait == INITIATIVE:
        return fighter.initiative
    penalty, aid = _penalty_and_aid(fighter)
    return fighter.trait(trait).plus(*penalty, *aid)


def plain_check(fighter: Fighter, trait: str, difficulty: int | None) -> Check:
    """Return a check against something that is not a hit, such as a hazard: Dinged never counts."""
    check = _defence_check(fighter, trait) if trait in DEFENCES else check_of(fighter, trait)
    return check._replace(difficulty=difficulty)


def best_check(fighter: Fighter, traits: Sequence[str]) -> Check:
    """Return the check, of those traits, with the highest bonus. With none, it is Combat."""
    checks = (plain_check(fighter, trait, None) for trait in traits or ("combat",))
    return max(checks, key=lambda each: each.modifiers.value)


def power_check(fighter: Fighter, index: int, against: int) -> Check:
    """Return the check of a power such as Mind Read: rank and ability, against 10 + `against`."""
    power = fighter.power(index)
    assert fighter.sheet
    assert power.rule.check
    ability = power.rule.check.ability
    steps = power.rule.check.steps
    added = Term(name_of(ability), fighter.sheet.numbers_using(index).total(ability).value)
    modifiers = Total.of("rank", power.rank).plus(added)
    return _with_penalty_and_aid(Check(power.name, modifiers, 10 + against, steps=steps), fighter)
