"""Plans, each asked for once in a process, so that no cache has seen the hero."""

from functools import partial

from keeper.brightline.analysis.plans import plans_for
from keeper.brightline.model.catalog import core
from tests.benchmarks.measuring import milliseconds, report_runs
from tests.makers import archetype_hero, make_hero


def slowest(heroes, scale):
    return max(milliseconds(partial(plans_for, each, scale)) for each in heroes)


def measure():
    heroes = [archetype_hero(ref) for ref in core().archetypes]
    return {
        "Plans for the next Scale, the slowest archetype (ms)": slowest(heroes, 11),
        "Repairs for two Scales less, the slowest archetype (ms)": slowest(heroes, 8),
        "Plans for a blank hero (ms)": slowest([make_hero()], 14),
    }


def run(scratch):
    report_runs(measure)
