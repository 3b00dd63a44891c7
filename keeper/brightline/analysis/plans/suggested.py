"""The archetype's suggested build, as a start for plans and a guide for repairs."""

from fractions import Fraction

from keeper.brightline.analysis.plans.purchases import Ranks
from keeper.brightline.analysis.plans.search import Search, Trial
from keeper.brightline.analysis.plans.suited import ATTACK_SKILLS
from keeper.brightline.build.fitting import fitted_archetype
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import rulebook

# A hero is unfinished if the suggested ranks that they lack cost this share of their budget.
_UNFINISHED = Fraction(1, 4)


def suggested_ranks(hero: Hero) -> dict[Ranked, int]:
    """Return the abilities, defences and skills that a hero's archetype suggests at their Scale."""
    if hero.archetype is None:
        return {}
    fitted = fitted_archetype(hero, hero.archetype)
    ranks = {**fitted.abilities, **fitted.defence_ranks, **fitted.skill_ranks}
    return {Ranked("trait", key): rank for key, rank in ranks.items()}


def with_suggested(search: Search, trial: Trial, *, every_skill: bool) -> Trial:
    """Return the trial with ranks raised to those suggested, as far as points and caps allow.

    Without `every_skill`, the skills for outside a fight are left as they are.
    """
    for place, rank in suggested_ranks(trial.hero).items():
        if every_skill or place.key in ATTACK_SKILLS or place.key not in rulebook().skills:
            trial = search.adding_up_to(trial, Ranks(place), max(0, rank - place.rank(trial.hero)))
    return trial


def suggested_start(search: Search) -> Trial | None:
    """Return an unfinished hero with their suggested ranks for a fight, or None for any other."""
    start = search.start
    least = _UNFINISHED * start.sheet.ledger.budget
    if start.left < least:
        return None
    trial = with_suggested(search, start, every_skill=False)
    return trial if start.left - trial.left >= least else None
