"""What an attack's dice come to against each target. The engine works out every entry."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Protocol

from keeper.brightline.analysis.endurance import Endurance
from keeper.brightline.analysis.odds import dcs_set
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.status import Mark, Status
from keeper.brightline.play.aiming import facing, hit_made, hit_of, needed
from keeper.brightline.play.attacking import mark_of
from keeper.brightline.play.backlash import backfires
from keeper.brightline.play.checks import Reroll, Roll, band_of
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import Hit
from keeper.brightline.play.hits import MARKING
from keeper.brightline.play.scene import HouseRules
from keeper.core.total import Total

FACES = range(1, 21)


class Target(Protocol):
    """A plain state, as the tables see it."""

    fighter: Fighter


@cache
def steps_failed(enough: int, reroll: Reroll | None = None) -> tuple[int, ...]:
    """Return the Steps by which each of a d20's faces fails to reach `enough`, or 0 if it does."""
    bands = (band_of(Roll(face, Total(), reroll).total.value, enough) for face in FACES)
    return tuple(0 if band.success else band.steps for band in bands)


@cache
def with_more_dinged(dinged: int, added: int) -> int:
    """Return how much Dinged someone has once a hit has added to it."""
    return Status(dinged=dinged).gaining(*["dinged"] * added).dinged


class Blow:
    """A hit apart from its DC, with how each target stands up to it."""

    def __init__(self, hit: Hit, mark: Mark | None, also_leaves: str | None) -> None:
        self.hit = hit
        self.mark = mark
        self.also_leaves = also_leaves
        self.endurances: dict[Target, Endurance] = {}

    def on(self, target: Target) -> Endurance:
        """Return how a plain state stands up to this blow."""
        found = self.endurances.get(target)
        if found is None:
            found = self.endurances[target] = Endurance(self.hit, target.fighter)
        return found


class Pairing:
    """One attack against one plain state."""

    def __init__(self, strike: Strike, target: Target) -> None:
        self._rules = strike.rules
        self._attack, fighter = facing(strike.attacker, strike.attack, target.fighter)
        self._to_beat = needed(self._attack, fighter)
        self.dcs = dcs_set(self._attack, self._to_beat)
        self.is_possible = self._attack.target_must_be in (None, *fighter.conditions)
        self.endurance = strike.blow.on(target)
        # The DC that each face of the attack's die has been found to set. A miss is None.
        self.dc_by_face: dict[int, int | None] = {}

    def dc_for(self, face: int) -> int | None:
        """Return the DC of the hit that this face of the attack's die makes, or None for a miss."""
        if face not in self.dc_by_face:
            roll = Roll(face, self._attack.bonus) if self._attack.bonus else None
            hit = hit_made(self._attack, roll, self._to_beat, self._rules)
            self.dc_by_face[face] = hit.dc.value if hit else None
        return self.dc_by_face[face]


class Strike:
    """An attack that has been aimed, with a pairing for each target that it has met."""

    def __init__(self, strikes: Strikes, attacker: Fighter, attack: Attack) -> None:
        self.rules = strikes.rules
        self.attacker = attacker
        self.attack = attack
        mark = mark_of(attacker, attack) if MARKING & attack.features else None
        if mark and "shake-off" not in attack.features:
            # Any other mark matters only to actions that are played on the whole scene.
            mark = None
        self.blow = strikes.blow_of(hit_of(attack, self.rules), mark, attack.also_leaves)
        # The blow and the DC of each hit that a failure turns on the attacker.
        self.backfires = [
            (strikes.blow_of(hit), hit.dc.value)
            for hit, _ in backfires(attacker, attack.power, self.rules)
        ]
        self.pairings: dict[Target, Pairing] = {}

    @cached_property
    def chance_to_work(self) -> float:
        """The share of uses that Unreliable lets through, for weighing the attack."""
        return (len(FACES) - self.attack.fails_on) / len(FACES)

    def on(self, target: Target) -> Pairing:
        """Return this attack's pairing with a plain state."""
        found = self.pairings.get(target)
        if found is None:
            found = self.pairings[target] = Pairing(self, target)
        return found


class Strikes:
    """Every aimed attack and blow met so far, so that equal ones share their tables."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self._strikes: dict[object, Strike] = {}
        self._blows: dict[object, Blow] = {}

    def of(self, attacker: Fighter, attack: Attack) -> Strike:
        """Return the strike for a fighter's aimed attack."""
        attack = attack._replace(active=True)
        key = attack, attacker.key if attack.features else None
        found = self._strikes.get(key)
        if found is None:
            found = self._strikes[key] = Strike(self, attacker, attack)
        return found

    def blow_of(self, hit: Hit, mark: Mark | None = None, also_leaves: str | None = None) -> Blow:
        """Return the blow that a hit is, whatever its rank."""
        key = hit._replace(rank=Total(), critical=False, flurry=0), mark, also_leaves
        found = self._blows.get(key)
        if found is None:
            found = self._blows[key] = Blow(hit, mark, also_leaves)
        return found

    def emptying(self) -> Iterator[None]:
        """Free the tables, yielding after each piece."""
        while self._strikes:
            self._strikes.popitem()[1].pairings.clear()
            yield
        while self._blows:
            self._blows.popitem()[1].endurances.clear()
            yield
