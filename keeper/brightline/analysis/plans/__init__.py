"""Whole, legal and different ways to spend a hero's points, each true to what they already are.

Nothing here keeps state between calls or touches Qt, so it can run on any thread.
"""

from collections.abc import Iterator, Sequence

from keeper.brightline.analysis.plans.changes import Change, changes_between, lines_of
from keeper.brightline.analysis.plans.gains import fight_gain
from keeper.brightline.analysis.plans.goals import Planner
from keeper.brightline.analysis.plans.plan import Plan, for_planning, with_planned
from keeper.brightline.analysis.plans.repairs import repairs_for
from keeper.brightline.analysis.plans.suggested import suggested_start
from keeper.brightline.analysis.rating import Rating
from keeper.brightline.build.building import at_rest, from_archetype
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.content.homebrew import equipped
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack
from keeper.brightline.model.traits import name_of

__all__ = ["PLANS_WANTED", "Plan", "free_ranks", "is_blank", "planner_for", "plans_for"]

PLANS_WANTED = 3
_CAP_PER_SCALE = 2
# Unlike each other, and each quick to learn.
_FIRST_ARCHETYPES = ("brick", "blaster", "mentalist")


def is_blank(hero: Hero) -> bool:
    """Return whether a hero has no archetype and has bought nothing."""
    bought = (hero.abilities, hero.defence_ranks, hero.skill_ranks, hero.powers, hero.edges)
    return not (hero.archetype or any(bought))


def planner_for(hero: Hero, packs: Sequence[Pack] = ()) -> Planner:
    """Return a planner for a legal hero, which may also choose from those packs."""
    return Planner(for_planning(equipped(hero, packs)), {each.id for each in packs})


def free_ranks(hero: Hero) -> tuple[str, ...]:
    """Return a line for the powers that a legal hero could raise for nothing, if any."""
    planner = planner_for(hero)
    raised = planner.with_free_ranks(planner.start)
    texts = ", ".join(each.text for each in changes_between(planner.start.sheet, raised.sheet))
    return (f"Free in a suite: {texts}",) if texts else ()


def _archetype_plans(hero: Hero) -> Iterator[Plan]:
    """Yield plans that start a blank hero as an archetype, for those that fit their Scale."""
    for ref in _FIRST_ARCHETYPES:
        started = from_archetype(hero, ref)
        if sheet_of(started).problems:
            continue
        planner = planner_for(started)
        started = with_planned(started, planner.with_the_rest_spent(planner.start).hero)
        sheet = sheet_of(at_rest(started))
        best = sorted(sheet.abilities, key=lambda each: -sheet.abilities[each].value)[:2]
        lines = (
            ", ".join(f"{name_of(each)} {sheet.abilities[each].value}" for each in best),
            ", ".join(f"{each.name} {each.rank}" for each in sheet.built),
            ", ".join(each.rule.name for each in sheet.edges),
            "Abilities, defences and skills to suit",
        )
        summary = hero.catalog.archetypes[ref].summary.rstrip(".")
        yield Plan(f"Start as a {sheet.archetype}", lines, summary, sheet.ledger.spent, started)


def _ranked_plans(hero: Hero, planner: Planner, today: Rating) -> list[Plan]:
    """Return a plan for each purpose that the points can serve, the one that gains most first.

    Figures are compared with `today`, as the planner may start from the suggested build.
    """
    start = planner.start
    found: dict[frozenset[Change], tuple[tuple[bool, bool, bool, bool, float], Plan]] = {}
    for opening in planner.openings():
        if len(found) >= PLANS_WANTED and opening.is_spare:
            break
        trial = planner.finished(opening)
        changes = changes_between(start.sheet, trial.sheet)
        # What the plan is named for comes first.
        leading = {each.subject for each in changes_between(start.sheet, opening.trial.sheet)}
        changes.sort(key=lambda each: each.subject not in leading)
        falls_short = bool(opening.figure and not opening.figure(start.rating, trial.rating))
        name = opening.lesser_name if falls_short and opening.lesser_name else opening.name
        gain, planned = planner.gain(opening, trial), with_planned(hero, trial.hero)
        if opening.figure and not falls_short:
            gain = opening.figure(today, trial.rating) or gain
        plan = Plan(name, lines_of(changes), gain, start.left - trial.left, planned)
        worth = 0 if opening.is_spare else trial.rating.score
        # A trick can wait while every defence is a whole Scale behind its cap.
        pairs = trial.sheet.caps.pairs.values()
        lags = not opening.figure and all(each.headroom >= _CAP_PER_SCALE for each in pairs)
        order = (opening.is_spare, falls_short, not opening.leads, lags, -worth)
        found.setdefault(frozenset(changes), (order, plan))
    return [plan for _, plan in sorted(found.values(), key=lambda pair: pair[0])]


def _spending_plans(hero: Hero, packs: Sequence[Pack]) -> list[Plan]:
    """Return the plans for a legal hero. An unfinished one's start from the suggested build."""
    planner = planner_for(hero, packs)
    start, base = planner.start, suggested_start(planner.search)
    if base is None:
        return _ranked_plans(hero, planner, start.rating)
    raised = ", ".join(each.text for each in changes_between(start.sheet, base.sheet))
    line, cost = f"From the suggested build: {raised}", start.left - base.left
    rest = Planner(base.hero, {each.id for each in packs}, is_unfinished=True)
    plans = [
        each._replace(changes=(*each.changes, line), cost=each.cost + cost)
        for each in _ranked_plans(hero, rest, start.rating)
    ]
    gain = fight_gain(start.rating, base.rating) or "Abilities and defences to suit"
    return plans or [
        Plan("Use the suggested build", (line,), gain, cost, with_planned(hero, base.hero))
    ]


def plans_for(hero: Hero, scale: int | None = None, packs: Sequence[Pack] = ()) -> list[Plan]:
    """Return three or four plans for a hero's points, or as many as their points allow.

    With `scale`, they are for the hero at that Scale; nothing is logged. `packs` is the homebrew
    that the campaign allows. A build that breaks the rules gets repairs instead, a blank hero gets
    archetypes, and a hero with no points gets nothing.
    """
    if scale is not None:
        hero = hero.but(scale=scale)
    sheet = sheet_of(at_rest(hero))
    if sheet.problems:
        return repairs_for(hero)
    if not sheet.ledger.left:
        return []
    if is_blank(hero) and len(starts := list(_archetype_plans(hero))) >= PLANS_WANTED:
        return starts
    return _spending_plans(hero, packs)
