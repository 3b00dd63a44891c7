"""The purposes that a plan can have, and the order in which each spends the points."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from keeper.brightline.analysis.plans import gains
from keeper.brightline.analysis.plans.purchases import Boost, Purchase, Ranks
from keeper.brightline.analysis.plans.search import Search, Trial, fighting, hitting, lasting
from keeper.brightline.analysis.plans.suggested import with_suggested
from keeper.brightline.analysis.plans.suited import ATTACK_SKILLS, Suited
from keeper.brightline.analysis.plans.tricks import with_each_trick
from keeper.brightline.analysis.rating import SORTS, Rating
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import name_of

# The Edges and Boosts that one plan adds for its purpose, and the ranks of each.
_MOST_OPTIONS = 3
_OPTION_RANKS = 2
# The ranks that a skill gains at a time, and the skills that a plan for skills raises.
_SKILL_RANKS = 6
_SKILLS_RAISED = 3
# With this many points left after one trick, a plan takes a second.
_POINTS_FOR_ANOTHER_TRICK = 8
# With more points than this left over, they go on abilities too, and in longer steps.
_MANY_POINTS = 12
# This keeps plans quick for a hero with very many powers.
_MOST_SUITE_MEMBERS = 12
# A power that improves only at certain ranks is raised by at most this many to reach one.
_LONGEST_CLIMB = 5
# A rank outlasts a bonus to hit, as it also pays for the rest of a suite and works with Area.
# So ranks come first unless that is worse by more than this share.
_LEEWAY_FOR_RANKS = 0.045


class Opening(NamedTuple):
    """The purchases that give a plan its name, before the rest of the points are spent."""

    name: str
    # Why, for one purchase that is advised alone: "To end fights sooner".
    reason: str
    trial: Trial
    # Tells the before and after from two ratings, if the purpose shows in them.
    figure: Callable[[Rating, Rating], str] | None = None
    is_for_lasting: bool = False
    # It is offered only if there would otherwise be too few plans.
    is_spare: bool = False
    # It is what this hero is for, so it comes first if its figure improves.
    leads: bool = False
    # Its name if the figure doesn't improve, as at the caps.
    lesser_name: str = ""


class Planner:
    """Makes plans for one legal hero at rest. New homebrew comes from the packs with those ids.

    An unfinished hero's spare points go first on the skills that their archetype suggests.
    """

    def __init__(self, hero: Hero, packs: Collection[str], *, is_unfinished: bool = False) -> None:
        self._is_unfinished = is_unfinished
        self.search = Search(hero)
        self.start = self.search.start
        self._suited = Suited(self.start.sheet, packs)
        self._for_hitting = self._suited.for_hitting()
        self._for_lasting = self._suited.for_lasting()

    def _raised(self, trial: Trial, purchase: Purchase, most: int) -> Trial:
        """Return the trial with up to `most` more of a purchase.

        A power that is described rank by rank goes to where it does more, or stays as it is.
        """
        if not isinstance(purchase, Ranks) or purchase.place.sort != "powers":
            return self.search.adding_up_to(trial, purchase, most)
        at = int(purchase.place.key)
        gives = trial.sheet.built[at].gives
        for count in (*range(most, 0, -1), *range(most + 1, _LONGEST_CLIMB + 1)):
            after = self.search.adding(trial, purchase, count)
            if after and (not gives or after.sheet.built[at].gives != gives):
                return after
        return trial

    def _with_options(self, trial: Trial, options: Sequence[Purchase]) -> Trial:
        """Return the trial with the first few of those options that it can take."""
        most = len(trial.bought) + _MOST_OPTIONS
        for each in options:
            if len(trial.bought) < most:
                trial = self._raised(trial, each, _OPTION_RANKS)
        return trial

    def _with_main_attack_raised(self, trial: Trial) -> Trial:
        """Return the trial with the main attack power as high as the points and the cap allow."""
        for each in self._suited.main_attack_ranks():
            trial = self.search.adding_up_to(trial, each, trial.hero.scale)
        return trial

    def _hit_harder(self, leeway: float) -> Opening:
        trial = self.search.best(self._for_hitting, hitting, self.start)
        raised = self._with_main_attack_raised(self.start)
        ranks_first = self.search.best(self._for_hitting, hitting, raised)
        if hitting(ranks_first.rating) >= hitting(trial.rating) - leeway:
            trial = ranks_first
        trial = self._with_options(trial, self._suited.attack_options())
        reason, lesser = "To end fights sooner", "Widen your tactics"
        return Opening("Hit harder", reason, trial, gains.hitting_gain, lesser_name=lesser)

    def _with_weak_spot_covered(self, trial: Trial) -> Trial:
        """Return the trial with ranks moved to its weak spot, if the hero then lasts longer."""
        options = [
            self.search.adding(trial, swap, count)
            for swap in self._suited.swaps_for(SORTS[trial.rating.weak_spot])
            for count in range(1, swap.given_up.rank(trial.hero) + 1)
        ]
        best = max([trial, *filter(None, options)], key=lambda each: lasting(each.rating))
        return best if gains.lasting_gain(trial.rating, best.rating) else trial

    def _last_longer(self) -> Opening:
        trial = self.search.best(self._for_lasting, lasting, self.start)
        if trial is self.start and trial.left >= _OPTION_RANKS:
            trial = self._with_weak_spot_covered(trial)
        trial = self._with_options(trial, self._suited.recovery())
        reason = "To stay on your feet"
        return Opening(
            "Last longer",
            reason,
            trial,
            gains.lasting_gain,
            is_for_lasting=True,
            lesser_name="Bounce back",
        )

    def _learn_a_trick(self) -> Opening:
        trial = next(with_each_trick(self.search, self._suited, self.start), self.start)
        if trial.left >= _POINTS_FOR_ANOTHER_TRICK:
            more = with_each_trick(self.search, self._suited, trial)
            trial = next((each for each in more if 2 * each.left >= trial.left), trial)
        return Opening("Learn a trick", "For a new trick", trial)

    def _help_the_team(self) -> Opening:
        trial = self._with_options(self.start, self._suited.teamwork())
        is_spare = not self._suited.is_a_helper
        reason = "To help the team"
        return Opening(
            "Help the team",
            reason,
            trial,
            gains.helping_gain,
            is_spare=is_spare,
            leads=not is_spare,
        )

    def _practise(self, skills: Sequence[Ranks]) -> Opening:
        """Return an opening that raises those skills, and is named for the first."""
        trial = self.start
        for each in skills:
            trial = self.search.adding_up_to(trial, each, _SKILL_RANKS)
        name = f"Practise {name_of(str(skills[0].place.key))}"
        return Opening(name, "For the scenes between fights", trial, is_spare=True)

    def openings(self, leeway: float = _LEEWAY_FOR_RANKS) -> Iterator[Opening]:
        """Yield an opening for each purpose that the points can serve, the spare ones last.

        Hit harder starts with the main attack's ranks, unless that is worse by more than `leeway`.
        """
        main = (self._hit_harder(leeway), self._last_longer(), self._learn_a_trick())
        yield from (each for each in (*main, self._help_the_team()) if each.trial.bought)
        skills = self._suited.skills()
        for at, skill in enumerate(skills):
            if self.search.adding(self.start, skill):
                yield self._practise(skills[at : at + _SKILLS_RAISED])

    def with_free_ranks(self, trial: Trial) -> Trial:
        """Return the trial with every rank that costs nothing in a suite and fits the caps.

        What no cap covers stops at the hero's Scale.
        """
        powers = enumerate(trial.sheet.built)
        members = [(at, e) for at, e in powers if e.power.suite and not e.power.paid_by]
        for at, power in members[:_MOST_SUITE_MEMBERS]:
            most = power.rule.max_rank if power.rule.attack else trial.hero.scale
            trial = self._with_free(trial, Ranks(Ranked("powers", at)), most - power.rank)
        return trial

    def _with_free(self, trial: Trial, purchase: Purchase, most: int) -> Trial:
        """Return the trial with as much of a purchase as costs nothing, up to `most`."""

        def is_too_much(count: int) -> bool:
            after = self.search.adding(trial, purchase, count)
            return after is None or after.left < trial.left

        count = bisect_left(range(1, most + 1), True, key=is_too_much)
        after = self.search.adding(trial, purchase, count) if count else None
        return after or trial

    def _with_basics_raised(self, trial: Trial) -> Trial:
        """Return the trial with all but a few points spent on defences and then abilities.

        What no cap covers stops at the hero's Scale.
        """
        for each in (*self._suited.defences(), *self._suited.abilities()):
            room = trial.hero.scale - each.place.rank(trial.hero)
            # An ability's rank costs 2 points.
            most = min(room, int(trial.left - _MANY_POINTS) // 2)
            if most >= _OPTION_RANKS:
                trial = self.search.adding_up_to(trial, each, most)
        return trial

    def with_the_rest_spent(self, trial: Trial) -> Trial:
        """Return the trial with what is left spread over what the hero does between fights."""
        if self._is_unfinished:
            trial = with_suggested(self.search, trial, every_skill=True)
        trial = self._with_basics_raised(trial)
        turns = [(each, _SKILL_RANKS) for each in self._suited.skills()]
        if trial.left > _SKILL_RANKS:
            turns[1:1] = [(each, _OPTION_RANKS) for each in self._suited.movement()]
        if trial.left > 2 * _MANY_POINTS:
            turns[:0] = [(each, _OPTION_RANKS) for each in self._suited.abilities()[:2]]
        before = None
        while trial.left and trial is not before:
            before = trial
            longer = 1 + int(trial.left) // (3 * _MANY_POINTS)
            for purchase, ranks in turns:
                if trial.left:
                    trial = self._raised(trial, purchase, ranks * longer)
        return trial

    def finished(self, opening: Opening) -> Trial:
        """Spend what an opening leaves: on the fight while that is worth it, then on the rest."""
        purchases = [*self._for_hitting, *self._for_lasting]
        # Boosts are what sets Hit harder apart, and the cheap bonus to hit would fill the cap.
        plain = [each for each in purchases if not isinstance(each, Boost)]
        ranks = [e for e in plain if not (isinstance(e, Ranks) and e.place.key in ATTACK_SKILLS)]
        trial = self.search.filled(self._with_main_attack_raised(opening.trial), ranks, fighting)
        trial = self.search.filled(
            trial, purchases if trial.left > _MANY_POINTS else plain, fighting
        )
        return self.with_the_rest_spent(self.with_free_ranks(trial))

    def gain(self, opening: Opening, trial: Trial) -> str:
        """Return the before and after of a trial, in the terms of its opening's purpose."""
        figure = opening.figure(self.start.rating, trial.rating) if opening.figure else ""
        return figure or gains.purchase_gain(next(iter(opening.trial.bought)), self.start, trial)
