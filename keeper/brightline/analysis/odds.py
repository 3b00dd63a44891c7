"""Exact odds, by counting faces. Nothing is sampled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from keeper.brightline.build.attacks import Attack, power_attack
from keeper.brightline.build.powers import built, modifiers_for, toggled
from keeper.brightline.build.sheet import Sheet
from keeper.brightline.model.choices import Power
from keeper.brightline.model.traits import condition_names, needed_to_hit
from keeper.brightline.play.action_rules.attack import attack_obstacle
from keeper.brightline.play.aiming import aimed, facing, hit_of, needed
from keeper.brightline.play.checks import BANDS, STEP, Band, band_of
from keeper.brightline.play.effect_rules.dampen import checks_required
from keeper.brightline.play.effect_rules.immunity import immunity_to
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import CRITICAL, Hit, lands, resistance
from keeper.brightline.play.scene import HouseRules, Scene
from keeper.core.total import Total

FAILED_STEPS = (1, 2, 3, 4)
# The ways in which the attack's die and the resistance's can fall together.
THROWS = 20**2
# Pairs of a number of faces of the attack's die, and the DC that those faces set.
FacesByDC = Sequence[tuple[int, int]]


def band_odds(modifier: int, difficulty: int) -> dict[Band, Fraction]:
    """Return the chance of each band of success or failure on a check."""
    counts = Counter(band_of(face + modifier, difficulty) for face in range(1, 21))
    return {band: Fraction(counts[band], 20) for band in BANDS}


def contest_odds(own: int, theirs: int) -> Fraction:
    """Return the chance of winning an opposed check with these modifiers. A tie is theirs."""
    return Fraction(
        sum(_faces_between(face + theirs - own + 1, 20) for face in range(1, 21)), THROWS
    )


@dataclass(frozen=True)
class Outcome:
    """One thing that an attack can do to its target, with its chance."""

    label: str
    chance: Fraction
    # 1 to 4 for a rung. A miss is −1 and a resisted hit is 0.
    severity: int
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Odds:
    """The exact chances of all that one hit can do to one target."""

    hit: Hit
    target: Fighter
    # Out of THROWS: resisted, then failed by 1 to 4 Steps. Whole numbers keep a big table quick.
    counts: tuple[int, ...]
    # The chance that the power works at all, despite Unreliable and Dampen.
    works: Fraction = Fraction(1)

    def _chance(self, throws: int) -> Fraction:
        """Return the chance that the power works and the dice fall in one of that many ways."""
        return Fraction(throws * self.works.numerator, THROWS * self.works.denominator)

    @property
    def miss(self) -> Fraction:
        """The chance of a miss, or of the power not working at all."""
        return 1 - self._chance(sum(self.counts))

    @property
    def resisted(self) -> Fraction:
        """The chance of a hit that the target resists."""
        return self._chance(self.counts[0])

    @property
    def failed_by(self) -> tuple[Fraction, ...]:
        """The chances of the target failing by 1, 2, 3 and 4 Steps."""
        return tuple(self._chance(count) for count in self.counts[1:])

    @property
    def rungs(self) -> list[Outcome]:
        """The outcomes of failing to resist. Steps that land the same thing are one outcome."""
        merged: dict[tuple[str, ...], tuple[Fraction, int]] = {}
        for steps, chance in zip(FAILED_STEPS, self.failed_by, strict=True):
            landed = lands(self.hit, self.target, steps)
            chance_so_far, _ = merged.get(landed, (Fraction(0), 0))
            merged[landed] = (chance_so_far + chance, steps)
        return [
            Outcome(condition_names(landed) or "No effect", chance, steps if landed else 0, landed)
            for landed, (chance, steps) in merged.items()
        ]

    @property
    def outcomes(self) -> list[Outcome]:
        """Every outcome with its chance: a miss, a resisted hit, and then each of the `rungs`."""
        return [Outcome("Miss", self.miss, -1), Outcome("Resisted", self.resisted, 0), *self.rungs]

    @cached_property
    def landing(self) -> tuple[int, int]:
        """How many of THROWS land any condition, and how many land Down."""
        something = down = 0
        for steps in FAILED_STEPS:
            if self.counts[steps] and (landed := lands(self.hit, self.target, steps)):
                something += self.counts[steps]
                if "down" in landed:
                    down += self.counts[steps]
        return something, down

    @property
    def lands(self) -> Fraction:
        """The chance of landing any condition."""
        return self._chance(self.landing[0])

    @property
    def downs(self) -> Fraction:
        """The chance of putting the target Down."""
        return self._chance(self.landing[1])


@cache
def faces_by_steps(enough: int) -> tuple[int, ...]:
    """Return how many faces of a d20 reach `enough`, then how many fail by 1, 2, 3 and 4 Steps."""
    counts = [_faces_between(enough, 20)]
    for steps in FAILED_STEPS:
        highest = enough - max(1, STEP * (steps - 1))
        lowest = 1 if steps == FAILED_STEPS[-1] else enough - STEP * steps + 1
        counts.append(_faces_between(lowest, highest))
    return tuple(counts)


def _faces_between(lowest: int, highest: int, first: int = 1, last: int = 20) -> int:
    """Count the faces from `lowest` to `highest` that are also from `first` to `last`."""
    return max(0, min(highest, last) - max(lowest, first) + 1)


def _odds(hit: Hit, target: Fighter, hits: FacesByDC, works: Fraction) -> Odds:
    """Return the odds of a hit that sets these DCs, and works with the chance `works`."""
    modifier = resistance(hit, target).value
    immune = immunity_to(hit, target)
    counts = [0] * (1 + len(FAILED_STEPS))
    for faces, dc in hits:
        for steps, count in enumerate(faces_by_steps(1 if immune else dc - modifier)):
            counts[steps] += faces * count
    return Odds(hit, target, tuple(counts), works)


def hit_odds(hit: Hit, target: Fighter) -> Odds:
    """Return the odds of a hit that has been made, and has still to be resisted."""
    return _odds(hit, target, [(20, hit.dc.value)], Fraction(1))


def dcs_set(attack: Attack, to_beat: int) -> FacesByDC:
    """Return pairs of a number of faces of the attack's die, and the DC that those faces set.

    `to_beat` is the total that hits. The pairs are for plain hits, Flurry hits and the critical,
    and misses are left out. An attack with no roll has one pair, of all 20 faces.
    """
    plain = attack.effect.base_dc + attack.rank.value
    if attack.bonus is None:
        return [(20, plain)]
    enough = to_beat - attack.bonus.value
    # A natural 1 always misses and a natural 20 always hits, so only 2 to 19 depend on the total.
    return [
        (_faces_between(enough, enough + STEP - 1, 2, 19), plain),
        (_faces_between(enough + STEP, 19, 2, 19), plain + attack.flurry),
        (1, plain + CRITICAL + (attack.flurry if enough + STEP <= 20 else 0)),
    ]


def _chance_to_work(attacker: Fighter, attack: Attack) -> Fraction:
    """Return the chance that the attack works despite Unreliable and Dampen."""
    chance = Fraction(20 - attack.fails_on, 20)
    if not attack.key:
        return chance
    for check in checks_required(attacker, attack.power, attack):
        chance *= Fraction(_faces_between((check.difficulty or 0) - check.modifiers.value, 20), 20)
    return chance


def chance_to_hit(attacker: Fighter, attack: Attack, defence: int) -> Fraction:
    """Return the chance that the attack works and hits someone with that defence."""
    faces = sum(faces for faces, _ in dcs_set(attack, needed_to_hit(defence)))
    return Fraction(faces, 20) * _chance_to_work(attacker, attack)


def attack_odds(scene: Scene, attacker: Fighter, attack: Attack, target: Fighter) -> Odds:
    """Return the odds of an attack that has been `aimed`, if nobody takes an offer."""
    attack, target = facing(attacker, attack, target)
    hits = dcs_set(attack, needed(attack, target))
    return _odds(hit_of(attack, scene.rules), target, hits, _chance_to_work(attacker, attack))


def modifier_odds(sheet: Sheet, index: int, target: Fighter) -> dict[str, Fraction]:
    """Return, by id, what toggling each Boost and Limit adds to a power's chance of landing.

    Only those that the power can take, and that can change its odds, are included.
    """
    power = sheet.built[index]
    effect = power.rule.attack
    numbers = sheet.numbers_using(index)
    assert effect

    def chance_to_land(choice: Power) -> Fraction:
        """Return the chance that the power, built that way, lands any condition on the target."""
        attack = power_attack(
            built(choice, sheet.catalog), effect, sheet.sources[index], numbers, Total()
        )
        works = Fraction(20 - attack.fails_on, 20)
        return _odds(
            hit_of(attack, HouseRules()), target, dcs_set(attack, needed(attack, target)), works
        ).lands

    now = chance_to_land(power.power)
    changes = {}
    for each in modifiers_for(power.power, sheet.catalog):
        rule = each.rule
        aims = rule.sets_range or rule.no_roll or rule.attack_bonus or "phase" in rule.features
        if (aims or rule.flurry or rule.piercing or rule.fails_on) and not power.objection(each):
            changes[each.ref] = chance_to_land(toggled(power.power, each, sheet.catalog)[0]) - now
    return changes


def usable_attacks(scene: Scene, attacker: Fighter) -> list[Attack]:
    """Return the attacks with no obstacle that the GM can't overrule, aimed with nothing chosen.

    That leaves out those that are faded, lost, Nullified or without a pool to pay for them.
    """
    bars = ((each, attack_obstacle(attacker, each)) for each in attacker.attacks)
    return [aimed(scene, attacker, each) for each, bar in bars if bar is None or bar.can_overrule]
