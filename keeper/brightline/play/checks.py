"""One d20 against a number: bands, Steps and rerolls."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import ABILITIES, name_of
from keeper.brightline.play.fighter import Fighter
from keeper.core.dice import Rolling, d20
from keeper.core.report import Report
from keeper.core.total import Term, Total
from keeper.core.words import counted, number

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
            return f"{self.name} is used for this scene" if status.has_used(self.ref) else ""
        return "" if status.shine else "No Shine left"

    def paid(self, status: Status) -> Status:
        return status.using(self.ref) if self.ref else status.more_shine(-1)


def rerolls_for(fighter: Fighter, defence: str | None = None) -> list[Reroll]:
    active_effects = [
        each
        for each in fighter.effects_that("reroll")
        if each.play_effect.defence in (defence, None)
    ]
    return ([Reroll()] if fighter.has_shine else []) + [
        Reroll(each.ref, each.name) for each in active_effects
    ]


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


@dataclass(frozen=True)
class Check:
    name: str
    modifiers: Total
    # None for a plain total, such as Initiative.
    difficulty: int | None
    defence: str | None = None
    can_fail: bool = True
    # What each Step of success gives.
    steps: tuple[str, ...] = ()

    def plus(self, *terms: Term) -> "Check":
        return replace(self, modifiers=self.modifiers.plus(*terms))


class Checked(NamedTuple):
    check: Check
    roll: Roll

    @property
    def band(self) -> Band | None:
        difficulty = self.check.difficulty
        return None if difficulty is None else band_of(self.roll.total.value, difficulty)

    @property
    def may_reroll(self) -> bool:
        """With no Difficulty only the GM knows whether it failed, so the offer stands."""
        succeeded = self.band is not None and self.band.success
        return self.check.can_fail and not succeeded and self.roll.reroll is None

    def report(self, who: str) -> Report:
        band, total = self.band, self.roll.total
        gained = self.check.steps[: band.steps][-1:] if band and band.success else ()
        return Report(
            who,
            self.roll.titled(self.check.name),
            number(total.value),
            f"{band} against {self.check.difficulty}" if band else "",
            band.success if band else None,
            (total.working, *gained),
        )


def roll_check(check: Check, reroll: Reroll | None = None, who: str = "") -> Rolling[Checked]:
    face = yield from d20(f"{who}: {check.name}" if who else check.name)
    return Checked(check, Roll(face, check.modifiers, reroll))


def trait_check(sheet: Sheet, trait: str) -> Check:
    """An ability or skill check against the sheet's Difficulty."""
    total = sheet.numbers.total(trait)
    modifiers = Total.of(name_of(trait), total.value) if trait in ABILITIES else total
    return Check(name_of(trait), modifiers.plus(*sheet.check_penalty.terms), sheet.hero.difficulty)


def defence_roll(fighter: Fighter, defence: str, *, against_a_hit: bool = False) -> Check:
    """Dinged counts against a hit. Durability resists nothing else, but Nerve may."""
    modifiers = Total.of(name_of(defence), fighter.defences[defence].value)
    if against_a_hit or defence == "durability":
        modifiers = modifiers.plus(Term("Dinged", -fighter.status.dinged))
    return Check(name_of(defence), modifiers, None, defence)


def initiative_roll(fighter: Fighter) -> Check:
    return Check("Initiative", fighter.initiative, None, can_fail=False)


def power_check(sheet: Sheet, index: int, against: int) -> Check:
    """Mind Read and Nullify: rank plus an ability, against 10 plus the target's number."""
    power = sheet.built[index]
    rule = power.rule.check
    assert rule
    ability = sheet.numbers_using(index).total(rule.ability).value
    modifiers = Total.of("rank", power.rank).plus(
        Term(name_of(rule.ability), ability), *sheet.check_penalty.terms
    )
    return Check(power.name, modifiers, 10 + against, steps=rule.steps)
