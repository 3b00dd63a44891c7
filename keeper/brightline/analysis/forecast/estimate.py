"""A rough measure of a fight from the odds of single attacks, with no dice.

It is far too rough to show. It only tells Make it which changes are worth playing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log
from statistics import fmean
from typing import NamedTuple

from keeper.brightline.analysis.endurance import Endurance
from keeper.brightline.analysis.fairness import like_groups
from keeper.brightline.analysis.forecast.changes import Adjustment
from keeper.brightline.analysis.forecast.states import is_out
from keeper.brightline.analysis.odds import dcs_set, usable_attacks
from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.aiming import facing, hit_of, needed
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.scene import Scene

# This keeps the measures finite when one side can't hurt the other.
LEAST_SPEED = 0.002
# With Shine, healing and help, a party wins half its fights at about twice the harm that bare
# odds would put it out with.
HARM_BORNE = 2
# A crowd is measured by this many of its heroes, and of its groups of villains.
MOST_HEROES = 6
MOST_GROUPS = 8


class Estimate(NamedTuple):
    """How hard and how long a fight is, as logarithms."""

    # The harm that the heroes take before they have won, as a share of all that they can take.
    danger: float
    rounds: float


class _Threat(NamedTuple):
    """The share of the party that one villain puts out."""

    each_round: float
    # What their limited attacks add to that, over the whole fight.
    extra: float


class Foe:
    """One stat block against the party, with its measures for each adjustment of its figures."""

    def __init__(self, estimator: Estimator, fighter: Fighter) -> None:
        self._estimator = estimator
        self._fighter = fighter
        self.threats: dict[int, _Threat] = {}
        # The rounds that the whole party takes to put them out.
        self.lifetimes: dict[int, float] = {}

    def _adjusted(self, adjustment: Adjustment) -> Fighter:
        block = self._fighter.character
        if not isinstance(block, Villain):
            return self._fighter
        return replace(self._fighter, character=adjustment.applied_to(block))

    def measuring(self, attacks: Sequence[int], defences: Sequence[int]) -> Iterator[None]:
        """Fill `threats` and `lifetimes` for these adjustments, yielding after each."""
        for attack in (each for each in attacks if each not in self.threats):
            self.threats[attack] = self._estimator.threat(self._adjusted(Adjustment(attack, 0)))
            yield
        for defence in (each for each in defences if each not in self.lifetimes):
            frailer = self._adjusted(Adjustment(0, defence))
            self.lifetimes[defence] = self._estimator.lifetime(frailer)
            yield


class Squad(NamedTuple):
    """Some like villains."""

    foe: Foe
    size: float
    is_adjusted: bool


def estimate_of(squads: Sequence[Squad], adjustment: Adjustment) -> Estimate:
    """Return the measures of a fight in which the heroes put out the most pressing foes first."""
    measured = []
    for foe, size, is_adjusted in squads:
        threat = foe.threats[adjustment.attack if is_adjusted else 0]
        lifetime = foe.lifetimes[adjustment.defence if is_adjusted else 0]
        measured.append((-threat.each_round / lifetime, lifetime, threat, size))
    rounds, harm = 0.0, LEAST_SPEED
    for _, lifetime, threat, size in sorted(measured):
        mean_life = rounds + lifetime * (size + 1) / 2
        harm += size * (threat.each_round * mean_life + threat.extra)
        rounds += lifetime * size
    danger = harm / HARM_BORNE
    # A party that takes more harm than it can bear doesn't see the fight out.
    return Estimate(log(danger), log(1 + rounds / max(1, danger) ** 0.7))


class Estimator:
    """Measures villains against the heroes of a starting scene."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        standing = [each for each in scene.fighters if not is_out(each)]
        party = [each for each in standing if each.side == "heroes"]
        self._party_size = len(party)
        self._foe_count = max(1, len(standing) - len(party))
        self._heroes = [(each, usable_attacks(scene, each)) for each in party[:MOST_HEROES]]
        self._foes: dict[tuple[str, object], Foe] = {}

    def _speed(self, attacker: Fighter, attack: Attack, target: Fighter) -> float:
        """Return one over the number of these attacks that it takes to put the target out."""
        attack, target = facing(attacker, attack, target)
        endurance = Endurance(hit_of(attack, self._scene.rules), target)
        return endurance.speed_and_chance(dcs_set(attack, needed(attack, target)))[0]

    def lifetime(self, villain: Fighter) -> float:
        """Return the rounds that the whole party takes to put the villain out."""
        speed = 0.0
        for hero, attacks in self._heroes:
            # An Area attack catches ever fewer foes, so about half of them on average.
            speeds = (
                self._speed(hero, each, villain) * (1 + min(each.targets, self._foe_count)) / 2
                for each in attacks
            )
            speed += max(speeds, default=0) * self._party_size / len(self._heroes)
        return 1 / max(LEAST_SPEED, speed)

    def threat(self, villain: Fighter) -> _Threat:
        """Return the share of the party that the villain puts out."""
        block = villain.character
        uses = (
            {each.name: each.uses for each in block.attacks} if isinstance(block, Villain) else {}
        )
        shares = {}
        for attack in usable_attacks(self._scene, villain):
            speeds = [self._speed(villain, attack, hero) for hero, _ in self._heroes]
            caught = min(attack.targets, self._party_size)
            shares[attack.name] = fmean(speeds) * caught / self._party_size
        usual = max((share for name, share in shares.items() if not uses.get(name)), default=0)
        extra = sum(max(0, share - usual) * uses.get(name, 0) for name, share in shares.items())
        return _Threat(usual, extra)

    def squads_in(self, scene: Scene, adjusted: set[int]) -> list[Squad]:
        """Return the villains of a starting scene. `adjusted` are the keys of those to adjust."""
        villains = [each for each in scene.fighters if each.side == "villains" and not is_out(each)]
        groups = sorted(like_groups(villains), key=lambda group: -group[0].character.scale)
        measured = groups[:MOST_GROUPS]
        stands_for = len(villains) / max(1, sum(map(len, measured)))
        squads = []
        for first, *others in measured:
            key = first.character.model_dump_json(exclude={"portrait"}), first.status
            foe = self._foes.setdefault(key, Foe(self, first))
            squads.append(Squad(foe, (1 + len(others)) * stands_for, first.key in adjusted))
        return squads
