"""Plays whole fights from the tables. This is where a forecast's time goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from keeper.brightline.analysis.forecast import Tactics
from keeper.brightline.analysis.forecast.states import State, States, Transitions
from keeper.brightline.analysis.forecast.tables import (
    BestAttack,
    Resisting,
    Results,
    best_attack,
    pairings,
)
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.status import MOST_DINGED
from keeper.brightline.play.effect_rules.variable import with_loadout_fixed
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.rest import take_rest
from keeper.brightline.play.scene import Scene
from keeper.brightline.play.sides import as_plain_member
from keeper.brightline.play.turns import still_to_act

MOST_ROUNDS = 30
HEROES, VILLAINS = 0, 1
MISS = -1


class Ending(NamedTuple):
    """How one fight ended."""

    # HEROES or VILLAINS, or None if the fight is undecided.
    winner: int | None
    rounds: int
    # Whether each fighter of the starting scene ended out of the fight, in the scene's order.
    out: tuple[bool, ...]


def winning_side(*, heroes_stand: bool, villains_stand: bool) -> int | None:
    """Return HEROES or VILLAINS, or None while both sides have someone standing.

    If neither has, the villains win.
    """
    if heroes_stand and villains_stand:
        return None
    return HEROES if heroes_stand else VILLAINS


def starting_scene(scene: Scene) -> Generator[None, None, Scene]:
    """Return the scene that each fight starts from, holding only those who fight.

    Before Initiative, heroes are rested and villains unharmed. It yields after each rest.
    Their helpers are left out then too. Mooks always act alone, and not in squads.
    """
    fighters = []
    for each in scene.fighters:
        if each.side and scene.round:
            member = as_plain_member(each)
            fighters.append(replace(member, apart=True) if member.is_mook else member)
        elif each.side and not each.helper:
            rested = (
                take_rest(each.character, "new-session")
                if isinstance(each.character, Hero)
                else each.character
            )
            fighters.append(replace(each, character=rested, harm=None, apart=True, turned=False))
            yield
    # Everyone acts alone here, so the rest of the present squad have their turns to come.
    present = scene.squad_of(scene.get(scene.turn)) if scene.turn is not None else []
    begun = scene.begun - {each.key for each in present if each.key != scene.turn}
    fixed = tuple(map(with_loadout_fixed, fighters))
    return scene._replace(fighters=fixed, begun=begun, is_forecast=True)


def side_of(fighter: Fighter) -> int:
    """Return HEROES or VILLAINS."""
    return HEROES if fighter.side == "heroes" else VILLAINS


def by_soonest_out(
    attackers: Sequence[State], targets: Sequence[tuple[State, int]]
) -> Generator[None, None, list[int]]:
    """Return the targets' indexes, by how soon the attackers together would put each out.

    A target is a state and its Dinged. It yields after filling each table.
    """
    attacker_counts = Counter(attackers)
    speeds = dict.fromkeys(targets, 0.0)
    for target, dinged in speeds:
        for attacker, count in attacker_counts.items():
            best = attacker.arsenal.best_attacks.get(target.key + dinged)
            if best is None:
                best = best_attack(attacker, target, dinged)
                yield
            speeds[target, dinged] += count * best.speed
    return sorted(range(len(targets)), key=lambda at: -speeds[targets[at]])


class Fights:
    """Plays one fight after another from a `starting_scene`, with seeded dice.

    A fighter is known here by their index in the scene. The generators yield after each slow
    piece of work, so that a window can respond in between.
    """

    def __init__(self, scene: Scene, states: States, tactics: Tactics, seed: int) -> None:
        self._scene = scene
        self._tables = states
        self._focus = tactics == "focus"
        self._dice = Random(seed)
        self._sides = [side_of(each) for each in scene.fighters]
        self._bonuses = [each.initiative.value for each in scene.fighters]
        self._start: list[State] = []
        self._start_dinged = [each.status.dinged for each in scene.fighters]
        places = {each.key: at for at, each in enumerate(scene.fighters)}
        first = (scene.turn, *(each.key for each in still_to_act(scene)))
        self._rest_of_round = [places[key] for key in dict.fromkeys(first) if key in places]
        self._state: list[State] = []
        self._dinged: list[int] = []
        self._standing: tuple[list[int], list[int]] = ([], [])
        # With focus, whether each side must choose again which foe to attack first.
        self._must_retarget = [True, True]

    def fight(self) -> Generator[None, None, Ending]:
        """Play one fight until a side is out or MOST_ROUNDS have passed, and return its ending."""
        for fighter in self._scene.fighters[len(self._start) :]:
            self._start.append(self._tables.of(fighter))
            yield
        self._reset()
        heroes, villains = self._standing
        order = self._turn_order()
        turns = self._rest_of_round if self._scene.round else order
        rounds = 0
        while heroes and villains and rounds < MOST_ROUNDS:
            rounds += 1
            yield from self._play_round(turns)
            turns = order
        winner = winning_side(heroes_stand=bool(heroes), villains_stand=bool(villains))
        return Ending(winner, rounds, tuple([each.out for each in self._state]))

    def _reset(self) -> None:
        """Put everyone back as they are at the start of a fight."""
        self._state = self._start.copy()
        self._dinged = self._start_dinged.copy()
        self._must_retarget = [True, True]
        self._standing = ([], [])
        for who, state in enumerate(self._state):
            if not state.out:
                self._standing[self._sides[who]].append(who)

    def _turn_order(self) -> list[int]:
        """Return the order of turns, rolling Initiative unless the scene already has."""
        everyone = range(len(self._sides))
        if self._scene.round:
            return list(everyone)
        random = self._dice.random
        # The higher bonus wins a tie. One number sorts faster than a pair.
        totals = [(int(random() * 20) + each) * 1000 + each for each in self._bonuses]
        return sorted(everyone, key=totals.__getitem__, reverse=True)

    def _play_round(self, turns: Sequence[int]) -> Iterator[None]:
        """Play these fighters' turns in order, stopping as soon as a side is out."""
        # A forecast plays a million turns, so what every turn needs is looked up once.
        state, dinged, sides = self._state, self._dinged, self._sides
        focus, random = self._focus, self._dice.random
        heroes, villains = standing = self._standing
        for who in turns:
            user = state[who]
            if not user.idle:
                yield from self._start_turn(who)
                user = state[who]
            if not user.out:
                side = sides[who]
                if focus and self._must_retarget[side]:
                    yield from self._retarget(side)
                foes = standing[1 - side]
                target = foes[0] if focus else foes[int(random() * len(foes))]
                best = user.arsenal.best_attacks.get(state[target].key + dinged[target])
                if best is None:
                    best = best_attack(user, state[target], dinged[target])
                    yield
                if best.plain:
                    self._make_plain_attack(who, user, best, target)
                else:
                    self._make_any_attack(who, user, best, target)
                if not (heroes and villains):
                    return
                user = state[who]
            if not user.idle:
                yield from self._end_turn(who)

    def _start_turn(self, who: int) -> Iterator[None]:
        """Play what happens at the start of a fighter's turn."""
        state, dinged = self._state[who], self._dinged[who]
        if dinged not in state.turn_starts:
            state.fill_turn_start(dinged)
            yield
        self._follow_one(who, state.turn_starts[dinged])

    def _end_turn(self, who: int) -> Iterator[None]:
        """Play what happens at the end of a fighter's turn."""
        state, dinged = self._state[who], self._dinged[who]
        if dinged not in state.turn_ends:
            state.fill_turn_end(dinged)
            yield
        self._follow_one(who, state.turn_ends[dinged])

    def _follow_one(self, who: int, transitions: Transitions) -> None:
        """Move a fighter to the state and Dinged of one of the transitions, drawn by chance."""
        drawn = transitions[-1]
        if len(transitions) > 1:
            roll = self._dice.random()
            drawn = next((each for each in transitions if roll < each.chance_so_far), drawn)
        self._dinged[who] = drawn.dinged
        if drawn.state is not self._state[who]:
            self._set_state(who, drawn.state)

    def _set_state(self, who: int, state: State) -> None:
        """Change a fighter's state, and keep the list of who is standing up to date."""
        was_out = self._state[who].out
        self._state[who] = state
        if state.out == was_out:
            return
        side = self._sides[who]
        if state.out:
            self._standing[side].remove(who)
        else:
            self._standing[side].append(who)
        self._must_retarget[1 - side] = True

    def _retarget(self, side: int) -> Iterator[None]:
        """Sort a side's standing foes into the order in which it will attack them."""
        foes = self._standing[1 - side]
        foes.sort()
        attackers = [self._state[each] for each in self._standing[side]]
        targets = [(self._state[each], self._dinged[each]) for each in foes]
        order = yield from by_soonest_out(attackers, targets)
        foes[:] = [foes[at] for at in order]
        self._must_retarget[side] = False

    def _make_plain_attack(self, who: int, user: State, best: BestAttack, target: int) -> None:
        """Play an attack that is `plain` with one draw. `user` is the attacker's state.

        Most attacks are plain, so this repeats `_apply_result` to save a call.
        """
        used = user.states_after_attack.get(best.at) or user.after_attack(best.at)
        if used is not user:
            self._set_state(who, used)
        roll = self._dice.random()
        for chance_so_far, after, dinged_added, _ in best.results:
            if roll < chance_so_far:
                if dinged_added and self._dinged[target] < MOST_DINGED:
                    self._dinged[target] += 1
                if after is not self._state[target]:
                    self._set_state(target, after)
                    if user.takedown and after.is_mook:
                        self._play_takedown(user, best, target)
                return

    def _make_any_attack(self, who: int, user: State, best: BestAttack, target: int) -> None:
        """Play an attack that may not work, may catch several foes, or may backfire."""
        attack = best.attack
        if attack is None or self._dice.random() >= best.chance_to_work:
            return
        self._set_state(who, user.after_attack(best.at))
        others = [each for each in self._standing[self._sides[target]] if each != target]
        caught = [target, *self._pick_targets(others, attack.targets - 1)]
        shared_face = self._dice.randint(1, 20) if attack.bonus and len(caught) > 1 else 0
        worst = max([self._hit(user, best, each, shared_face) for each in caught])
        if user.takedown and (fallen := self._first_mook_out(caught)) is not None:
            self._play_takedown(user, best, fallen)
        # An attack with a roll fails by missing everyone, and one without by being resisted.
        failed = worst == MISS if attack.bonus else worst < 1
        if failed:
            self._play_backfires(who, best)

    def _pick_targets(self, foes: Sequence[int], count: int) -> Sequence[int]:
        """Return up to `count` foes: the first ones with focus, and otherwise any."""
        if self._focus or len(foes) <= count:
            return foes[:count]
        return self._dice.sample(foes, count)

    def _hit(self, user: State, best: BestAttack, target: int, face: int = 0) -> int:
        """Play the attack on one target. Return the Steps that they failed by, or MISS.

        `face` is the attack's die if it has been rolled already.
        """
        pairing = pairings(user, self._state[target])[best.at]
        return self._apply_result(target, pairing.results(self._dinged[target], face))

    def _apply_result(self, who: int, results: Results) -> int:
        """Draw one result and apply it. Return the Steps that they failed by, or MISS."""
        roll = self._dice.random()
        for chance_so_far, state, dinged_added, steps in results:
            if roll < chance_so_far:
                self._dinged[who] = min(MOST_DINGED, self._dinged[who] + dinged_added)
                self._set_state(who, state)
                return steps
        return MISS

    def _first_mook_out(self, fighters: Sequence[int]) -> int | None:
        """Return the first of those fighters who is a Mook and out of the fight, or None."""
        for who in fighters:
            if self._state[who].out and self._state[who].is_mook:
                return who
        return None

    def _play_takedown(self, user: State, best: BestAttack, fallen: int) -> None:
        """Attack one Mook after another, for as long as the last one went Down."""
        foes = self._standing[self._sides[fallen]]
        while "down" in self._state[fallen].fighter.conditions:
            mooks = [each for each in foes if self._state[each].is_mook]
            if not mooks:
                return
            (fallen,) = self._pick_targets(mooks, 1)
            self._hit(user.without_opening_bonus, best, fallen)

    def _play_backfires(self, who: int, best: BestAttack) -> None:
        """Have an attacker resist the hits that Backlash and Price turn on them."""
        for hit in best.backfires:
            resisting = Resisting(hit, self._state[who])
            self._apply_result(who, resisting.results([(20, hit.dc.value)], self._dinged[who]))
