"""What an attack does to a state, as chances. The odds and the effects are the engine's."""

from __future__ import annotations

from typing import NamedTuple

from keeper.brightline.analysis.endurance import Endurance, chances_of
from keeper.brightline.analysis.forecast.states import State
from keeper.brightline.analysis.odds import FacesByDC, dcs_set
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import Mark
from keeper.brightline.play.aiming import facing, hit_made, hit_of, needed
from keeper.brightline.play.attacking import mark_of
from keeper.brightline.play.backlash import backfires
from keeper.brightline.play.checks import Reroll, Roll
from keeper.brightline.play.harm import Hit

# Each result has the chances summed so far, the next state, the Dinged added, and the Steps that
# the target failed by. The chance left over is a miss. Plain tuples unpack fastest in a fight.
Results = list[tuple[float, State, int, int]]


class Resisting(Endurance):
    """One target's resistance to one hit, with the states that it can lead to."""

    def __init__(
        self, hit: Hit, target: State, mark: Mark | None = None, also: str | None = None
    ) -> None:
        fighter = target.fighter
        super().__init__(hit, fighter)
        self._hit = hit
        self._target = target
        self._mark = mark
        self._also = also
        self._has_shine = fighter.is_hero and not Reroll().why_not(fighter.status)
        self._after: dict[tuple[int, bool], tuple[State, int]] = {}

    def results(self, dcs: FacesByDC, dinged: int) -> Results:
        """Return each way that the hit can end for a target with that Dinged."""
        if self.immune:
            return [(sum(faces for faces, _ in dcs) / 20, self._target, 0, 0)]
        total = 0.0
        results = []
        for chance, steps, rerolled in chances_of(
            self.faces_to_resist(dcs, dinged), self.outs, self._has_shine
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
        """Return each way that the attack can end for a target with that Dinged.

        Give the attack die's `face` when one roll serves several targets.
        """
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
    """Return a pairing with the target for each attack of the attacker's arsenal, in order."""
    arsenal = attacker.arsenal
    if target.key not in arsenal.pairings:
        arsenal.pairings[target.key] = [Pairing(attacker, each, target) for each in arsenal.attacks]
    found: list[Pairing] = arsenal.pairings[target.key]
    return found


class _Merit(NamedTuple):
    """How good an attack is. Attacks are compared by these fields, in order."""

    # One over the number of attacks that it takes to put the target out.
    speed: float
    chance_unresisted: float
    targets: int


def _chance_to_work(attack: Attack) -> float:
    """Return the chance that the attack works despite Unreliable."""
    return (20 - attack.fails_on) / 20


def _merits(attacker: State, target: State, dinged: int) -> dict[int, _Merit]:
    """Return the merit of each attack that can be made on the target, by its arsenal index."""
    merits = {}
    for at, pairing in enumerate(pairings(attacker, target)):
        if pairing.possible:
            attack = attacker.arsenal.attacks[at]
            speed, unresisted = pairing.resisting.speed_and_chance(pairing.dcs, dinged)
            works = _chance_to_work(attack)
            merits[at] = _Merit(speed * works, unresisted * works, attack.targets)
    return merits


class BestAttack:
    """The attack that would put a target out soonest, with all that playing it needs."""

    __slots__ = ("at", "attack", "backfires", "chance_to_work", "plain", "results", "speed")

    def __init__(self, attacker: State, target: State, dinged: int) -> None:
        # These stand for someone with nothing to attack with.
        self.attack: Attack | None = None
        self.at = -1
        self.speed = 0.0
        self.chance_to_work = 0.0
        self.results: Results = []
        self.backfires: list[Hit] = []
        # Whether it always works, has one target and can't backfire.
        self.plain = False
        merits = _merits(attacker, target, dinged)
        if not merits:
            return
        self.at = max(merits, key=merits.__getitem__)
        self.attack = attack = attacker.arsenal.attacks[self.at]
        self.speed = merits[self.at].speed
        self.chance_to_work = _chance_to_work(attack)
        self.results = pairings(attacker, target)[self.at].results(dinged)
        rules = attacker.states.rules
        self.backfires = [hit for hit, _ in backfires(attacker.fighter, attack.power, rules)]
        self.plain = self.chance_to_work == 1 and attack.targets == 1 and not self.backfires


def best_attack(attacker: State, target: State, dinged: int) -> BestAttack:
    """Return the best attack on a target with that Dinged, filling its table the first time."""
    known: dict[int, BestAttack] = attacker.arsenal.best_attacks
    key = target.key + dinged
    if key not in known:
        known[key] = BestAttack(attacker, target, dinged)
        attacker.states.tables_filled += 1
    return known[key]
