"""The states that a fighter can be in, and what the engine says follows from each.

Dinged is kept beside a state and not in it, as it would multiply their number by twenty.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, count
from typing import Any, NamedTuple

from keeper.brightline.analysis.odds import usable_attacks
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Mark
from keeper.brightline.play.action_rules.attack import make_attack
from keeper.brightline.play.action_rules.use_effect import effect_offers, use_effect
from keeper.brightline.play.actions import EffectAction, MakeAttack
from keeper.brightline.play.checks import Reroll
from keeper.brightline.play.effect_rules.strike_first import opening_bonuses, use_up
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import OUT, Hit, lands
from keeper.brightline.play.hits import suffer
from keeper.brightline.play.limited_uses import deed_obstacle, deed_of_attack
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import HouseRules, Scene
from keeper.brightline.play.turns import end_turn, start_turn
from keeper.brightline.play.using_powers import power_obstacle
from keeper.core.dice import Ask

# More than the most Dinged, so that a state's number and its Dinged add up to one key.
STRIDE = 128
_NOT_IN_PLAY = {"name", "id", "notes", "private_notes", "portrait", "status", "others", "story"}
# Two dice fall in 400 ways. Any more are taken to show the usual face.
_MOST_DICE_ENUMERATED = 2
_USUAL_FACE = 10


class Transition(NamedTuple):
    """One way in which the start or the end of a turn can go."""

    # The sum of its own chance and those of the transitions listed before it.
    chance_so_far: float
    state: State
    dinged: int


Transitions = list[Transition]


def is_out(fighter: Fighter) -> bool:
    """Return whether a condition has put the fighter out of the fight."""
    return not OUT.isdisjoint(fighter.conditions)


def second_winds(scene: Scene, fighter: Fighter) -> list[EffectAction]:
    """Return the actions that the fighter could take now to clear Dinged."""
    ready = {each.at for each in fighter.effects_that("clear-dinged")}
    if not ready:
        return []
    actions = (each.action for each in effect_offers(scene, fighter) if not each.obstacle)
    return [each for each in actions if isinstance(each, EffectAction) and each.source in ready]


class Arsenal:
    """A set of usable attacks, with tables that all states with that set share."""

    def __init__(self, attacks: tuple[Attack, ...]) -> None:
        self.attacks = attacks
        # `tables.py` fills both: the first by a target's key plus Dinged, the second by its key.
        self.best_attacks: dict[int, Any] = {}
        self.pairings: dict[int, Any] = {}


class State:
    """One fighter with one set of conditions and powers, and tables of what follows."""

    def __init__(self, states: States, kind: str, fighter: Fighter) -> None:
        self.states = states
        # The character as JSON, less all that plays no part in a fight.
        self.kind = kind
        self.fighter = fighter
        self.key = next(states.numbers)
        self.out = is_out(fighter)
        self.is_mook = fighter.is_mook
        self.takedown = bool(fighter.effects_that("takedown"))
        self.recovers = bool(fighter.effects_that("regenerate", "clear-dinged"))
        status = fighter.status
        waits = status.timed or status.marks or any(each.per == "turn" for each in status.used)
        # Whether nothing happens at the start or the end of its turn.
        self.idle = not (self.recovers or waits or opening_bonuses(self.scene, fighter))
        self.arsenal = states.arsenal_of(self)
        self.turn_starts: dict[int, Transitions] = {}
        self.turn_ends: dict[int, Transitions] = {}
        self.states_after_attack: dict[int, State] = {}
        self._after_hit: dict[object, tuple[State, int]] = {}

    @property
    def scene(self) -> Scene:
        """A scene that holds this fighter alone, under key 0."""
        return Scene((self.fighter,), self.states.rules, round=self.states.round, is_forecast=True)

    def _every_outcome(
        self, dinged: int, rule: Callable[[Progress], Playing[None]], faces: tuple[int, ...] = ()
    ) -> Iterator[tuple[float, Fighter]]:
        """Yield the chance and the fighter for each way that the rule's dice can fall.

        Every question is declined. `faces` are the dice that have been fixed so far.
        """
        hurt = self.fighter.with_status(self.fighter.status.but(dinged=dinged))
        play = Progress(self.scene.with_fighter(hurt))
        playing, unused = rule(play), list(faces)
        try:
            wanted = next(playing)
            while unused or not isinstance(wanted, Ask):
                wanted = playing.send((unused.pop(0),) if isinstance(wanted, Ask) else False)
        except StopIteration:
            yield 20.0 ** -len(faces), play.get(0)
            return
        if len(faces) < _MOST_DICE_ENUMERATED:
            for face in range(1, 21):
                yield from self._every_outcome(dinged, rule, (*faces, face))
        else:
            for chance, fighter in self._every_outcome(dinged, rule, (*faces, _USUAL_FACE)):
                yield chance * 20, fighter

    def _transitions(self, dinged: int, rule: Callable[[Progress], Playing[None]]) -> Transitions:
        """Return the states that the rule can lead to, with like outcomes merged."""
        chances: dict[tuple[State, int], float] = {}
        for chance, fighter in self._every_outcome(dinged, rule):
            reached = self.states.like(self, fighter), fighter.status.dinged
            chances[reached] = chances.get(reached, 0) + chance
        return [
            Transition(total, state, dinged_after)
            for total, (state, dinged_after) in zip(
                accumulate(chances.values()), chances, strict=True
            )
        ]

    def _fill(
        self, table: dict[int, Transitions], dinged: int, rule: Callable[[Progress], Playing[None]]
    ) -> None:
        """Store the rule's transitions in the table, under this Dinged."""
        if self.recovers or not dinged:
            table[dinged] = self._transitions(dinged, rule)
            return
        # Dinged changes nothing for someone who can't recover, so the unhurt entry serves.
        if 0 not in table:
            table[0] = self._transitions(0, rule)
        table[dinged] = [each._replace(dinged=dinged) for each in table[0]]

    def fill_turn_start(self, dinged: int) -> None:
        """Work out `turn_starts` for this Dinged, taking a Second Wind if one is ready."""

        def start_turn_and_recover(play: Progress) -> Playing[None]:
            yield from start_turn(play, 0)
            if actions := second_winds(play.scene, play.get(0)):
                yield from use_effect(play, actions[0])

        self._fill(self.turn_starts, dinged, start_turn_and_recover)

    def fill_turn_end(self, dinged: int) -> None:
        """Work out `turn_ends` for this Dinged."""
        self._fill(self.turn_ends, dinged, lambda play: end_turn(play, 0))

    def clear_tables(self) -> None:
        """Forget what follows this state's turns, attacks and hits, to free the memory."""
        for each in (self.turn_starts, self.turn_ends, self.states_after_attack, self._after_hit):
            each.clear()

    def place_of(self, attack: Attack) -> int:
        """Return the attack's index among all the fighter's attacks, usable or not."""
        own = [(each.name, each.key) for each in self.fighter.attacks]
        return own.index((attack.name, attack.key))

    def can_choose(self, attack: Attack) -> bool:
        """Return whether the attack's power works, or a stat block's has a use and no moment."""
        if attack.power is not None:
            return not power_obstacle(self.fighter, attack.power)
        return not deed_obstacle(self.fighter, deed_of_attack(self.fighter, self.place_of(attack)))

    def after_attack(self, at: int) -> State:
        """Return the attacker's state after using the arsenal's attack at index `at`.

        The attack is taken to work, so Limits such as Tiring and Fading apply.
        """
        if at in self.states_after_attack:
            return self.states_after_attack[at]
        play = Progress(self.scene)
        playing = make_attack(play, MakeAttack(attack=self.place_of(self.arsenal.attacks[at])))
        wanted = next(playing, None)
        with suppress(StopIteration):  # That is how a rule says that it has finished.
            while wanted:
                wanted = playing.send((20,) if isinstance(wanted, Ask) else False)
        self.states_after_attack[at] = self.states.like(self, play.get(0))
        return self.states_after_attack[at]

    @cached_property
    def without_opening_bonus(self) -> State:
        """This state once Strike First is spent. Its arsenal has the same attacks, in order."""
        play = Progress(self.scene)
        use_up(play, self.fighter)
        return self.states.like(self, play.get(0))

    def after_hit(
        self, hit: Hit, steps: int, mark: Mark | None, also: str | None, *, rerolled: bool
    ) -> tuple[State, int]:
        """Return the state after failing by `steps`, and how much Dinged the hit adds.

        `also` is a condition that the hit leaves in any case. `rerolled` spends a Shine.
        """
        landed = lands(hit, self.fighter, steps) if steps else ()
        key = landed, bool(steps and hit.effect.harm), mark, also, rerolled
        if key not in self._after_hit:
            play = Progress(self.scene)
            if rerolled:
                play.change_status(0, Reroll().paid)
            suffer(play, 0, hit, steps, mark)
            play.gain(0, [also] if also else [])
            self._after_hit[key] = self.states.like(self, play.get(0)), play.get(0).status.dinged
        return self._after_hit[key]


class States:
    """Every state met so far. Forecasts of similar scenes can share it."""

    def __init__(self, scene: Scene) -> None:
        self.rules: HouseRules = scene.rules
        self.round = max(1, scene.round)
        self.numbers = count(0, STRIDE)
        self.tables_filled = 0
        self._states: dict[object, State] = {}
        self._arsenals: dict[tuple[Attack, ...], Arsenal] = {}

    def of(self, fighter: Fighter) -> State:
        """Return the fighter's state. Those who differ only by name share one."""
        kind = fighter.character.model_dump_json(exclude=_NOT_IN_PLAY)
        return self._find_or_add(kind, replace(fighter, key=0, helper=None))

    def like(self, earlier: State, fighter: Fighter) -> State:
        """Return the state of `earlier`'s fighter, who has since become `fighter`."""
        return earlier if fighter is earlier.fighter else self._find_or_add(earlier.kind, fighter)

    def _find_or_add(self, kind: str, fighter: Fighter) -> State:
        """Return the fighter's state, ignoring Dinged and whatever involves someone else."""
        status = fighter.status.apart_from_others()
        marks = [
            e.but(dinged=0) for e in status.marks if "shake-off" in e.features and e.conditions
        ]
        status = status.but(dinged=0, marks=marks)
        powers = fighter.character.powers if isinstance(fighter.character, Hero) else ()
        key = kind, status, *((each.active, each.faded) for each in powers)
        if key not in self._states:
            self._states[key] = State(self, kind, fighter.with_status(status))
        return self._states[key]

    def arsenal_of(self, state: State) -> Arsenal:
        """Return the shared arsenal of the attacks that are usable in that state."""
        usable = [] if state.out else usable_attacks(state.scene, state.fighter)
        allowed = filter(state.can_choose, usable)
        attacks = tuple(each._replace(active=True) for each in allowed)
        return self._arsenals.setdefault(attacks, Arsenal(attacks))

    def emptying(self) -> Iterator[None]:
        """Free the tables, yielding after each piece. They fill again as they are needed."""
        while self._arsenals:
            arsenal = self._arsenals.popitem()[1]
            arsenal.best_attacks.clear()
            arsenal.pairings.clear()
            yield
        while self._states:
            self._states.popitem()[1].clear_tables()
            yield
