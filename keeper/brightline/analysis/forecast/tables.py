"""What an attack does to a state, as chances. The odds and the effects are the engine's."""

from __future__ import annotations

from collections.abc import Sequence

from keeper.brightline.analysis.endurance import Withstanding, chances_of
from keeper.brightline.analysis.forecast.states import State
from keeper.brightline.analysis.odds import dcs_set
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import Mark
from keeper.brightline.play.aiming import facing, hit_made, hit_of, needed
from keeper.brightline.play.attacking import mark_of
from keeper.brightline.play.checks import Reroll, Roll
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.switches import backfires

# The chances summed so far; the next state; the Dinged added; and the Steps that they failed by.
# What is left over is a miss.
Results = list[tuple[float, State, int, int]]


class Resisting(Withstanding):
    """With the states that the hit leads to."""

    def __init__(
        self, hit: Hit, target: State, mark: Mark | None = None, also: str | None = None
    ) -> None:
        super().__init__(hit, fighter := target.fighter)
        self._hit, self._target, self._mark, self._also = hit, target, mark, also
        self._has_shine = fighter.is_hero and not Reroll().why_not(fighter.status)
        self._after: dict[tuple[int, bool], tuple[State, int]] = {}

    def results(self, dcs: Sequence[tuple[int, int]], dinged: int) -> Results:
        if self.immune:
            return [(sum(faces for faces, _ in dcs) / 20, self._target, 0, 0)]
        total, results = 0.0, []
        for chance, steps, rerolled in chances_of(
            self.needs(dcs, dinged), self.outs, self._has_shine
        ):
            if (after := self._after.get((steps, rerolled))) is None:
                after = self._target.after_hit(
                    self._hit, steps, self._mark, self._also, rerolled=rerolled
                )
                self._after[steps, rerolled] = after
            total += chance
            results.append((total, *after, steps))
        return results


class Pairing:
    """One attack against one state."""

    def __init__(self, attacker: State, attack: Attack, target: State) -> None:
        self._rules = attacker.states.rules
        self._attack, fighter = facing(attacker.fighter, attack, target.fighter)
        self._to_beat = needed(self._attack, fighter)
        self.dcs = dcs_set(self._attack, self._to_beat)
        self.possible = attack.target_must_be in (None, *fighter.conditions)
        mark = mark_of(attacker.fighter, attack) if "shake-off" in attack.features else None
        self.resisting = Resisting(
            hit_of(self._attack, self._rules), target, mark, attack.also_leaves
        )
        self._results: dict[tuple[int, int], Results] = {}

    def results(self, dinged: int, face: int = 0) -> Results:
        """With `face`, for when one die serves several targets."""
        if (known := self._results.get((dinged, face))) is None:
            dcs = self.dcs
            if face and self._attack.bonus:
                hit = hit_made(
                    self._attack, Roll(face, self._attack.bonus), self._to_beat, self._rules
                )
                dcs = [(20, hit.dc.value)] if hit else []
            known = self._results[dinged, face] = self.resisting.results(dcs, dinged)
        return known


def pairings(attacker: State, target: State) -> list[Pairing]:
    arsenal = attacker.arsenal
    if target.key not in arsenal.pairings:
        arsenal.pairings[target.key] = [Pairing(attacker, each, target) for each in arsenal.attacks]
    found: list[Pairing] = arsenal.pairings[target.key]
    return found


class BestAttack:
    """The best attack on a target: the one that would put them out soonest."""

    __slots__ = ("at", "attack", "backfires", "plain", "results", "speed", "works")

    def __init__(self, attacker: State, target: State, dinged: int) -> None:
        attacks, options = attacker.arsenal.attacks, []
        for at, each in enumerate(pairings(attacker, target)):
            if each.possible:
                speed, through = each.resisting.worth(each.dcs, dinged)
                works = (20 - attacks[at].fails_on) / 20
                options.append((speed * works, through * works, attacks[at].targets, -at))
        self.speed, _, _, last = max(options, default=(0.0, 0.0, 0, 1))
        # Below 0 for someone with nothing to attack with.
        self.at = -last
        self.attack = attack = attacks[self.at] if options else None
        self.results = pairings(attacker, target)[self.at].results(dinged) if attack else []
        self.works = (20 - attack.fails_on) / 20 if attack else 0.0
        rules = attacker.states.rules
        self.backfires = (
            [hit for hit, _ in backfires(attacker.fighter, attack.power, rules)] if attack else []
        )
        # One die, one target, and nothing to follow.
        self.plain = (
            self.works == 1 and attack is not None and attack.targets == 1 and not self.backfires
        )


def choice_for(attacker: State, target: State, dinged: int) -> BestAttack:
    choices = attacker.arsenal.choices
    if (known := choices.get(target.key + dinged)) is None:
        known = choices[target.key + dinged] = BestAttack(attacker, target, dinged)
        attacker.states.tables_filled += 1
    found: BestAttack = known
    return found
