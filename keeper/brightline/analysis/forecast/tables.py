"""What an attack does to a state, as chances. The odds and the effects are the engine's."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf

from keeper.brightline.analysis.forecast.states import OUT, State
from keeper.brightline.analysis.odds import FAILED_STEPS, THROWS, dcs_set, faces_by_steps
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import Mark
from keeper.brightline.play.aiming import facing, hit_made, hit_of, needed
from keeper.brightline.play.attacking import mark_of
from keeper.brightline.play.checks import Reroll, Roll, band_of
from keeper.brightline.play.harm import Hit, dinged_counts, immunity_to, lands, resistance
from keeper.brightline.play.switches import backfires
from keeper.core.total import Total

# How many faces of the attack's die leave the target needing each face to resist.
Needs = tuple[tuple[int, int], ...]
# The chances summed so far; the next state; the Dinged added; and the Steps that they failed by.
# What is left over is a miss.
Results = list[tuple[float, State, int, int]]


@cache
def _reroll_faces(enough: int) -> tuple[int, ...]:
    """As `faces_by_steps`, for a reroll with Shine."""
    bands = [band_of(Roll(face, Total(), Reroll()).total.value, enough) for face in range(1, 21)]
    return tuple(sum((not b.success) * b.steps == steps for b in bands) for steps in range(5))


@lru_cache(maxsize=8_000)
def _chances(
    needs: Needs, outs: tuple[bool, ...], has_shine: bool
) -> tuple[tuple[float, int, bool], ...]:
    """Of each number of Steps, with and without Shine spent. The worst come first."""
    found: dict[tuple[int, bool], float] = {}
    for faces, enough in needs:
        for steps, count in enumerate(faces_by_steps(enough)):
            chance = faces * count / THROWS
            again = enumerate(_reroll_faces(enough)) if has_shine and outs[steps] else None
            for final, share in again or [(steps, 20)]:
                key = final, again is not None
                found[key] = found.get(key, 0) + chance * share / 20
    return tuple((chance, *key) for key, chance in sorted(found.items(), reverse=True) if chance)


def _harder(needs: Needs, by: int) -> Needs:
    # From here on every face fails by 4 Steps, so that the tables can be shared.
    return tuple((faces, min(45, enough + by)) for faces, enough in needs)


@lru_cache(maxsize=8_000)
def _attacks_needed(needs: Needs, outs: tuple[bool, ...], wears: tuple[bool, ...]) -> float:
    """To put them out with this attack alone, on average, as Dinged builds up."""
    chances = _chances(needs, outs, False)
    out = sum(chance for chance, steps, _ in chances if outs[steps])
    worn = sum(chance for chance, steps, _ in chances if wears[steps] and not outs[steps])
    if not worn or (harder := _harder(needs, 1)) == needs:
        return 1 / out if out else inf
    return (1 + worn * _attacks_needed(harder, outs, wears)) / (out + worn)


class Resisting:
    """One hit on one state, at any Dinged."""

    def __init__(
        self, hit: Hit, target: State, mark: Mark | None = None, also: str | None = None
    ) -> None:
        fighter = target.fighter
        self._hit, self._target, self._mark, self._also = hit, target, mark, also
        self._immune = bool(immunity_to(hit, fighter))
        self._modifier, self._per_dinged = resistance(hit, fighter).value, int(dinged_counts(hit))
        landed = [(), *(lands(hit, fighter, steps) for steps in FAILED_STEPS)]
        self._outs = tuple(not OUT.isdisjoint(each) for each in landed)
        self._wears = tuple(bool(self._per_dinged) and "dinged" in each for each in landed)
        self._has_shine = fighter.is_hero and not Reroll().why_not(fighter.status)
        self._after: dict[tuple[int, bool], tuple[State, int]] = {}

    def _needs(self, dcs: Sequence[tuple[int, int]], dinged: int) -> Needs:
        lowered = dinged * self._per_dinged - self._modifier
        return tuple((faces, max(1, min(45, dc + lowered))) for faces, dc in dcs if faces)

    def worth(self, dcs: Sequence[tuple[int, int]], dinged: int) -> tuple[float, float]:
        """How fast it puts them out, and then its chance of getting through at all."""
        if self._immune:
            return 0, 0
        needs = self._needs(dcs, dinged)
        through = sum(chance for chance, steps, _ in _chances(needs, self._outs, False) if steps)
        return 1 / _attacks_needed(needs, self._outs, self._wears), through

    def results(self, dcs: Sequence[tuple[int, int]], dinged: int) -> Results:
        if self._immune:
            return [(sum(faces for faces, _ in dcs) / 20, self._target, 0, 0)]
        total, results = 0.0, []
        for chance, steps, rerolled in _chances(
            self._needs(dcs, dinged), self._outs, self._has_shine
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
