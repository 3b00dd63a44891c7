"""What an option would do for one's own side, found by having the engine try it."""

from collections.abc import Iterator
from typing import NamedTuple

from keeper.brightline.analysis.forecast.outcomes import played_out
from keeper.brightline.analysis.forecast.roster import Member
from keeper.brightline.analysis.forecast.states import State, States
from keeper.brightline.analysis.forecast.tactician.options import Option
from keeper.brightline.analysis.forecast.tactician.worth import Worth
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import MOST_DINGED
from keeper.brightline.play.action_parts import BaseAction
from keeper.brightline.play.action_rules.attack import begin_attack
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.engine import obstacle, options_for, perform
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.reinforcements import bring_those_due
from keeper.brightline.play.scene import Scene

# An option that rolls is tried with each of these on every die, best first.
_SAMPLE_FACES = (18, 13, 8, 3)
# What a condition that ends within a turn costs, as a share of one that stays.
_BRIEF_SHARE = 0.15
_LAST_ROUND = 1000


class Trial(NamedTuple):
    """What one option does to one member of the actor's side, who may be the actor."""

    option: Option
    # The member's state if it works, and how much Dinged it can clear.
    after: State
    cleared: int
    chance: float
    shine_spent: int
    # Whether it leaves them a bonus on their next attack.
    aids: bool
    # The worth of the helpers that it brings, and the actor's powers that come on to keep them.
    helpers: float
    kept_by: frozenset[str]


class Trials:
    """Tries each option once for each plain state that it is used on."""

    def __init__(self, scene: Scene, states: States, worth: Worth) -> None:
        self._scene = scene._replace(is_forecast=False, turn=None, round=states.round)
        self._states = states
        self._worth = worth
        self._trials: dict[tuple[Option, State], list[Trial]] = {}
        self._variants: dict[tuple[Option, str], Option] = {}
        self._side_effects: dict[Option, float] = {}
        self._powers_on: dict[tuple[Option, State], frozenset[str]] = {}
        self._allowed: dict[object, bool] = {}

    def _scene_with(self, *fighters: Fighter) -> Scene:
        """Return a scene of those fighters, with the stat blocks that they might call on."""
        own = {each.key: each for each in fighters}
        block = fighters[0].character
        deeds = () if isinstance(block, Hero) else (*block.attacks, *block.actions)
        called = {each.brings.name.casefold() for each in deeds if each.brings}
        for each in self._scene.fighters:
            if called and not each.is_hero and each.character.name.casefold() in called:
                called.remove(each.character.name.casefold())
                own.setdefault(each.key, each)
        return self._scene._replace(fighters=tuple(own.values()))

    def _worth_of_helpers(self, before: Scene, after: Scene, side: int) -> float:
        """Return the worth of all who have joined, or have been called, since `before`."""
        already_here = _once_all_have_come(before)
        fighters = _once_all_have_come(after).fighters
        joined = [each for each in fighters if each.side and not already_here.find(each.key)]
        return sum(self._worth.of(self._states.of(each).plain, 0, side) for each in joined)

    def of(self, option: Option, who: Member, target: Member) -> list[Trial]:
        """Return each way of using an option on a member that changes something for them."""
        key = option, target.plain
        found = self._trials.get(key)
        if found is None:
            # With the most Dinged, one trial shows how much of any amount it would clear.
            status = target.fighter.status.without_timed(lambda each: bool(each.gives))
            patient = target.fighter.with_status(status.but(dinged=MOST_DINGED))
            scene = self._scene_with(who.fighter, patient)
            tried = (
                self._try(scene, variant, action, who, target)
                for variant, action in self._ways_to_use(scene, option, target)
            )
            found = self._trials[key] = [each for each in tried if each]
            self._states.tables_filled += 1
        return found

    def _ways_to_use(
        self, scene: Scene, option: Option, target: Member
    ) -> Iterator[tuple[Option, BaseAction]]:
        """Yield the option and its action on the target, for each thing that it can choose."""
        if option.inputs is None:
            yield option, option.action
            return
        action = option.action.but(targets=(target.key,), overruled=True)
        if not option.inputs.option_field:
            yield option, action
        for each in options_for(scene, action):
            if not each.why_not:
                chosen = {option.inputs.option_field: each.id}
                variant = Option(option.action.but(**chosen), option.cost, inputs=option.inputs)
                yield self._variants.setdefault((option, each.id), variant), action.but(**chosen)

    def _try(
        self, scene: Scene, option: Option, action: BaseAction, who: Member, target: Member
    ) -> Trial | None:
        """Return what an action does if it works, or None if it can't be done or does nothing."""
        barred = obstacle(scene, action)
        if barred and not (barred.can_overrule and action.overruled):
            return None
        results = list(_sampled(scene, action))
        best = results[0]
        patient = best.get(target.key)
        after = self._states.like(target.state, patient)
        cleared = MOST_DINGED - patient.status.dinged
        helpers = self._worth_of_helpers(scene, best, who.side)
        aids = bool(patient.status.given("check-or-attack")) and not after.out
        if after.plain is target.plain and not (cleared or helpers or aids):
            return None
        works = sum(each.get(target.key) == patient for each in results)
        actor = best.get(who.key)
        return Trial(
            option,
            after,
            cleared,
            chance=works / len(results),
            shine_spent=who.state.fighter.status.shine - actor.status.shine,
            aids=aids,
            helpers=helpers,
            kept_by=frozenset(e.helper.power for e in best.fighters if e.helper and actor.is_hero),
        )

    def is_allowed(self, option: Option, who: Member, target: Member) -> bool:
        """Return whether the engine lets an option be used on that member as things stand."""
        # Of what a plain state lacks, only a mark such as Lasting Wounds' can bar a use on it.
        marked = target.state.key + target.dinged if target.state.is_entangled else None
        key = option, who.state, target.key, target.plain, marked
        if key not in self._allowed:
            action = option.action.but(targets=(target.key,)) if option.inputs else option.action
            scene = self._scene_with(who.fighter, target.fighter)
            self._allowed[key] = obstacle(scene, action) is None
        return self._allowed[key]

    def side_effects(self, option: Option, who: Member) -> float:
        """Return what making an attack is worth apart from its hits.

        Limits and trades cost something, and any helpers that it brings are a gain.
        """
        if option not in self._side_effects:
            assert isinstance(option.action, MakeAttack)
            scene = self._scene_with(who.state.fighter)
            play = Progress(scene)
            played_out(begin_attack(play, option.action), lambda: _SAMPLE_FACES[0])
            after = self._states.like(who.state, play.get(who.key))
            change = self._worth.of(after.plain, 0, who.side) - self._worth.of(
                who.plain, 0, who.side
            )
            if after.plain.fighter.status.timed:
                change *= _BRIEF_SHARE
            helpers = self._worth_of_helpers(scene, play.scene, who.side)
            self._side_effects[option] = min(0, change) + helpers
        return self._side_effects[option]

    def powers_on_after(self, attack: Option, state: State) -> frozenset[str]:
        """Return the keys of the powers that are still on once an attack is made in that state."""
        if (attack, state) not in self._powers_on:
            assert isinstance(attack.action, MakeAttack)
            begun = played_out(state.beginning(attack.action), lambda: _SAMPLE_FACES[0])
            self._powers_on[attack, state] = begun.state.powers_on
        return self._powers_on[attack, state]


def _once_all_have_come(scene: Scene) -> Scene:
    """Return the scene with every helper who is on their way."""
    play = Progress(scene._replace(round=_LAST_ROUND))
    bring_those_due(play)
    return play.scene


def _sampled(scene: Scene, action: BaseAction) -> Iterator[Scene]:
    """Yield the scene after an action for each sample face, or once if it rolls nothing."""
    for face in _SAMPLE_FACES:
        after, has_rolled = _with_every_die(face, scene, action)
        yield after
        if not has_rolled:
            return


def _with_every_die(face: int, scene: Scene, action: BaseAction) -> tuple[Scene, bool]:
    """Return the scene after an action whose dice all show that face, and whether it had any."""
    rolled = []

    def die() -> int:
        rolled.append(face)
        return face

    after, _ = played_out(perform(scene, action), die)
    return after, bool(rolled)
