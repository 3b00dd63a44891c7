"""A hit, what is added to resist it, and what lands."""

from typing import NamedTuple

from keeper.brightline.model.effects import Effect, Feature
from keeper.brightline.model.traits import name_of, rulebook
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.fighter import Fighter
from keeper.core.total import Term, Total

HARM_LADDER = (("dinged",), ("dinged", "rattled"), ("dinged", "reeling"), ("down",))
CRITICAL = 5
# With any of these, someone is out of the fight.
OUT = frozenset({"down", "paralysed", "entranced", "compelled", "controlled"})


class Hit(NamedTuple):
    effect: Effect
    rank: Total
    critical: bool = False
    piercing: bool = False
    # The house rule of that name.
    reeling_goes_down: bool = False
    # Added to the roll to resist.
    situational: int = 0
    features: frozenset[Feature] = frozenset()

    @property
    def dc(self) -> Total:
        base = Total.of("", self.effect.base_dc)
        return base.plus(*self.rank.terms, Term("critical", CRITICAL if self.critical else 0))


def dinged_counts(hit: Hit) -> bool:
    """Against harm, and never against an affliction."""
    return hit.effect.harm is not None


def resistance(hit: Hit, target: Fighter) -> Total:
    """What the target adds to the die."""
    defence = hit.effect.resisted_with
    return Total.of(name_of(defence), target.defences[defence].value).plus(
        Term("Dinged", -target.status.dinged * dinged_counts(hit)),
        Term("Piercing", -target.pierceable if hit.piercing and defence == "durability" else 0),
        Term("situational", hit.situational),
    )


def immunity_to(hit: Hit, target: Fighter) -> str:
    """The name of whatever keeps this hit off them by itself, if anything does."""
    harm, solid = hit.effect.harm, "phase" in hit.features
    if harm is None:
        return ""
    if isinstance(block := target.character, Villain):
        passes = block.insubstantial and harm == "kinetic" and not solid
        return "Immunity" if harm in block.immune_to else "Insubstantial" if passes else ""
    for each in target.effects_that("immunity"):
        named = () if each.source.index is None else target.power(each.source.index).covered
        if harm in named or (each.effect.harm == harm and not solid):
            return each.source.name
    return ""


def _ladder(hit: Hit) -> tuple[tuple[str, ...], ...]:
    return hit.effect.affliction.ladder if hit.effect.affliction else HARM_LADDER


def _height(hit: Hit, target: Fighter, steps: int) -> int:
    finished = hit.reeling_goes_down and hit.effect.harm and "reeling" in target.conditions
    top = len(_ladder(hit))
    return top if target.is_mook or (finished and steps >= 2) else min(steps, top)


def rung(hit: Hit, target: Fighter, steps: int) -> tuple[str, ...]:
    """For a failure by that many Steps, before "Cannot be"."""
    return _ladder(hit)[_height(hit, target, steps) - 1]


def lands(hit: Hit, target: Fighter, steps: int) -> tuple[str, ...]:
    """A worse failure never lands less: what they cannot be gives way to what is below it."""
    rungs = _ladder(hit)[: _height(hit, target, steps)]
    if not target.cannot_be:
        return rungs[-1]
    below = {each for lower in rungs[:-1] for each in lower}

    def bearable(condition: str) -> list[str]:
        lesser = (each for each in rulebook().conditions[condition].replaces if each in below)
        return [each for each in (condition, *lesser) if each not in target.cannot_be][:1]

    found = (
        tuple(e for condition in each for e in bearable(condition)) for each in reversed(rungs)
    )
    return next(filter(None, found), ())
