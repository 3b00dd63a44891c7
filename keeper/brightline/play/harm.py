"""A hit, what is added to resist it, and what lands."""

from typing import NamedTuple

from keeper.brightline.model.effects import Effect, Feature
from keeper.brightline.model.traits import name_of, rulebook
from keeper.brightline.play.dinged import dinged_penalty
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
    # The part of its rank that Flurry added.
    flurry: int = 0

    @property
    def is_harm(self) -> bool:
        """Whether it does harm, and is no affliction."""
        return self.effect.harm is not None

    @property
    def dc(self) -> Total:
        """The DC to resist it: the effect's base plus the rank, and 5 more for a critical hit."""
        base = Total.of("", self.effect.base_dc)
        return base.plus(*self.rank.terms, Term("critical", CRITICAL if self.critical else 0))


def resistance(hit: Hit, target: Fighter) -> Total:
    """Return what the target adds to the die to resist that hit.

    It is their defence and the situational modifier, less Dinged against harm, and less what
    Piercing ignores of Durability.
    """
    defence = hit.effect.resisted_with
    return Total.of(name_of(defence), target.defences[defence].value).plus(
        dinged_penalty(target.status.dinged, against_harm=hit.is_harm),
        Term("Piercing", -target.pierceable if hit.piercing and defence == "durability" else 0),
        Term("situational", hit.situational),
    )


def _ladder(hit: Hit) -> tuple[tuple[str, ...], ...]:
    """Return the conditions that a hit lands, for each Step of failure."""
    return hit.effect.affliction.ladder if hit.effect.affliction else HARM_LADDER


def _rungs_climbed(hit: Hit, target: Fighter, steps: int) -> int:
    """Return how far up its ladder a hit goes: a rung for each Step of failure, up to the top.

    A Mook always takes the top rung. With the house rule, so does a Reeling target who fails
    against harm by 2 Steps or more.
    """
    finished = hit.reeling_goes_down and hit.effect.harm and "reeling" in target.conditions
    top = len(_ladder(hit))
    return top if target.is_mook or (finished and steps >= 2) else min(steps, top)


def rung(hit: Hit, target: Fighter, steps: int) -> tuple[str, ...]:
    """Return the conditions for a failure by that many Steps, before "Cannot be" applies."""
    return _ladder(hit)[_rungs_climbed(hit, target, steps) - 1]


def lands(hit: Hit, target: Fighter, steps: int) -> tuple[str, ...]:
    """Return the conditions that land after a failure by that many Steps.

    A worse failure never lands less: what they cannot be gives way to what is below it.
    """
    rungs = _ladder(hit)[: _rungs_climbed(hit, target, steps)]
    if not target.cannot_be:
        return rungs[-1]
    below = {each for lower in rungs[:-1] for each in lower}

    def worst_bearable(condition: str) -> str | None:
        """Return the condition, or else a lesser one from lower down, that the target can be."""
        lesser = (each for each in rulebook().conditions[condition].replaces if each in below)
        return next((each for each in (condition, *lesser) if each not in target.cannot_be), None)

    for conditions in reversed(rungs):
        if landed := tuple(filter(None, map(worst_bearable, conditions))):
            return landed
    return ()
