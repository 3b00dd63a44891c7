"""Sensible tactics: of all that the engine offers, do what is worth most."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from keeper.brightline.analysis.forecast.roster import HEROES, Member, Roster
from keeper.brightline.analysis.forecast.states import States
from keeper.brightline.analysis.forecast.tables import FACES, Blow, Strike
from keeper.brightline.analysis.forecast.tactician.base import Choice, Tactician
from keeper.brightline.analysis.forecast.tactician.options import (
    FREE,
    MOVE,
    WHOLE_TURN,
    Arsenal,
    Kit,
    Option,
)
from keeper.brightline.analysis.forecast.tactician.trials import Trial, Trials
from keeper.brightline.analysis.forecast.tactician.worth import Worth
from keeper.brightline.play.actions import Find
from keeper.brightline.play.checks import SHINE, Reroll
from keeper.brightline.play.effect_rules.concealment import hiding_from
from keeper.brightline.play.offers import Inputs
from keeper.brightline.play.scene import Scene

# A limited attack counts for this share of its worth, so that it waits for a clearly better use.
_LIMITED_SHARE = 0.8
# The share of their own worth that someone must stand to lose before they reroll.
_LOSS_WORTH_SHINE = 0.6
_LOSS_WORTH_AN_EDGE = 0.1
# What a Shine is worth if it is kept for a reroll, as a share of its owner's worth.
_SHINE_SHARE = 0.25
# An ally Interposes if they stand to lose less than this share of what the target would.
_INTERPOSING_SHARE = 0.8
# However much an attack costs its maker, it keeps this share of what its hits are worth.
_LEAST_SHARE = 0.1
# In a crowd, a fighter has only a few allies and foes in mind.
_MOST_IN_MIND = 20
_NEIGHBOURS = 1
_FOES_IN_A_CROWD = 6
# Anything worth less than this is taken to be worth nothing.
_TRIFLE = 1e-9

# What a choice is worth, and the choice.
_Weighed = tuple[float, Choice | None]
_NOTHING: _Weighed = (_TRIFLE, None)


class _Prospect(NamedTuple):
    """What an arsenal can do to one target."""

    # The best attack on them alone, and its worth.
    worth: float
    option: Option | None
    # What they would lose to each of the arsenal's attacks that catch several.
    area_losses: list[float]


class _Plan:
    """The attacks of an arsenal that fit what is left of a turn, weighed against each target."""

    def __init__(self, attacks: list[tuple[Option, Strike, float]], *, is_alone: bool) -> None:
        # Whether it is for the last foe standing.
        self.is_alone = is_alone
        # Each attack has what it is worth apart from its hits.
        self.singles = [each for each in attacks if each[1].attack.targets == 1]
        self.areas = [each for each in attacks if each[1].attack.targets > 1]
        self.prospects: dict[int, _Prospect] = {}


def _share_of(option: Option) -> float:
    return _LIMITED_SHARE if option.is_limited else 1


def _first_in_mind(foes: list[Member]) -> list[Member]:
    """Return all those foes or, of a crowd, the first few."""
    return foes if len(foes) <= _MOST_IN_MIND else foes[:_FOES_IN_A_CROWD]


def _in_mind(roster: Roster, who: Member) -> list[Member]:
    """Return whom someone thinks of helping: all their side or, in a crowd, those beside them."""
    side = roster.sides[who.side]
    if len(side) <= _MOST_IN_MIND:
        return side
    at = side.index(who)
    beside = side[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
    entranced = [each for each in side if each.state.out and each.state.is_only_entranced]
    return beside + entranced[:1]


class Sensible(Tactician):
    """Plays both sides as a table that knows the game would."""

    def __init__(self, scene: Scene, states: States, chance: Random) -> None:
        super().__init__(scene, states, "sensible", chance)
        self._plans: dict[tuple[Arsenal, int, int, bool], _Plan] = {}
        self._searches: dict[tuple[int, int], Option] = {}
        self._hit_losses: dict[object, float] = {}
        self._uses: dict[object, list[tuple[float, Trial]]] = {}

    def preparing(self, roster: Roster) -> Iterator[None]:
        """Measure everyone against their foes. It must be run before any choice is asked for."""
        self._roster = roster
        self._worth = Worth(roster, self.options)
        self._trials = Trials(self.scene, self.states, self._worth)
        yield from self._worth.measuring()
        for who in roster.members:
            plan = self._plan(who, WHOLE_TURN)
            yield
            for foe in _first_in_mind(roster.standing[1 - who.side]):
                if foe.plain.key + foe.dinged not in plan.prospects:
                    self._prospect(plan, foe)
                    yield
            kit = self.options.kit(who.state, is_dinged=who.dinged > 0)
            for ally in _in_mind(roster, who):
                self._uses_on(kit, who, ally)
                yield

    def _plan(self, who: Member, left: int) -> _Plan:
        """Return the plan for someone's attacks with those parts of their turn left."""
        arsenal = self.options.arsenal(who.state)
        is_alone = len(self._roster.standing[1 - who.side]) == 1
        plan = self._plans.get((arsenal, left, who.side, is_alone))
        if plan is None:
            plan = self._plans[arsenal, left, who.side, is_alone] = _Plan(
                [
                    (option, strike, self._trials.side_effects(option, who))
                    for option, strike in arsenal.attacks
                    if not option.cost & ~left
                ],
                is_alone=is_alone,
            )
        return plan

    def _prospect(self, plan: _Plan, foe: Member) -> _Prospect:
        """Return what a plan's attacks can do to a foe, working it out the first time."""
        found = plan.prospects.get(foe.plain.key + foe.dinged)
        if found is None:
            loss_to = self._worth.loss_to
            best_worth, best = 0.0, None
            for option, strike, besides in plan.singles:
                loss = loss_to(strike, foe, is_alone=plan.is_alone)
                worth = _net_worth(loss * _share_of(option), besides)
                if worth > max(best_worth, _TRIFLE):
                    best_worth, best = worth, option
            areas = [loss_to(strike, foe, is_alone=plan.is_alone) for _, strike, _ in plan.areas]
            found = plan.prospects[foe.plain.key + foe.dinged] = _Prospect(best_worth, best, areas)
            self.states.tables_filled += 1
        return found

    def _best_attack(
        self, who: Member, left: int, foes: list[Member], unseen: list[Member]
    ) -> _Weighed:
        """Return the best attack. Heroes pick the target who pays best, and villains any."""
        plan = self._plan(who, left)
        known = plan.prospects
        prospects = [
            (known.get(foe.plain.key + foe.dinged) or self._prospect(plan, foe), foe)
            for foe in foes
        ]
        best = _NOTHING
        within_reach = [each for each in prospects if each[0].option and each[1] not in unseen]
        if within_reach:
            if who.side == HEROES:
                prospect, foe = max(within_reach, key=lambda each: each[0].worth)
            else:
                prospect, foe = within_reach[int(self.chance.random() * len(within_reach))]
            assert prospect.option
            best = prospect.worth, (prospect.option, (foe,))
        for at, (option, strike, besides) in enumerate(plan.areas):
            hurt = [(e.area_losses[at], foe) for e, foe in prospects if e.area_losses[at] > _TRIFLE]
            caught = self._caught(who, hurt, strike.attack.targets)
            worth = _net_worth(sum(loss for loss, _ in caught) * _share_of(option), besides)
            if caught and worth > best[0]:
                best = worth, (option, self._with_the_rest(who, caught, foes, strike))
        return best

    def _with_the_rest(
        self, who: Member, caught: list[tuple[float, Member]], weighed: list[Member], strike: Strike
    ) -> list[Member]:
        """Return an Area's targets: those chosen, and as many more of a crowd as it can catch."""
        rest = [each for each in self._roster.standing[1 - who.side] if each not in weighed]
        return [*(foe for _, foe in caught), *rest][: strike.attack.targets]

    def _caught(
        self, who: Member, hurt: list[tuple[float, Member]], most: int
    ) -> list[tuple[float, Member]]:
        """Return those whom an Area attack is put over, of all that it could hurt."""
        if len(hurt) <= most:
            return hurt
        if who.side == HEROES:
            return sorted(hurt, key=lambda each: each[0], reverse=True)[:most]
        return self.chance.sample(hurt, most)

    def _uses_on(self, kit: Kit, who: Member, target: Member) -> list[tuple[float, Trial]]:
        """Return each use of a kit that may help a member, with the worth that they would gain."""
        key = kit, target.plain.key + target.dinged, target is who
        found = self._uses.get(key)
        if found is None:
            found = self._uses[key] = []
            now = self._worth.of(target.plain, target.dinged, who.side)
            for option in kit.options:
                if not option.can_be_for(oneself=target is who):
                    continue
                for trial in self._trials.of(option, who, target):
                    dinged = max(0, target.dinged - trial.cleared)
                    gain = self._worth.of(trial.after.plain, dinged, who.side) - now
                    if gain > _TRIFLE or trial.helpers or trial.aids:
                        found.append((gain, trial))
        return found

    def _gain_from_aid(self, trial: Trial, ally: Member, foe: Member) -> float:
        """Return how much better an ally's next attack on that foe would be with the aid."""
        if ally.state.is_aided:
            return 0
        aided = Member(trial.after.fighter.key, ally.side, trial.after, ally.dinged)
        with_aid = self._prospect(self._plan(aided, WHOLE_TURN), foe).worth
        return with_aid - self._prospect(self._plan(ally, WHOLE_TURN), foe).worth

    def _gain_from_helpers(
        self, roster: Roster, trial: Trial, who: Member, attack: Choice | None
    ) -> float:
        """Return the helpers' worth, unless some are here or due, or attacking would end them."""
        helpers = (each.state.fighter.helper for each in roster.standing[who.side])
        if who.state.fighter.status.arrivals or any(e and e.by == who.key for e in helpers):
            return 0
        if attack and not trial.kept_by <= self._trials.powers_on_after(attack[0], trial.after):
            return 0
        return trial.helpers

    def _supports(
        self, roster: Roster, who: Member, kit: Kit, attack: Choice | None
    ) -> Iterator[tuple[float, Option, Member]]:
        """Yield the worth of each use of a kit, with its option and whom it is for."""
        for target in _in_mind(roster, who):
            for lasting, trial in self._uses_on(kit, who, target):
                gain = lasting
                if trial.helpers:
                    gain += self._gain_from_helpers(roster, trial, who, attack)
                elif attack and trial.aids:
                    gain += self._gain_from_aid(trial, target, attack[1][0])
                gain *= trial.chance
                if trial.shine_spent:
                    own_worth = self._worth.of(who.plain, who.dinged, who.side)
                    gain -= trial.shine_spent * _SHINE_SHARE * own_worth
                yield gain, trial.option, target

    def _foes_in_mind(self, roster: Roster, who: Member) -> list[Member]:
        """Return the foes whom someone weighs: all or, in a crowd, the first few or any few."""
        foes = roster.standing[1 - who.side]
        if who.side == HEROES or len(foes) <= _MOST_IN_MIND:
            return _first_in_mind(foes)
        return self.chance.sample(foes, _FOES_IN_A_CROWD)

    def _search(self, who: Member, unseen: list[Member], done: list[Option]) -> Choice | None:
        """Return a search for a Concealed foe who hasn't been looked for in this turn."""
        for foe in unseen:
            if (who.key, foe.key) not in self._searches:
                search = Option(Find(actor=who.key), FREE, inputs=Inputs(1), needs_whole_scene=True)
                self._searches[who.key, foe.key] = search
            if self._searches[who.key, foe.key] not in done:
                return self._searches[who.key, foe.key], (foe,)
        return None

    def choose(self, roster: Roster, who: Member, left: int, done: list[Option]) -> Choice | None:
        """Return anything that pays and leaves the attack free, or else the turn's best use."""
        state = who.state
        foes = self._foes_in_mind(roster, who)
        unseen = [
            each
            for each in foes
            if each.plain.may_be_concealed and hiding_from(state.fighter, each.state.fighter)
        ]
        if unseen and (search := self._search(who, unseen, done)):
            return search
        best_worth, best = self._best_attack(who, left, foes, unseen)
        kit = self.options.kit(state, is_dinged=who.dinged > 0)
        spare = FREE if state.has_one_action else MOVE
        for worth, option, target in self._supports(roster, who, kit, best):
            is_extra = not option.cost & ~spare
            pays = worth > (_TRIFLE if is_extra else best_worth)
            fits = not option.cost & ~left and option not in done
            if pays and fits and self._trials.is_allowed(option, who, target):
                best_worth, best = worth, (option, (target,) if option.inputs else ())
                if is_extra:
                    break
        return best

    def reroll(self, who: Member, blow: Blow, steps: int, *, is_alone: bool) -> Reroll | None:
        """Return a reroll if the failure costs enough: Shine, which is surer, for the worst."""
        for each in self.rerolls_left(who.state, blow):
            share = _LOSS_WORTH_SHINE if each == SHINE else _LOSS_WORTH_AN_EDGE
            worth = self._worth.of(who.plain, who.dinged, who.side)
            if self._worth.losses(blow, who, is_alone=is_alone)[steps] > share * worth:
                return each
        return None

    def interposes(self, ally: Member, target: Member, blow: Blow, dc: int) -> bool:
        """Return whether the ally stands to lose clearly less by the hit than its target does."""
        spared = self._loss_to_a_hit(blow, dc, target)
        return self._loss_to_a_hit(blow, dc, ally) < _INTERPOSING_SHARE * spared

    def _loss_to_a_hit(self, blow: Blow, dc: int, who: Member) -> float:
        """Return the worth that someone loses on average to a hit that has been made."""
        is_alone = len(self._roster.standing[who.side]) == 1
        key = blow, dc, who.plain.key + who.dinged, who.side, is_alone
        if key not in self._hit_losses:
            self._hit_losses[key] = self._worth.loss_to_hits(
                blow, [(len(FACES), dc)], who, is_alone=is_alone
            )
        return self._hit_losses[key]


def _net_worth(of_hits: float, besides: float) -> float:
    """Return an attack's worth with its costs, which never make it worse than doing nothing."""
    return max(of_hits + besides, of_hits * _LEAST_SHARE)
