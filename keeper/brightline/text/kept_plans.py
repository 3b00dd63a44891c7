"""How a kept plan stands for its hero as they are now, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from keeper.brightline.analysis.plans.changes import changes_between, lines_of
from keeper.brightline.build.kept_plans import POWER_SETTINGS, with_plan
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.kept_plan import KeptPlan
from keeper.core.words import counted, listed


class PlanStanding(NamedTuple):
    """What a kept plan would still change, and whether it can be taken."""

    plan: KeptPlan
    # The hero with its changes, at its Scale or at their own if that is higher.
    trial: Hero
    changes: list[str]
    note: str
    can_be_taken: bool


def _changes(hero: Hero, planned: Hero) -> Iterator[str]:
    """Yield a short line for each thing that a plan buys, removes or rearranges."""
    was, now = sheet_of(hero), sheet_of(planned)
    yield from lines_of(changes_between(was, now))
    powers = {each.id: each for each in planned.powers}
    for each in was.built:
        after = powers.get(each.power.id)
        if after is None:
            yield f"Remove {each.name}"
        elif any(getattr(after, e) != getattr(each.power, e) for e in POWER_SETTINGS):
            yield f"{each.name} is rebuilt"
    edges = {each.edge for each in planned.edges}
    yield from (f"Remove {each.rule.name}" for each in was.edges if each.edge.edge not in edges)
    yield from ("A new Twist" for _ in planned.twists[len(hero.twists) :])


def _obstacle(hero: Hero, planned: Hero, trial: Hero) -> str:
    """Say why the hero can't yet be `planned`, or return "". `trial` is at the plan's Scale."""
    had = sheet_of(hero).problems
    if set(sheet_of(planned).problems) <= set(had):
        return ""
    later = sheet_of(trial)
    waiting = f"Waiting for Scale {trial.scale}. " if trial.scale > hero.scale else ""
    if later.ledger.left < 0:
        short = counted(-later.ledger.left, "point")
        return f"{waiting}It {'will be' if waiting else 'is'} {short} short. Try it to trim it."
    broken = next((each for each in later.problems if each not in had), "")
    return f"{waiting}{broken}".strip()


def standing_of(hero: Hero, plan: KeptPlan) -> PlanStanding:
    """Return what the plan would change in the hero as they are now, and what is in its way."""
    planned, gone = with_plan(hero, plan)
    trial = planned.but(scale=max(hero.scale, plan.scale))
    changes = list(_changes(hero, planned))
    obstacle = _obstacle(hero, planned, trial) if changes else "Nothing in it is left to do."
    left_out = f"It leaves out {listed(gone)}, which you no longer have." if gone else ""
    note = f"{obstacle or 'You have the points for it.'} {left_out}".strip()
    return PlanStanding(plan, trial, changes, note, can_be_taken=not obstacle)
