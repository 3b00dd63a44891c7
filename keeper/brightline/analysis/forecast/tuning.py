"""Make it: the search for changes that bring an encounter to a wanted difficulty and length.

There is time to play only a few dozen changes. So a rough estimate ranks thousands, the best is
played, and its result corrects the estimate of those like it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import product
from math import log, sqrt
from typing import NamedTuple

from keeper.brightline.analysis.forecast.changes import (
    ATTACK_STEPS,
    Adjustment,
    Change,
    MainChange,
    adjusted_keys,
    combined,
    defence_steps,
    main_changes,
)
from keeper.brightline.analysis.forecast.estimate import Estimate, Estimator, estimate_of
from keeper.brightline.analysis.forecast.fights import starting_scene
from keeper.brightline.analysis.forecast.forecast import Forecast
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.tactician.played import PLAYED
from keeper.brightline.analysis.forecast.verdicts import (
    Length,
    Verdict,
    length_for,
    verdict_for,
)
from keeper.brightline.model.encounter import Encounter
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.scene import scene_of

# The heroes' chance of winning that is aimed at for each verdict, and how far off still does.
AIMS: dict[Verdict, tuple[float, float]] = {
    "easy": (0.94, 0.025),
    "fair": (0.82, 0.05),
    "hard": (0.58, 0.12),
    "desperate": (0.25, 0.1),
}
# The same for each length, in rounds.
LENGTH_AIMS: dict[Length, tuple[float, float]] = {
    "short": (3.8, 0.6),
    "medium": (6, 1),
    "long": (9.5, 1.5),
}
MOST_OFFERED = 3
NO_STEPS = (range(1), range(1))
# How much the log odds of a win fall as the estimate's danger grows.
STEEPNESS = 4
# Beyond these log odds, a forecast can't tell one walkover from another.
MOST_LOG_ODDS = 4.5
# How much the bare estimate of the odds counts, beside the corrections of changes that were played.
TRUST_IN_ESTIMATE = 10
# What a change's size counts for, beside a miss of 1 by as much as still does.
COST_OF_SIZE = 0.12
# One change that does the whole job is easier to take in than two.
SIZE_OF_COMBINING = 1
# The estimate is surest for a main change that has been played, so it pays to keep adjusting that.
COST_OF_THE_UNTRIED = 0.6
# A change is looked at after each of these batches of fights, and dropped if it is off the mark.
BATCH = 40
# An offered change has had this share of a whole forecast's work, or more if it is a near thing.
LEAST_SHARE_PLAYED = 0.3
# A change is offered when it is this many standard errors inside what was asked for.
SURE = 2.5
# The work that the search gets, in the forecast's units, and what each offer adds.
SEARCH_WORK = 8_500_000
WORK_FOR_ANOTHER = 2_500_000
# The length is out of reach after this much work without an offer, or when the best change left
# costs this much. From then on the nearest length will do, and missing it counts for less.
PATIENCE = 4_500_000
COST_OUT_OF_REACH = 6
WEIGHT_OF_NEAREST_LENGTH = 0.1
# What a change that is being played when that runs out may take to finish.
OVERRUN = 900_000
# A forecast with a wider margin than this, as a crowd's has, can't tell the verdicts apart.
WIDEST_MARGIN = 10
MOST_TRIALS = 30
FEWEST_KEPT = 200


# A test of the share of wins, the share undecided and the mean rounds.
_Test = Callable[[float, float, float], bool]


class Goal(NamedTuple):
    """What the GM has asked for. With no length, anything short of a slog will do."""

    verdict: Verdict
    length: Length | None = None

    def is_met_by(self, heroes_win: float, undecided: float, rounds: float) -> bool:
        """Return whether a fight with these figures is what was asked for."""
        length = length_for(rounds)
        fits = length == self.length if self.length else length != "slog"
        return fits and verdict_for(heroes_win, undecided) == self.verdict

    def is_met_in(self, forecast: Forecast) -> bool:
        """Return whether the forecast, as it stands, is of the fight that was asked for."""
        return self.is_met_by(forecast.heroes_win, forecast.undecided, forecast.mean_rounds)


class Suggestion(NamedTuple):
    """A change, with the forecast of the encounter after it."""

    change: Change
    forecast: Forecast
    # Whether a whole forecast will all but surely find the goal met.
    meets_goal: bool


class _Candidate(NamedTuple):
    main: MainChange
    adjustment: Adjustment
    estimate: Estimate


class _Correction(NamedTuple):
    """By how much the estimate of one change was out, when it was played."""

    candidate: _Candidate
    log_odds: float
    log_rounds: float
    # It is greater for more fights, and less if nearly all went one way.
    weight: float


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def _estimated_log_odds(estimate: Estimate) -> float:
    return -STEEPNESS * estimate.danger


def _measured_log_odds(forecast: Forecast) -> float:
    """Return the log odds that the heroes don't lose, kept finite by half a fight each way."""
    losses = forecast.villains_win * forecast.fights
    odds = log((forecast.fights - losses + 0.5) / (losses + 0.5))
    return max(-MOST_LOG_ODDS, min(MOST_LOG_ODDS, odds))


def _correction(candidate: _Candidate, forecast: Forecast) -> _Correction:
    """Return how the forecast of a change differs from its estimate."""
    measured, estimated = _measured_log_odds(forecast), _estimated_log_odds(candidate.estimate)
    error = measured - estimated
    rarer = min(forecast.villains_win, 1 - forecast.villains_win)
    if rarer < 0.01 and abs(estimated) > abs(measured) and estimated * measured > 0:
        # Nearly all went as the estimate said, and so few can't show how far it was right.
        error = 0
    rounds_error = log(max(1, forecast.mean_rounds)) - candidate.estimate.rounds
    return _Correction(candidate, error, rounds_error, min(30, 1 + rarer * forecast.fights))


class _Search:
    """One search for changes that meet a goal."""

    def __init__(self, encounter: Encounter, now: Forecast, goal: Goal, states: States) -> None:
        self._states = states
        self._encounter = encounter
        self._now = now
        self._goal = goal
        self._candidates: list[_Candidate] = []
        self._corrections: list[_Correction] = []
        self._work_left = self._work_at_last_offer = SEARCH_WORK
        self._nearest_will_do = False
        chance, leeway = AIMS[goal.verdict]
        self._odds_aim = _log_odds(chance)
        self._odds_leeway = leeway / (chance * (1 - chance))

    def _miss(self, log_odds: float, log_rounds: float) -> float:
        """Return how far these figures are from the goal. Up to about 1, they meet it."""
        if self._goal.length:
            rounds, leeway = LENGTH_AIMS[self._goal.length]
            too_long = (log_rounds - log(rounds)) * rounds / leeway
        else:
            rounds, leeway = LENGTH_AIMS["long"]
            too_long = max(0, log_rounds - log(rounds)) * rounds / leeway
        weight = WEIGHT_OF_NEAREST_LENGTH if self._nearest_will_do else 1
        return ((log_odds - self._odds_aim) / self._odds_leeway) ** 2 + weight * too_long**2

    def miss_of(self, forecast: Forecast) -> float:
        """Return how far a forecast is from the goal."""
        return self._miss(_measured_log_odds(forecast), log(max(1, forecast.mean_rounds)))

    def estimating(self, ready: Sequence[Villain]) -> Iterator[None]:
        """Estimate every main change with every adjustment, yielding after each piece."""
        estimator = Estimator(self._now.scene)
        for main in main_changes(
            self._encounter, ready, helpers_come=PLAYED[self._now.tactics].whole_scene
        ):
            changed = (main.estimated_as or main.change.edit)(self._encounter, False)
            yield
            scene = yield from starting_scene(scene_of(changed, self._now.scene.rules))
            squads = estimator.squads_in(scene, adjusted_keys(changed))
            steps = (ATTACK_STEPS, defence_steps(changed)) if main.can_be_adjusted else NO_STEPS
            for foe, _, is_adjusted in squads:
                yield from foe.measuring(*(steps if is_adjusted else NO_STEPS))
            for adjustment in map(Adjustment._make, product(*steps)):
                candidate = _Candidate(main, adjustment, estimate_of(squads, adjustment))
                if main.size or adjustment.size:
                    self._candidates.append(candidate)
                else:
                    self._corrections.append(_correction(candidate, self._now))
            yield

    def _cost(self, candidate: _Candidate) -> float:
        """Return how poor a choice the candidate looks, going by what was played nearest to it."""
        main, adjustment, estimate = candidate
        total = odds = rounds = 0.0
        for played, log_odds, log_rounds, weight in self._corrections:
            apart = (
                0.02
                + 4 * (estimate.danger - played.estimate.danger) ** 2
                + 4 * (estimate.rounds - played.estimate.rounds) ** 2
                + 0.4 * (main is not played.main)
                + 0.1 * (main.sort != played.main.sort)
            )
            share = weight / apart**2
            total += share
            odds += share * log_odds
            rounds += share * log_rounds
        miss = self._miss(
            _estimated_log_odds(estimate) + odds / (total + TRUST_IN_ESTIMATE),
            estimate.rounds + rounds / total,
        )
        size = main.size / 2 + adjustment.size
        if main.size and adjustment.size:
            size += SIZE_OF_COMBINING
        is_known = any(each.candidate.main is main for each in self._corrections)
        return miss + COST_OF_SIZE * size + (0 if is_known else COST_OF_THE_UNTRIED)

    def _is_out_of_reach(self, least_cost: float) -> bool:
        """Return whether to give up on the length that was asked for."""
        is_informed = len(self._corrections) > 2
        is_tired = self._work_at_last_offer - self._work_left > PATIENCE
        return is_tired or (is_informed and least_cost > COST_OUT_OF_REACH)

    def _will_do(self, heroes_win: float, undecided: float, rounds: float) -> bool:
        """Return whether a fight with these figures is worth offering."""
        if self._goal.is_met_by(heroes_win, undecided, rounds):
            return True
        if not self._nearest_will_do or verdict_for(heroes_win, undecided) != self._goal.verdict:
            return False
        aim, _ = LENGTH_AIMS[self._goal.length or "long"]
        is_nearer = abs(rounds - aim) + 1 <= abs(self._now.mean_rounds - aim)
        return is_nearer or self._now.verdict != self._goal.verdict

    def choosing(self) -> Generator[None, None, _Candidate | None]:
        """Return the candidate that is most worth playing, or None if the search is over."""
        if self._work_left <= 0 or len(self._corrections) > MOST_TRIALS:
            return None
        costs = []
        for at, candidate in enumerate(self._candidates):
            costs.append(self._cost(candidate))
            if at % 200 == 0:
                yield
        if not self._nearest_will_do and self._is_out_of_reach(min(costs, default=0)):
            self._nearest_will_do = True
            return (yield from self.choosing())
        by_sort = defaultdict(list)
        cheapest_first = sorted(range(len(costs)), key=costs.__getitem__)
        for at in cheapest_first[1:]:
            by_sort[self._candidates[at].main.sort].append(self._candidates[at])
        best = self._candidates[cheapest_first[0]] if costs else None
        # Each choice costs more than the last, and the poorest are by now beyond saving.
        self._candidates = [
            each
            for kept in by_sort.values()
            for each in kept[: max(FEWEST_KEPT, len(kept) * 2 // 3)]
        ]
        return best

    def note_offer(self, sort: str) -> None:
        """Try no more changes of the sort that has been offered."""
        self._work_left += WORK_FOR_ANOTHER
        self._work_at_last_offer = self._work_left
        self._candidates = [each for each in self._candidates if each.main.sort != sort]

    def _passes_within(self, forecast: Forecast, errors: float, test: _Test) -> list[bool]:
        """Return whether the test is passed as each figure is that many standard errors out.

        The fights so far are the first of a whole forecast's, so the error is gone when all are.
        """
        spread = errors * sqrt(max(0, 1 - forecast.share_played) / forecast.fights)
        chance, _ = AIMS[self._goal.verdict]
        off, rounds_off = spread * sqrt(chance * (1 - chance)), spread * forecast.rounds_deviation
        return [
            test(
                min(1, max(0, forecast.heroes_win + off * wins)),
                forecast.undecided,
                forecast.mean_rounds + rounds_off * rounds,
            )
            for wins, rounds in product((-1, 0, 1), repeat=2)
        ]

    def _is_settled(self, forecast: Forecast) -> bool:
        """Return whether a change has surely met the goal, or isn't likely enough to."""
        if forecast.share_played < LEAST_SHARE_PLAYED:
            # Filling a change's tables is most of its cost, so a few more fights are cheap.
            errors = 2 if forecast.fights <= BATCH else 1
            return not any(self._passes_within(forecast, errors, self._will_do))
        sure = all(self._passes_within(forecast, SURE, self._will_do))
        return sure or not all(self._passes_within(forecast, 0, self._will_do))

    def _is_sure_of(self, forecast: Forecast, test: _Test) -> bool:
        """Return whether a whole forecast would all but surely pass the test, as this one does."""
        enough = forecast.share_played >= LEAST_SHARE_PLAYED
        return enough and all(self._passes_within(forecast, SURE, test))

    def playing(self, candidate: _Candidate) -> Generator[None, None, Suggestion]:
        """Play a change until it is settled whether it meets the goal, and learn from it."""
        change = combined(self._encounter, candidate.main.change, candidate.adjustment)
        yield
        scene = scene_of(change.edit(self._encounter, False), self._now.scene.rules)
        forecast = Forecast(scene, self._now.tactics, self._now.seed, self._states)
        while forecast.share_played < 1:
            yield from forecast.playing_one()
            if forecast.work > self._work_left + OVERRUN:
                break
            if forecast.fights % BATCH == 0 and self._is_settled(forecast):
                break
        self._work_left -= forecast.work
        self._corrections.append(_correction(candidate, forecast))
        return Suggestion(change, forecast, self._is_sure_of(forecast, self._goal.is_met_by))

    def is_worth_offering(self, tried: Suggestion) -> bool:
        """Return whether a change surely meets the goal, or its verdict if that will have to do."""
        return self._is_sure_of(tried.forecast, self._will_do)


def suggestions(
    encounter: Encounter,
    now: Forecast,
    goal: Goal,
    ready: Sequence[Villain],
    states: States | None = None,
) -> Iterator[Suggestion | None]:
    """Yield up to three changes that meet the goal, or else the one that comes closest.

    When the length is out of reach, changes that give the verdict at the nearest length follow.
    `ready` are the villains that may be brought in, and `states` takes the tables that the search
    fills. It yields None between pieces of work.
    """
    if now.margin > WIDEST_MARGIN:
        return
    search = _Search(encounter, now, goal, states or States(now.scene))
    yield from search.estimating(ready)
    offered = 0
    closest = None
    while offered < MOST_OFFERED and (candidate := (yield from search.choosing())):
        tried = yield from search.playing(candidate)
        if search.is_worth_offering(tried):
            yield tried
            offered += 1
            search.note_offer(candidate.main.sort)
        elif search.miss_of(tried.forecast) < search.miss_of(closest.forecast if closest else now):
            closest = tried
        if tried is not closest:
            tried.forecast.stop()
    if closest and not offered:
        # Its figures are shown, so they need as many fights as any other's.
        while closest.forecast.share_played < LEAST_SHARE_PLAYED:
            yield from closest.forecast.playing_one()
        closest.forecast.stop()
        yield closest
