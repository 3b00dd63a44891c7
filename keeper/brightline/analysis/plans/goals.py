"""The purposes that a plan can have, and the order in which each spends the points."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from keeper.brightline.analysis.plans import words
from keeper.brightline.analysis.plans.purchases import Purchase, Ranks
from keeper.brightline.analysis.plans.search import Search, Trial, fighting, hitting, lasting
from keeper.brightline.analysis.plans.suited import ATTACK_SKILLS, Suited
from keeper.brightline.analysis.plans.tricks import with_each_trick
from keeper.brightline.build.ranks import Ranked
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.traits import name_of

# The Edges and Boosts that one plan adds for its purpose, and the ranks of each.
_MOST_OPTIONS = 3
_OPTION_RANKS = 2
# The ranks that a skill gains at a time, and the skills that a plan for skills raises.
_SKILL_RANKS = 4
_SKILLS_RAISED = 3
# With this many points left after one trick, a plan takes a second.
_POINTS_FOR_ANOTHER_TRICK = 8
# With more points than this left over, they go on abilities too, and in longer steps.
_MANY_POINTS = 12
_MOST_RANKS = 20


class Opening(NamedTuple):
    """The purchases that give a plan its name, before the rest of the points are spent."""

    name: str
    # Why, for one purchase that is advised alone: "To end fights sooner".
    reason: str
    trial: Trial
    # It is offered only if there would otherwise be too few plans.
    is_spare: bool = False


class Planner:
    """Makes plans for one legal hero at rest. New homebrew comes from the packs with those ids."""

    def __init__(self, hero: Hero, packs: Collection[str]) -> None:
        self.search = Search(hero)
        self.start = self.search.start
        self._suited = Suited(self.start.sheet, packs)
        self._for_hitting = self._suited.for_hitting()
        self._for_lasting = self._suited.for_lasting()

    def _with_options(self, trial: Trial, options: Sequence[Purchase]) -> Trial:
        """Return the trial with the first few of those options that it can take."""
        most = len(trial.bought) + _MOST_OPTIONS
        for each in options:
            if len(trial.bought) < most:
                trial = self.search.adding_up_to(trial, each, _OPTION_RANKS)
        return trial

    def _hit_harder(self) -> Opening:
        trial = self.search.best(self._for_hitting, hitting)
        trial = self._with_options(trial, self._suited.attack_options())
        return Opening("Hit harder", "To end fights sooner", trial)

    def _last_longer(self) -> Opening:
        trial = self.search.best(self._for_lasting, lasting)
        trial = self._with_options(trial, self._suited.recovery())
        return Opening("Last longer", "To stay on your feet", trial)

    def _learn_a_trick(self) -> Opening:
        trial = next(with_each_trick(self.search, self._suited, self.start), self.start)
        if trial.left >= _POINTS_FOR_ANOTHER_TRICK:
            more = with_each_trick(self.search, self._suited, trial)
            trial = next((each for each in more if 2 * each.left >= trial.left), trial)
        return Opening("Learn a trick", "For a new trick", trial)

    def _help_the_team(self) -> Opening:
        options = self._suited.teamwork()
        trial = self._with_options(self.start, options)
        helps_already = any(map(self._suited.has, options))
        return Opening("Help the team", "To help the team", trial, is_spare=not helps_already)

    def _practise(self, skills: Sequence[Ranks]) -> Opening:
        """Return an opening that raises those skills, and is named for the first."""
        trial = self.start
        for each in skills:
            trial = self.search.adding_up_to(trial, each, _SKILL_RANKS)
        name = f"Practise {name_of(str(skills[0].place.key))}"
        return Opening(name, "For the scenes between fights", trial, is_spare=True)

    def openings(self) -> Iterator[Opening]:
        """Yield an opening for each purpose that the points can serve, the spare ones last."""
        main = (self._hit_harder(), self._last_longer(), self._learn_a_trick())
        yield from (each for each in (*main, self._help_the_team()) if each.trial.bought)
        skills = self._suited.skills()
        for at, skill in enumerate(skills):
            if self.search.adding(self.start, skill):
                yield self._practise(skills[at : at + _SKILLS_RAISED])

    def with_free_ranks(self, trial: Trial) -> Trial:
        """Return the trial with every rank that costs nothing in a suite and fits the caps."""
        for at, power in enumerate(trial.hero.powers):
            if not power.suite or power.paid_by:
                continue
            for _ in range(_MOST_RANKS):
                after = self.search.adding(trial, Ranks(Ranked("powers", at)))
                if after is None or after.left < trial.left:
                    break
                trial = after
        return trial

    def with_the_rest_spent(self, trial: Trial) -> Trial:
        """Return the trial with what is left spread over what the hero does between fights."""
        skills = self._suited.skills()
        turns = [(each, _SKILL_RANKS) for each in skills]
        if trial.left > _SKILL_RANKS:
            turns[1:1] = [(each, _OPTION_RANKS) for each in self._suited.movement()]
        if trial.left > _MANY_POINTS:
            turns[:0] = [(each, 1) for each in islice(self._suited.abilities(), 2)]
        before = None
        while trial.left and trial is not before:
            before = trial
            longer = 1 + int(trial.left) // (2 * _MANY_POINTS)
            for purchase, ranks in turns:
                if trial.left:
                    trial = self.search.adding_up_to(trial, purchase, ranks * longer)
        return trial

    def finished(self, opening: Opening) -> Trial:
        """Spend what an opening leaves: on the fight while that is worth it, then on the rest."""
        purchases = [*self._for_hitting, *self._for_lasting]
        # Ranks come before the cheaper bonus to hit, which would fill the cap that they share.
        ranks = [
            each
            for each in self._for_hitting
            if isinstance(each, Ranks) and each.place.key not in ATTACK_SKILLS
        ]
        trial = self.search.filled(opening.trial, [*ranks, *self._for_lasting], fighting)
        trial = self.search.filled(trial, purchases, fighting)
        return self.with_the_rest_spent(self.with_free_ranks(trial))

    def gain(self, opening: Opening, trial: Trial) -> str:
        """Return the before and after of a trial, in the terms of its opening's purpose."""
        first = next(iter(opening.trial.bought))
        before = self.start.rating
        figure = ""
        if first in self._for_hitting:
            figure = words.hitting_gain(before, trial.rating)
        elif first in self._for_lasting:
            figure = words.lasting_gain(before, trial.rating)
        return figure or words.purchase_gain(first, self.start, trial)
