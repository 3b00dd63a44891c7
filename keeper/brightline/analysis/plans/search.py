"""Finding the purchases that do most for a measure, within the points and the caps."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf, log

from keeper.brightline.analysis.plans.purchases import Purchase
from keeper.brightline.analysis.rating import Rating, rating_of
from keeper.brightline.build.sheet import sheet_of
from keeper.brightline.model.hero import Hero
from keeper.core.cancelling import checkpoint

# How good a rating is for some purpose, as a logarithm, so that differences are proportions.
Measure = Callable[[Rating], float]
# A point that improves the measure by less than this share is better spent on something else.
LEAST_GAIN = 0.006
# A purchase that costs less is ranked as if it cost this, so that a free one can be ranked too.
_LEAST_COST = 0.25
# With many points left, two more ranks are bought at a step for each so many of them.
_POINTS_FOR_A_LONGER_STEP = 24
# Exchanges stop after this many new builds, divided by the points. It is a count and not a time,
# so that every computer agrees.
_EFFORT_IN_EXCHANGES = 1_400
_FEW_POINTS = 6
# It stands in for a hero who can never put anyone out.
_MOST_ATTACKS = 10_000


def hitting(rating: Rating) -> float:
    """Measure how soon a hero puts a villain out."""
    return -log(min(_MOST_ATTACKS, rating.to_win))


def lasting(rating: Rating) -> float:
    """Measure how long a hero lasts."""
    return log(rating.lasts_overall)


def fighting(rating: Rating) -> float:
    """Measure all that a hero adds to a team: hitting, lasting and helping."""
    # Hitting and lasting each make about half of the score, so this puts it on their scale.
    return 2 * log(rating.score)


class Trial:
    """A hero at rest after some purchases."""

    def __init__(self, hero: Hero, bought: Mapping[Purchase, int]) -> None:
        checkpoint()
        self.hero = hero
        # How many of each, in the order of buying.
        self.bought = bought
        self.sheet = sheet_of(hero)
        self.left: int | Fraction = self.sheet.ledger.left

    @cached_property
    def rating(self) -> Rating:
        return rating_of(self.sheet)


class Search:
    """Tries purchases on one legal hero at rest, and remembers each build that it has tried."""

    def __init__(self, hero: Hero) -> None:
        self.start = Trial(hero, {})
        self._warnings = set(self.start.sheet.advice)
        self._tried: dict[frozenset[tuple[Purchase, int]], Trial | None] = {frozenset(): self.start}

    def _if_allowed(self, trial: Trial) -> Trial | None:
        """Return the trial if it breaks no rule and adds no warning.

        A Strike or Hurl that rises past the attack cap is such a warning.
        """
        if trial.left < 0 or trial.sheet.problems:
            return None
        return trial if self._warnings.issuperset(trial.sheet.advice) else None

    def adding(self, trial: Trial, purchase: Purchase, count: int = 1) -> Trial | None:
        """Return the trial with more of a purchase, or None if that isn't allowed or possible."""
        bought = {**trial.bought, purchase: trial.bought.get(purchase, 0) + count}
        key = frozenset(bought.items())
        if key not in self._tried:
            hero = purchase.added_to(trial.hero, count)
            self._tried[key] = None if hero == trial.hero else self._if_allowed(Trial(hero, bought))
        return self._tried[key]

    def adding_up_to(self, trial: Trial, purchase: Purchase, most: int) -> Trial:
        """Return the trial with as much of a purchase as is allowed, up to `most`."""
        count = most
        while count and most:
            count = min(count, most)
            if after := self.adding(trial, purchase, count):
                trial, most = after, most - count
            else:
                count //= 2
        return trial

    def _buying(self, bought: Mapping[Purchase, int]) -> Trial | None:
        """Return the trial with exactly those purchases, or None if they aren't allowed."""
        bought = {purchase: count for purchase, count in bought.items() if count}
        key = frozenset(bought.items())
        if key not in self._tried:
            hero = self.start.hero
            for purchase, count in bought.items():
                hero = purchase.added_to(hero, count)
            self._tried[key] = self._if_allowed(Trial(hero, bought))
        return self._tried[key]

    def _step(
        self, trial: Trial, purchase: Purchase, measure: Measure
    ) -> tuple[float, Trial] | None:
        """Return the gain for each point of buying more of something, and the trial after it.

        Return None if it isn't allowed, or gains too little.
        """
        count = 1 + 2 * (int(trial.left) // _POINTS_FOR_A_LONGER_STEP)
        after = self.adding(trial, purchase, count) or self.adding(trial, purchase)
        if after is None:
            return None
        gain = measure(after.rating) - measure(trial.rating)
        rate = gain / max(_LEAST_COST, float(trial.left - after.left))
        return (rate, after) if rate >= LEAST_GAIN else None

    def filled(self, trial: Trial, purchases: Sequence[Purchase], measure: Measure) -> Trial:
        """Buy what gains most for each point, again and again, while anything is worth its cost.

        Only the leader is valued afresh at each step, as the others' rates change little.
        """
        rates = dict.fromkeys(purchases, inf)
        while rates and trial.left:
            purchase = max(rates, key=rates.__getitem__)
            step = self._step(trial, purchase, measure)
            if step is None:
                del rates[purchase]
                continue
            rates[purchase], after = step
            if rates[purchase] >= max(rates.values()):
                trial = after
        return trial

    def _making_room(self, trial: Trial, wanted: Purchase, given_up: Purchase) -> Trial | None:
        """Return the trial with one more of `wanted`, and as little less of `given_up` as fits."""
        bought = {**trial.bought, wanted: trial.bought.get(wanted, 0) + 1}
        had = trial.bought[given_up]
        options = (self._buying(bought | {given_up: n}) for n in range(had - 1, -1, -1))
        return next(filter(None, options), None)

    def best(self, purchases: Sequence[Purchase], measure: Measure, start: Trial) -> Trial:
        """Return the best purchases found for a measure, keeping those of `start`.

        The cheapest gain can fill a cap or use up the points that a better one needs. So each
        purchase is also tried first, and then in exchange for each of the others.
        """

        def worth(trial: Trial) -> float:
            return measure(trial.rating) + LEAST_GAIN * float(trial.left)

        best = self.filled(start, purchases, measure)
        useful = list(purchases)
        # With few points, there is time for what is useful only together with something else.
        if start.left > _FEW_POINTS:
            useful = [each for each in purchases if self._step(start, each, measure)]
        # The more points, the longer each exchange takes and the less one of them matters.
        limit = len(self._tried) + _EFFORT_IN_EXCHANGES // max(_FEW_POINTS, start.left)
        previous = None
        while best is not previous:
            previous = best
            for wanted in useful:
                if len(self._tried) > limit:
                    return best
                others = [
                    each for each in best.bought if each != wanted and each not in start.bought
                ]
                exchanges = [self._making_room(best, wanted, each) for each in others]
                starts = [self.adding(start, wanted), *exchanges]
                found = [self.filled(each, useful, measure) for each in starts if each]
                best = max([best, *found], key=worth)
        return best
