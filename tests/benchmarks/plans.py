"""Plans, each asked for once, so that no cache has seen the hero."""

from functools import partial

from keeper.brightline.analysis.plans import plans_for
from keeper.brightline.model.catalog import core
from tests.benchmarks.measuring import milliseconds, report
from tests.makers import archetype_hero, make_hero


def slowest(heroes, scale):
    return max(milliseconds(partial(plans_for, each, scale)) for each in heroes)


def run(scratch):
    heroes = [archetype_hero(ref) for ref in core().archetypes]
    report("Plans for the next Scale, the slowest archetype", slowest(heroes, 11), "ms", 1000)
    report("Plans for 150 points, the slowest archetype", slowest(heroes, 20), "ms", 1000)
    report("Repairs for two Scales less, the slowest archetype", slowest(heroes, 8), "ms", 1000)
    report("Plans for a blank hero", slowest([make_hero()], 14), "ms", 1000)
