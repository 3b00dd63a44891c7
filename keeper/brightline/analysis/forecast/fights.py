"""One fight after another, from the tables. This loop is where a forecast's time goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.states import State, States, Step
from keeper.brightline.analysis.forecast.tables import (
    BestAttack,
    Resisting,
    Results,
    choice_for,
    pairings,
)
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import MOST_DINGED
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.rest import take_rest
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.turns import still_to_act

MOST_ROUNDS = 30
HEROES, VILLAINS = 0, 1
MISS = -1


class Ending(NamedTuple):
    # None if it is undecided.
    winner: int | None
    rounds: int
    # For each of those who fight, in order.
    out: tuple[bool, ...]


def starting_scene(scene: Scene) -> Generator[None, None, Scene]:
    """Only those who fight. Before Initiative, heroes are rested and villains unharmed."""
    fighters = []
    for each in scene.fighters:
        if each.side and scene.round:
            fighters.append(replace(each, apart=True) if each.is_mook else each)
        elif each.side and not each.helper:
            rested = (
                take_rest(each.character, "new-session")
                if isinstance(each.character, Hero)
                else each.character
            )
            fighters.append(replace(each, character=rested, harm=None, apart=True))
            yield
    # Everyone acts alone here, so the rest of the present squad have their turns to come.
    present = scene.squad_of(scene.get(scene.turn)) if scene.turn is not None else []
    begun = scene.begun - {each.key for each in present if each.key != scene.turn}
    return scene._replace(fighters=tuple(fighters), begun=begun)


def side_of(fighter: Fighter) -> int:
    return HEROES if fighter.side == "heroes" else VILLAINS


def by_soonest_out(
    attackers: Sequence[State], targets: Sequence[tuple[State, int]]
) -> Generator[None, None, list[int]]:
    """The targets' places, by how soon these attackers together would put each out."""
    alike, speeds = Counter(attackers), {}
    for target in dict.fromkeys(targets):
        speeds[target] = 0.0
        for attacker, count in alike.items():
            if (choice := attacker.arsenal.choices.get(target[0].key + target[1])) is None:
                choice = choice_for(attacker, *target)
                yield
            speeds[target] += count * choice.speed
    return sorted(range(len(targets)), key=lambda at: -speeds[targets[at]])


class Fights:
    """Its generators yield after each slow piece of work, so that a window can get on between."""

    def __init__(self, scene: Scene, states: States, tactics: Tactics, seed: int) -> None:
        """`scene` is a `starting_scene`."""
        self._scene, self._tables = scene, states
        self._focus, self._chance = tactics == "focus", Random(seed)
        self._start: list[State] = []
        self._sides = [side_of(each) for each in scene.fighters]
        self._bonuses = [each.initiative.value for each in scene.fighters]
        self._start_dinged = [each.status.dinged for each in scene.fighters]
        places = {each.key: at for at, each in enumerate(scene.fighters)}
        first = (scene.turn, *(each.key for each in still_to_act(scene)))
        self._first_round = [places[key] for key in dict.fromkeys(first) if key in places]
        self._state: list[State] = []
        self._dinged: list[int] = []
        self._standing: tuple[list[int], list[int]] = ([], [])
        # With focus, whether each side must look again at who to go for.
        self._undecided = [True, True]

    def _order(self) -> list[int]:
        everyone, bonuses = range(len(self._sides)), self._bonuses
        if self._scene.round:
            return list(everyone)
        random = self._chance.random
        # The higher bonus wins a tie.
        totals = [(int(random() * 20) + each) * 1000 + each for each in bonuses]
        return sorted(everyone, key=totals.__getitem__, reverse=True)

    def _become(self, who: int, state: State) -> None:
        was, self._state[who] = self._state[who], state
        if state.out != was.out:
            side = self._sides[who]
            (self._standing[side].remove if state.out else self._standing[side].append)(who)
            self._undecided[1 - side] = True

    def _take(self, who: int, step: Step) -> None:
        roll = self._chance.random() if len(step) > 1 else 0
        _, state, self._dinged[who] = next((each for each in step if roll < each[0]), step[-1])
        if state is not self._state[who]:
            self._become(who, state)

    def _land(self, who: int, results: Results) -> int:
        """The Steps that they failed by, or MISS."""
        roll = self._chance.random()
        for chance, state, dinged, steps in results:
            if roll < chance:
                self._dinged[who] = min(MOST_DINGED, self._dinged[who] + dinged)
                self._become(who, state)
                return steps
        return MISS

    def _pick(self, foes: Sequence[int], count: int) -> Sequence[int]:
        if self._focus or len(foes) <= count:
            return foes[:count]
        return self._chance.sample(foes, count)

    def _attack(self, me: int, user: State, choice: BestAttack, target: int) -> None:
        """Any attack but a plain one. `user` is as they were before it."""
        attack, state, dinged = choice.attack, self._state, self._dinged
        if attack is None or self._chance.random() >= choice.works:
            return
        self._become(me, user.after_using.get(choice.at) or user.using(choice.at))
        others = [each for each in self._standing[self._sides[target]] if each != target]
        caught = [target, *self._pick(others, attack.targets - 1)]
        face = self._chance.randint(1, 20) if attack.bonus and len(caught) > 1 else 0
        steps = [
            self._land(each, pairings(user, state[each])[choice.at].results(dinged[each], face))
            for each in caught
        ]
        if user.takedown and any(state[each].out and state[each].is_mook for each in caught):
            self._take_down(
                user, choice, next(e for e in caught if state[e].out and state[e].is_mook)
            )
        if max(steps) < (0 if attack.bonus else 1):
            for hit in choice.backfires:
                self._land(me, Resisting(hit, state[me]).results([(20, hit.dc.value)], dinged[me]))

    def _take_down(self, user: State, choice: BestAttack, fallen: int) -> None:
        state, foes = self._state, self._standing[self._sides[fallen]]
        while "down" in state[fallen].fighter.conditions:
            if not (mooks := [each for each in foes if state[each].is_mook]):
                return
            (fallen,) = self._pick(mooks, 1)
            self._land(
                fallen, pairings(user, state[fallen])[choice.at].results(self._dinged[fallen])
            )

    def _line_up(self, side: int) -> Iterator[None]:
        """With focus, a side's foes stand in the order that it goes for them."""
        state, foes = self._state, self._standing[1 - side]
        foes.sort()
        attackers = [state[each] for each in self._standing[side]]
        order = yield from by_soonest_out(attackers, [(state[e], self._dinged[e]) for e in foes])
        foes[:] = [foes[at] for at in order]
        self._undecided[side] = False

    def fight(self) -> Generator[None, None, Ending]:
        for fighter in self._scene.fighters[len(self._start) :]:
            self._start.append(self._tables.of(fighter))
            yield
        sides, random, focus = self._sides, self._chance.random, self._focus
        self._state = state = self._start[:]
        self._dinged = dinged = self._start_dinged[:]
        heroes, villains = list[int](), list[int]()
        self._standing = standing = heroes, villains
        for who, each in enumerate(state):
            if not each.out:
                standing[sides[who]].append(who)
        self._undecided = undecided = [True, True]
        order, rounds = self._order(), 0
        while heroes and villains and rounds < MOST_ROUNDS:
            rounds += 1
            for me in self._first_round if rounds == 1 and self._scene.round else order:
                user = state[me]
                if not user.idle:
                    if (step := user.beginnings.get(dinged[me])) is None:
                        step = user.beginning(dinged[me])
                        yield
                    self._take(me, step)
                    user = state[me]
                if not user.out:
                    side = sides[me]
                    foes = standing[1 - side]
                    if focus and undecided[side]:
                        yield from self._line_up(side)
                    target = foes[0] if focus else foes[int(random() * len(foes))]
                    victim = state[target]
                    if (choice := user.arsenal.choices.get(victim.key + dinged[target])) is None:
                        choice = choice_for(user, victim, dinged[target])
                        yield
                    if not choice.plain:
                        self._attack(me, user, choice, target)
                    else:
                        if (
                            used := user.after_using.get(choice.at) or user.using(choice.at)
                        ) is not user:
                            self._become(me, used)
                        roll = random()
                        for chance, after, more, _ in choice.results:
                            if roll < chance:
                                if more and dinged[target] < MOST_DINGED:
                                    dinged[target] += 1
                                if after is not victim:
                                    self._become(target, after)
                                    if user.takedown and after.is_mook:
                                        self._take_down(user, choice, target)
                                break
                    if not (heroes and villains):
                        break
                    user = state[me]
                if not user.idle:
                    if (step := user.endings.get(dinged[me])) is None:
                        step = user.ending(dinged[me])
                        yield
                    self._take(me, step)
        winner = None if heroes and villains else HEROES if heroes else VILLAINS
        return Ending(winner, rounds, tuple([each.out for each in state]))
