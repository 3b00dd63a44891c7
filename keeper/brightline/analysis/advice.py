"""Single purchases, taken from a hero's plans or, for a build that breaks the rules, repairs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, zip_longest
from math import inf
from typing import NamedTuple

from keeper.brightline.analysis.plans import PLANS_WANTED, planner_for
from keeper.brightline.analysis.plans.changes import changes_between, lines_of
from keeper.brightline.analysis.plans.gains import fight_gain, purchase_gain
from keeper.brightline.analysis.plans.goals import Opening, Planner
from keeper.brightline.analysis.plans.plan import with_planned
from keeper.brightline.analysis.plans.purchases import Purchase, Ranks
from keeper.brightline.analysis.plans.repairs import reason_to_repair, repairs_for
from keeper.brightline.build.building import at_rest
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.pack import Pack

MOST_ADVICE = 4


class Advice(NamedTuple):
    """One suggested change to a build, with the hero as it would leave them."""

    what: str
    why: str
    gain: str
    # Below 0 for points that come back.
    cost: int | Fraction
    hero: Hero

    @property
    def text(self) -> str:
        """The reason and the change, such as "To end fights sooner: Blast 8 → 10"."""
        return f"{self.why}: {self.what}"


def _is_suite_rank(purchase: Purchase, hero: Hero) -> bool:
    """Return whether a purchase raises a power in a suite, and so may pay for the others' ranks."""
    if not isinstance(purchase, Ranks) or purchase.place.sort != "powers":
        return False
    return bool(hero.powers[int(purchase.place.key)].suite)


def _purchases_alone(hero: Hero, planner: Planner, opening: Opening) -> list[Advice]:
    """Return each of an opening's purchases as advice, starting with any for the weak spot."""
    start = planner.start
    weak = start.rating.weak_spot
    for_weak_spot, others = [], []
    has_raised_a_suite = False
    for purchase, count in opening.trial.bought.items():
        trial = planner.search.adding(start, purchase, count)
        if trial is None or trial.left == start.left:
            continue
        if _is_suite_rank(purchase, start.hero):
            if has_raised_a_suite:
                continue
            has_raised_a_suite = True
            trial = planner.with_free_ranks(trial)
        advice = Advice(
            what=". ".join(lines_of(changes_between(start.sheet, trial.sheet))),
            why=opening.reason,
            gain=fight_gain(start.rating, trial.rating) or purchase_gain(purchase, start, trial),
            cost=start.left - trial.left,
            hero=with_planned(hero, trial.hero),
        )
        if opening.is_for_lasting and trial.rating.lasts[weak] > start.rating.lasts[weak]:
            for_weak_spot.append(advice._replace(why=f"{weak} are your weak spot"))
        else:
            others.append(advice)
    return for_weak_spot + others


def _purchases(hero: Hero, packs: Sequence[Pack]) -> Iterator[Advice]:
    """Yield the first purchase of each plan, then the second of each and so on, each only once."""
    planner = planner_for(hero, packs)
    # Bought alone, a bonus to hit would fill the cap and leave no room for ranks.
    openings = islice(planner.openings(leeway=inf), PLANS_WANTED)
    turns = zip_longest(*(_purchases_alone(hero, planner, each) for each in openings))
    yield from {each.what: each for each in chain.from_iterable(turns) if each}.values()


def advice_for(hero: Hero, packs: Sequence[Pack] = ()) -> list[Advice]:
    """Return up to four purchases for a hero, or three repairs if they break the rules.

    A legal hero with no points left gets none. `packs` is the homebrew that the campaign allows.
    """
    sheet = sheet_of(at_rest(hero))
    if sheet.problems:
        why = reason_to_repair(sheet)
        return [
            Advice(". ".join(e.changes), why, e.gain, e.cost, e.hero) for e in repairs_for(hero)
        ]
    if not sheet.ledger.left:
        return []
    return list(islice(_purchases(hero, packs), MOST_ADVICE))
