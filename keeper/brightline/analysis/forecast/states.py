"""The states that a fighter can be in, and what the engine says follows from each.

Dinged is kept beside a state and not in it, as it would multiply their number by twenty.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, count
from typing import Any

from keeper.brightline.analysis.odds import usable_attacks
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import Mark
from keeper.brightline.play.actions import Action, Playing
from keeper.brightline.play.aiming import opening_bonuses
from keeper.brightline.play.attacking import make_attack
from keeper.brightline.play.checks import Reroll
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import OUT, Hit, lands
from keeper.brightline.play.hits import suffer
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.scene import HouseRules, Scene
from keeper.brightline.play.switches import power_bar
from keeper.brightline.play.turns import end_turn, start_turn
from keeper.brightline.play.using import use, use_offers
from keeper.core.dice import Ask

# More than the most Dinged, so that a state's number and its Dinged add up to one key.
STRIDE = 128
_NOT_IN_PLAY = {"name", "id", "notes", "private_notes", "portrait", "status", "others", "story"}

# For each way that it can go: the chances summed so far, the next state, and its Dinged.
Step = list[tuple[float, "State", int]]


def is_out(fighter: Fighter) -> bool:
    return not OUT.isdisjoint(fighter.conditions)


def second_winds(scene: Scene, fighter: Fighter) -> list[Action]:
    ready = {each.at for each in fighter.effects_that("clear-dinged")}
    offers = use_offers(scene, fighter) if ready else ()
    return [
        e.action for e in offers if e.action.verb == "use" and e.action.at in ready and not e.bar
    ]


class Arsenal:
    """The attacks of every state that has just these, so that they share their tables."""

    def __init__(self, attacks: tuple[Attack, ...]) -> None:
        self.attacks = attacks
        # By a target's key. `tables.py` fills both.
        self.choices: dict[int, Any] = {}
        self.pairings: dict[int, Any] = {}


class State:
    def __init__(self, states: States, kind: str, fighter: Fighter) -> None:
        self.states, self.kind, self.fighter = states, kind, fighter
        self.key = next(states.numbers)
        self.out = is_out(fighter)
        self.is_mook = fighter.is_mook
        self.takedown = bool(fighter.effects_that("takedown"))
        self.recovers = bool(fighter.effects_that("regenerate", "clear-dinged"))
        # Nothing happens at the start or the end of its turn.
        status = fighter.status
        waits = status.timed or status.marks or any(each.per == "turn" for each in status.used)
        self.idle = not (self.recovers or waits or opening_bonuses(self.scene, fighter))
        self.arsenal = states.arsenal_of(self)
        self.beginnings: dict[int, Step] = {}
        self.endings: dict[int, Step] = {}
        self.after_using: dict[int, State] = {}
        self._after_hit: dict[object, tuple[State, int]] = {}

    @property
    def scene(self) -> Scene:
        return Scene((self.fighter,), self.states.rules, round=self.states.round)

    def _every_way(
        self, dinged: int, rule: Callable[[Progress], Playing[None]], faces: tuple[int, ...] = ()
    ) -> Iterator[tuple[float, Fighter]]:
        """Through every face of every die that the rule asks for, with no choice taken."""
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
        # Two dice are 400 ways. Any more are taken to show 10.
        for face in range(1, 21) if len(faces) < 2 else (10,):
            for chance, fighter in self._every_way(dinged, rule, (*faces, face)):
                yield chance * (1 if len(faces) < 2 else 20), fighter

    def _step(self, dinged: int, rule: Callable[[Progress], Playing[None]]) -> Step:
        chances: dict[tuple[State, int], float] = {}
        for chance, fighter in self._every_way(dinged, rule):
            reached = self.states.like(self, fighter), fighter.status.dinged
            chances[reached] = chances.get(reached, 0) + chance
        return [
            (total, *each)
            for total, each in zip(accumulate(chances.values()), chances, strict=True)
        ]

    def _turn_part(
        self, known: dict[int, Step], dinged: int, rule: Callable[[Progress], Playing[None]]
    ) -> Step:
        if self.recovers or not dinged:
            known[dinged] = self._step(dinged, rule)
        else:
            unhurt = known.get(0) or self._turn_part(known, 0, rule)
            known[dinged] = [(chance, state, dinged) for chance, state, _ in unhurt]
        return known[dinged]

    def beginning(self, dinged: int) -> Step:
        def begin(play: Progress) -> Playing[None]:
            yield from start_turn(play, 0)
            for action in second_winds(play.scene, play.get(0))[:1]:
                yield from use(play, action)

        return self._turn_part(self.beginnings, dinged, begin)

    def ending(self, dinged: int) -> Step:
        return self._turn_part(self.endings, dinged, lambda play: end_turn(play, 0))

    def forget(self) -> None:
        for each in (self.beginnings, self.endings, self.after_using, self._after_hit):
            each.clear()

    def place_of(self, attack: Attack) -> int:
        """Among all their attacks, usable or not."""
        own = [(each.name, each.key) for each in self.fighter.attacks]
        return own.index((attack.name, attack.key))

    def using(self, at: int) -> State:
        """After that attack of its arsenal has worked, and its Limits have bitten."""
        play = Progress(self.scene)
        playing = make_attack(play, Action("attack", 0, self.place_of(self.arsenal.attacks[at])))
        wanted = next(playing, None)
        with suppress(StopIteration):  # That is how a rule says that it has finished.
            while wanted:
                wanted = playing.send((20,) if isinstance(wanted, Ask) else False)
        self.after_using[at] = self.states.like(self, play.get(0))
        return self.after_using[at]

    def after_hit(
        self, hit: Hit, steps: int, mark: Mark | None, also: str | None, *, rerolled: bool
    ) -> tuple[State, int]:
        """With the Dinged that it adds."""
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
    def __init__(self, scene: Scene) -> None:
        self.rules: HouseRules = scene.rules
        self.round = max(1, scene.round)
        self.numbers = count(0, STRIDE)
        self.tables_filled = 0
        self._states: dict[object, State] = {}
        self._arsenals: dict[tuple[Attack, ...], Arsenal] = {}

    def of(self, fighter: Fighter) -> State:
        """Those who differ only by name share their states."""
        kind = fighter.character.model_dump_json(exclude=_NOT_IN_PLAY)
        return self._state(kind, replace(fighter, key=0, helper=None))

    def like(self, earlier: State, fighter: Fighter) -> State:
        return earlier if fighter is earlier.fighter else self._state(earlier.kind, fighter)

    def _state(self, kind: str, fighter: Fighter) -> State:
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
        usable = [] if state.out else usable_attacks(state.scene, state.fighter)
        allowed = (e for e in usable if e.power is None or not power_bar(state.fighter, e.power))
        attacks = tuple(each._replace(active=True) for each in allowed)
        return self._arsenals.setdefault(attacks, Arsenal(attacks))

    def emptying(self) -> Iterator[None]:
        """Frees the tables a piece at a time. They fill again as they are needed."""
        while self._arsenals:
            arsenal = self._arsenals.popitem()[1]
            arsenal.choices.clear()
            arsenal.pairings.clear()
            yield
        while self._states:
            self._states.popitem()[1].forget()
            yield
