"""Resisting a hit, and what lands."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from keeper.brightline.model.effects import Effect
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import condition_names, name_of
from keeper.brightline.play.checks import Band, Reroll, Roll, band_of, defence_roll
from keeper.brightline.play.fighter import Fighter
from keeper.core.dice import Rolling, d20
from keeper.core.report import Report
from keeper.core.total import Term, Total
from keeper.core.words import number

HARM_LADDER = (("dinged",), ("dinged", "rattled"), ("dinged", "reeling"), ("down",))
CRITICAL = 5


class Hit(NamedTuple):
    effect: Effect
    rank: Total
    critical: bool = False
    piercing: bool = False
    # The optional rule: a Reeling target who fails by 2 Steps or more goes Down.
    reeling_goes_down: bool = False

    @property
    def dc(self) -> Total:
        base = Total.of("", self.effect.base_dc)
        return base.plus(*self.rank.terms, Term("critical", CRITICAL * self.critical))


def resistance(hit: Hit, target: Fighter) -> Total:
    """What the target adds to the die. Dinged counts against harm and never an affliction."""
    defence = hit.effect.resisted_with
    if hit.effect.harm:
        modifiers = defence_roll(target, defence, against_a_hit=True).modifiers
    else:
        modifiers = Total.of(name_of(defence), target.defences[defence].value)
    if hit.piercing and defence == "durability":
        modifiers = modifiers.plus(Term("Piercing", -target.pierceable))
    return modifiers


def rung(hit: Hit, target: Fighter, steps: int) -> tuple[str, ...]:
    """For a failure by that many Steps, before "Cannot be"."""
    ladder = hit.effect.affliction.ladder if hit.effect.affliction else HARM_LADDER
    finished = hit.reeling_goes_down and hit.effect.harm and "reeling" in target.conditions
    if target.status.mook or (finished and steps >= 2):
        return ladder[-1]
    return ladder[min(steps, len(ladder)) - 1]


def lands(hit: Hit, target: Fighter, steps: int) -> tuple[str, ...]:
    return tuple(each for each in rung(hit, target, steps) if each not in target.cannot_be)


@dataclass(frozen=True)
class Resisted:
    """One target's roll against one hit, whichever way it went."""

    hit: Hit
    target: Fighter
    roll: Roll

    @property
    def band(self) -> Band:
        return band_of(self.roll.total.value, self.hit.dc.value)

    @property
    def lands(self) -> tuple[str, ...]:
        return () if self.band.success else lands(self.hit, self.target, self.band.steps)

    @property
    def may_reroll(self) -> bool:
        return not self.band.success and self.roll.reroll is None

    @property
    def outcome(self) -> str:
        return condition_names(self.lands) or ("Resisted" if self.band.success else "No effect")

    @property
    def verdict(self) -> str:
        whole = () if self.band.success else rung(self.hit, self.target, self.band.steps)
        dropped = [each for each in whole if each not in self.lands]
        return self.outcome + (f" (cannot be {condition_names(dropped)})" if dropped else "")

    @property
    def summary(self) -> str:
        total = number(self.roll.total.value)
        return f"{self.target.name} rolls {total} against DC {self.hit.dc.value}: {self.verdict}"

    @property
    def working(self) -> tuple[str, str]:
        return (self.roll.total.working, f"{self.band} against {self.hit.dc.explained('DC')}")

    @property
    def defence(self) -> str:
        return self.hit.effect.resisted_with

    def again(self, reroll: Reroll) -> Rolling["Resisted"]:
        face = yield from d20(f"{self.target.name} rerolls")
        return replace(self, roll=Roll(face, self.roll.modifiers, reroll))

    def applied_to(self, status: Status) -> Status:
        """With the reroll paid for, if there was one."""
        if self.roll.reroll:
            status = self.roll.reroll.paid(status)
        if self.hit.effect.harm and not self.band.success:
            status = status.losing("entranced")
        return status.gaining(*self.lands)

    def report(self) -> Report:
        title = self.roll.titled(f"{name_of(self.hit.effect.resisted_with)} resistance")
        total = number(self.roll.total.value)
        return Report(self.target.name, title, total, self.verdict, not self.lands, self.working)


def resist(hit: Hit, target: Fighter, *, main: bool = False) -> Rolling[Resisted]:
    face = yield from d20(f"{target.name} resists", main=main)
    return Resisted(hit, target, Roll(face, resistance(hit, target)))
