"""The states that a fighter can be in, and what the engine says follows from each.

Dinged is kept beside a state and not in it, as it would multiply their number by twenty.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from typing import NamedTuple

from keeper.brightline.analysis.forecast.outcomes import Outcomes
from keeper.brightline.analysis.forecast.tables import Blow, Strike, Strikes
from keeper.brightline.model.status import Status
from keeper.brightline.model.traits import DEFENCES
from keeper.brightline.play.action_rules.attack import begin_attack
from keeper.brightline.play.actions import MakeAttack
from keeper.brightline.play.checks import Reroll
from keeper.brightline.play.effect_rules import interpose
from keeper.brightline.play.effect_rules.strike_first import opening_bonuses
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import OUT, lands
from keeper.brightline.play.hits import suffer
from keeper.brightline.play.moments import waits_for_a_moment
from keeper.brightline.play.one_action import limiting_condition
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.rolling import rerolls_for
from keeper.brightline.play.scene import HouseRules, Scene
from keeper.brightline.play.turns import renew_round_uses

# More than the most Dinged, so that a state's number and its Dinged add up to one key.
STRIDE = 128
_NOT_IN_PLAY = {"name", "id", "notes", "private_notes", "portrait", "status", "others", "story"}
# What another fighter has given that changes nothing until its holder acts.
_WAITING_GIFTS = ("check", "check-or-attack", "found")
# A mark with one of these changes later attacks on its bearer.
MARKS_THAT_CARRY = frozenset({"stack", "spread", "lasting"})

TurnRule = Callable[[Progress, int], Playing[None]]


def is_out(fighter: Fighter) -> bool:
    """Return whether a condition keeps the fighter from fighting for their side just now."""
    return not OUT.isdisjoint(fighter.conditions)


def is_only_entranced(fighter: Fighter) -> bool:
    """Return whether a shake from an ally would bring the fighter back into the fight."""
    return OUT.intersection(fighter.conditions) == {"entranced"}


class Begun(NamedTuple):
    """How the attacker's own part of an attack went."""

    state: State
    # The attack as aimed, and as Takedown would repeat it. Both are None if it didn't work.
    first: Strike | None
    further: Strike | None


class State:
    """One fighter with one set of conditions, powers and uses, and tables of what follows."""

    def __init__(self, states: States, kind: int, fighter: Fighter) -> None:
        self.states = states
        # It is the same for characters who differ in nothing that plays a part in a fight.
        self.kind = kind
        self.fighter = fighter
        self.key = next(states.numbers)
        self.out = is_out(fighter)
        self.is_mook = fighter.is_mook
        status = fighter.status
        from_others = [each for each in status.timed if each.by is not None]
        # The keys of those who keep up something of theirs, or who brought them here.
        self.kept_by = {each.by for each in from_others if each.until != "used"}
        if fighter.helper:
            self.kept_by.add(fighter.helper.by)
        self.has_round_uses = any(each.per == "round" for each in status.used)
        self.has_moments = waits_for_a_moment(fighter) or bool(status.arrivals)
        # Whether their attacks and turns can't be played apart from the rest of the scene.
        self.is_entangled = bool(
            status.follow_ups
            or any(each.gives not in _WAITING_GIFTS for each in from_others)
            or any(MARKS_THAT_CARRY.intersection(each.features) for each in status.marks)
        )
        self._regenerates = bool(fighter.effects_that("regenerate"))
        waits = status.timed or status.marks or opening_bonuses(self.scene, fighter)
        # Whether nothing happens at the start or the end of its turn.
        self.idle = not (waits or self._regenerates)
        self.has_takedown = bool(fighter.effects_that("takedown"))
        self.begun: dict[object, Outcomes[Begun]] = {}
        self._turns: dict[tuple[TurnRule, int], Outcomes[tuple[State, int]]] = {}
        self._hits: dict[object, tuple[State, int]] = {}
        self._paid: dict[object, State] = {}
        self._dinged = {0: fighter}

    @property
    def scene(self) -> Scene:
        """A scene that holds this fighter alone."""
        return Scene((self.fighter,), self.states.rules, round=self.states.round, is_forecast=True)

    def with_dinged(self, dinged: int) -> Fighter:
        """Return the fighter with that much Dinged."""
        if dinged not in self._dinged:
            self._dinged[dinged] = self.fighter.with_status(self.fighter.status.but(dinged=dinged))
        return self._dinged[dinged]

    @cached_property
    def plain(self) -> State:
        """This state with only what changes its figures: no name, Shine, uses, marks or aid.

        Odds and worth are worked out for plain states, of which there are far fewer.
        """
        status = self.fighter.status
        if any(each.by is not None for each in status.timed):
            status = status.apart_from_others()
        bare = Status(
            conditions=status.conditions,
            timed=status.timed,
            shine=0,
            mook=status.mook,
            blocked=status.blocked,
            forms_off=status.forms_off,
            fixed_loadout=status.fixed_loadout,
        )
        return self.states.plain_state(self, bare)

    @cached_property
    def has_one_action(self) -> bool:
        return bool(limiting_condition(self.fighter))

    @cached_property
    def is_only_entranced(self) -> bool:
        return is_only_entranced(self.fighter)

    @cached_property
    def can_reroll(self) -> bool:
        """Whether they have a way left to reroll any defence."""
        ways = (each for trait in DEFENCES for each in rerolls_for(self.fighter, trait))
        return any(not each.why_not(self.fighter.status) for each in ways)

    @cached_property
    def is_aided(self) -> bool:
        return bool(self.fighter.status.given("check", "check-or-attack"))

    @cached_property
    def may_be_concealed(self) -> bool:
        return bool(self.fighter.effects_that("conceal"))

    @cached_property
    def powers_on(self) -> frozenset[str]:
        return frozenset(each.key for each in self.fighter.sources if each.active)

    @cached_property
    def after_interposing(self) -> State | None:
        """This state once they have taken a hit for an ally, or None if they can't take one."""
        edges = interpose.ready_edges(self.fighter)
        if not edges:
            return None
        play = Progress(self.scene)
        interpose.use_up(play, self.fighter.key, edges[0].source.ref)
        return self._reached(play)

    @cached_property
    def in_a_new_round(self) -> State:
        """This state once its once-a-round uses have come back."""
        play = Progress(self.scene)
        renew_round_uses(play)
        return self._reached(play)

    def _reached(self, play: Progress) -> State:
        """Return the state that this fighter has come to in an action."""
        return self.states.like(self, play.get(self.fighter.key))

    def _play_turn_rule(self, rule: TurnRule, dinged: int) -> Playing[tuple[State, int]]:
        """Play the start or end of a turn, and return the new state and the change in Dinged."""
        play = Progress(self.scene.with_fighter(self.with_dinged(dinged)))
        yield from rule(play, self.fighter.key)
        return self._reached(play), play.get(self.fighter.key).status.dinged - dinged

    def turn_outcomes(self, rule: TurnRule, dinged: int) -> Outcomes[tuple[State, int]]:
        """Return the states and changes in Dinged that the start or end of a turn can bring."""
        key = rule, dinged if self._regenerates else 0
        if key not in self._turns:
            self._turns[key] = Outcomes(partial(self._play_turn_rule, *key))
        return self._turns[key]

    def beginning(self, action: MakeAttack) -> Playing[Begun]:
        """Play the attacker's own part of an attack: Unreliable, its Limits, uses and trades."""
        play = Progress(self.scene)
        aimed = yield from begin_attack(play, action)
        if aimed is None:
            return Begun(self._reached(play), None, None)
        first, further = (self.states.strikes.of(self.fighter, each) for each in aimed)
        return Begun(self._reached(play), first, further)

    def after_paying(self, reroll: Reroll) -> State:
        """Return this state once a reroll has been paid for."""
        if reroll not in self._paid:
            paid = self.fighter.with_status(reroll.paid(self.fighter.status))
            self._paid[reroll] = self.states.like(self, paid)
        return self._paid[reroll]

    def after_hit(self, blow: Blow, steps: int) -> tuple[State, int]:
        """Return the state after failing by `steps`, and how much Dinged the hit adds."""
        known = self._hits.get((blow, steps))
        if known is None:
            # Different blows often land the same thing, and then share the engine's work.
            landed = lands(blow.hit, self.fighter, steps) if steps else ()
            key = landed, bool(steps and blow.hit.is_harm), blow.mark, blow.also_leaves
            if key not in self._hits:
                play = Progress(self.scene)
                suffer(play, self.fighter.key, blow.hit, steps, blow.mark)
                play.gain(self.fighter.key, [blow.also_leaves] if blow.also_leaves else [])
                self._hits[key] = self._reached(play), play.get(self.fighter.key).status.dinged
            known = self._hits[blow, steps] = self._hits[key]
        return known

    def clear_tables(self) -> None:
        """Forget what follows this state's turns, attacks and hits, to free the memory."""
        for each in (self.begun, self._turns, self._hits, self._paid):
            each.clear()
        # A state can be its own successor, and only a slow collection frees such a circle.
        for name in ("plain", "in_a_new_round", "after_interposing"):
            vars(self).pop(name, None)


class States:
    """Every state met so far. Forecasts of similar scenes can share it."""

    def __init__(self, scene: Scene) -> None:
        self.rules: HouseRules = scene.rules
        self.round = max(1, scene.round)
        self.numbers = count(0, STRIDE)
        # It grows with the slow work that has been done, and never with the clock.
        self.tables_filled = 0
        self.strikes = Strikes(self.rules)
        self._kinds: dict[str, int] = {}
        self._states: dict[object, State] = {}

    def of(self, fighter: Fighter) -> State:
        """Return the state of a fighter who hasn't been met before."""
        text = fighter.character.model_dump_json(exclude=_NOT_IN_PLAY)
        kind = self._kinds.setdefault(text, len(self._kinds))
        # They have a place in the order, but which one makes no difference to their state.
        return self._find_or_add(kind, replace(fighter, place=0, same_build=fighter.sheet))

    def like(self, earlier: State, fighter: Fighter) -> State:
        """Return the state of `earlier`'s fighter, who has since become `fighter`."""
        return earlier if fighter is earlier.fighter else self._find_or_add(earlier.kind, fighter)

    def _find_or_add(self, kind: int, fighter: Fighter) -> State:
        """Return a fighter's state, ignoring Dinged, this turn's action and the order of uses."""
        status = fighter.status.renewing("turn")
        used = tuple(sorted(status.used, key=lambda each: (each.source, each.on)))
        if status.dinged or used != status.used:
            status = status.but(dinged=0, used=used)
        who = fighter.key, fighter.name, fighter.side, fighter.helper, fighter.hidden
        key = kind, who, status, _switches(fighter)
        found = self._states.get(key)
        if found is None:
            found = self._states[key] = State(self, kind, fighter.with_status(status))
            self.tables_filled += 1
        return found

    def plain_state(self, state: State, bare: Status) -> State:
        """Return the state that all fighters of that kind share when they have that status."""
        key = state.kind, bare, _switches(state.fighter)
        found = self._states.get(key)
        if found is None:
            fighter = state.fighter.with_status(bare)
            nameless = replace(fighter, key=0, helper=None, same_build=fighter.sheet)
            found = self._states[key] = State(self, state.kind, nameless)
        return found

    def emptying(self) -> Iterator[None]:
        """Free the tables, yielding after each piece. They fill again as they are needed."""
        yield from self.strikes.emptying()
        while self._states:
            self._states.popitem()[1].clear_tables()
            yield


def _switches(fighter: Fighter) -> tuple[tuple[bool, int], ...]:
    """Return whether each of a hero's powers is on, where that matters, and how far it has faded.

    An attack or Healing switches itself on when it is used, and does nothing in between.
    """
    found = []
    for each in fighter.powers:
        rule = each.rule
        heals = rule.play_effect is not None and rule.play_effect.does == "heal"
        is_momentary = rule.duration == "instant" and bool(rule.attack or heals)
        found.append((bool(each.power.active) and not is_momentary, each.power.faded))
    return tuple(found)
