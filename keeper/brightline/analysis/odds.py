"""Exact odds, by counting faces. Nothing is sampled."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from keeper.brightline.build.attacks import Attack, power_attack
from keeper.brightline.build.powers import built, modifiers_for, toggled
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.choices import Power
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.aiming import aimed, facing, hit_of, needed
from keeper.brightline.play.attacking import attack_bar
from keeper.brightline.play.checks import BANDS, STEP, Band, band_of
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import CRITICAL, Hit, immunity_to, lands, resistance
from keeper.brightline.play.scene import HouseRules, Scene
from keeper.brightline.play.switches import fields_on
from keeper.core.total import Total

FAILED_STEPS = (1, 2, 3, 4)
# The attack's die and the resistance's.
THROWS = 20**2


def band_odds(modifier: int, difficulty: int) -> dict[Band, Fraction]:
    counts = Counter(band_of(face + modifier, difficulty) for face in range(1, 21))
    return {band: Fraction(counts[band], 20) for band in BANDS}


def contest_odds(own: int, theirs: int) -> Fraction:
    """The chance of winning an opposed check, where a tie is theirs."""
    return Fraction(sum(_between(face + theirs - own + 1, 20) for face in range(1, 21)), THROWS)


@dataclass(frozen=True)
class Outcome:
    label: str
    chance: Fraction
    # 1 to 4 for a rung. A miss is −1 and a resisted hit is 0.
    severity: int
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Odds:
    hit: Hit
    target: Fighter
    # Out of THROWS: resisted, then failed by 1 to 4 Steps. Whole numbers keep a big table quick.
    counts: tuple[int, ...]
    # The chance that the power works at all, despite Unreliable and Dampen.
    works: Fraction = Fraction(1)

    def _chance(self, throws: int) -> Fraction:
        return Fraction(throws * self.works.numerator, THROWS * self.works.denominator)

    @property
    def miss(self) -> Fraction:
        """A power that does nothing counts as one."""
        return 1 - self._chance(sum(self.counts))

    @property
    def resisted(self) -> Fraction:
        return self._chance(self.counts[0])

    @property
    def failed_by(self) -> tuple[Fraction, ...]:
        return tuple(self._chance(count) for count in self.counts[1:])

    @property
    def rungs(self) -> list[Outcome]:
        """Steps that land the same thing, as they all do on a Mook, are one outcome."""
        merged: dict[tuple[str, ...], tuple[Fraction, int]] = {}
        for steps, chance in zip(FAILED_STEPS, self.failed_by, strict=True):
            landed = lands(self.hit, self.target, steps)
            merged[landed] = (merged.get(landed, (Fraction(0),))[0] + chance, steps)
        return [
            Outcome(condition_names(landed) or "No effect", chance, steps if landed else 0, landed)
            for landed, (chance, steps) in merged.items()
        ]

    @property
    def outcomes(self) -> list[Outcome]:
        return [Outcome("Miss", self.miss, -1), Outcome("Resisted", self.resisted, 0), *self.rungs]

    @cached_property
    def landing(self) -> tuple[int, int]:
        """The throws that land anything, and those that land Down."""
        something = down = 0
        for steps in FAILED_STEPS:
            if self.counts[steps] and (landed := lands(self.hit, self.target, steps)):
                something += self.counts[steps]
                down += self.counts[steps] * ("down" in landed)
        return something, down

    @property
    def lands(self) -> Fraction:
        return self._chance(self.landing[0])

    @property
    def downs(self) -> Fraction:
        return self._chance(self.landing[1])


@cache
def faces_by_steps(enough: int) -> tuple[int, ...]:
    """For a resistance that needs this face: how many succeed, then how many fail by each Step."""
    failing = (
        _between(enough - STEP * steps + 1 if steps < 4 else 1, enough - max(1, STEP * (steps - 1)))
        for steps in FAILED_STEPS
    )
    return (_between(enough, 20), *failing)


def _between(lowest: int, highest: int, first: int = 1, last: int = 20) -> int:
    return max(0, min(highest, last) - max(lowest, first) + 1)


def _odds(hit: Hit, target: Fighter, hits: list[tuple[int, int]], works: Fraction) -> Odds:
    """`hits` has the number of attack faces for each DC that can be set."""
    modifier, immune = resistance(hit, target).value, immunity_to(hit, target)
    counts = [0] * 5
    for faces, dc in hits:
        for steps, count in enumerate(faces_by_steps(1 if immune else dc - modifier)):
            counts[steps] += faces * count
    return Odds(hit, target, tuple(counts), works)


def hit_odds(hit: Hit, target: Fighter) -> Odds:
    """For a hit that has already been made."""
    return _odds(hit, target, [(20, hit.dc.value)], Fraction(1))


def dcs_set(attack: Attack, to_beat: int) -> list[tuple[int, int]]:
    """How many faces of the attack's die set each DC."""
    plain = attack.effect.base_dc + attack.rank.value
    if attack.bonus is None:
        return [(20, plain)]
    enough = to_beat - attack.bonus.value
    return [
        (_between(enough, enough + STEP - 1, 2, 19), plain),
        (_between(enough + STEP, 19, 2, 19), plain + attack.flurry),
        (1, plain + CRITICAL + (attack.flurry if enough + STEP <= 20 else 0)),
    ]


def _chance_to_work(attacker: Fighter, attack: Attack) -> Fraction:
    chance = Fraction(20 - attack.fails_on, 20)
    for check in fields_on(attacker, attack.power) if attack.key else ():
        chance *= Fraction(_between((check.difficulty or 0) - check.modifiers.value, 20), 20)
    return chance


def chance_to_hit(attacker: Fighter, attack: Attack, defence: int) -> Fraction:
    faces = sum(faces for faces, _ in dcs_set(attack, 10 + defence))
    return Fraction(faces, 20) * _chance_to_work(attacker, attack)


def attack_odds(scene: Scene, attacker: Fighter, attack: Attack, target: Fighter) -> Odds:
    """For an attack that has been `aimed`, with no offer taken."""
    attack, target = facing(attacker, attack, target)
    hits = dcs_set(attack, needed(attack, target))
    return _odds(hit_of(attack, scene.rules), target, hits, _chance_to_work(attacker, attack))


def modifier_odds(sheet: Sheet, index: int, target: Fighter) -> dict[str, Fraction]:
    """By id: what ticking or unticking each usable Boost and Limit adds to landing."""
    power = sheet.built[index]
    effect, numbers = power.rule.attack, sheet.numbers_using(index)
    assert effect

    def chance(choice: Power) -> Fraction:
        attack = power_attack(
            built(choice, sheet.catalog), effect, sheet.sources[index], numbers, Total()
        )
        works = Fraction(20 - attack.fails_on, 20)
        return _odds(
            hit_of(attack, HouseRules()), target, dcs_set(attack, needed(attack, target)), works
        ).lands

    now, changes = chance(power.power), {}
    for each in modifiers_for(power.power, sheet.catalog):
        rule = each.rule
        aims = rule.sets_range or rule.no_roll or rule.attack_bonus or "phase" in rule.features
        if (aims or rule.flurry or rule.piercing or rule.fails_on) and not power.objection(each):
            changes[each.ref] = chance(toggled(power.power, each, sheet.catalog)[0]) - now
    return changes


def usable_attacks(scene: Scene, attacker: Fighter) -> list[Attack]:
    """Aimed with nothing chosen. None has faded to nothing, or been lost or Nullified."""
    bars = ((each, attack_bar(attacker, each)) for each in attacker.attacks)
    return [aimed(scene, attacker, each) for each, bar in bars if bar is None or bar.can_overrule]
