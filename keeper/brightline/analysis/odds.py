"""Exact odds, by counting faces. Nothing is sampled."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from keeper.brightline.build.attacks import Attack
from keeper.brightline.model.traits import condition_names
from keeper.brightline.play.checks import BANDS, STEP, Band, band_of
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import CRITICAL, Hit, lands, resistance
from keeper.brightline.play.resolver import hit_of, needed

FAILED_STEPS = (1, 2, 3, 4)
# Unreliable's die, the attack's and the resistance's.
THROWS = 20**3


def band_odds(modifier: int, difficulty: int) -> dict[Band, Fraction]:
    counts = Counter(band_of(face + modifier, difficulty) for face in range(1, 21))
    return {band: Fraction(counts[band], 20) for band in BANDS}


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

    @property
    def miss(self) -> Fraction:
        """An Unreliable power that does nothing counts as one."""
        return Fraction(THROWS - sum(self.counts), THROWS)

    @property
    def resisted(self) -> Fraction:
        return Fraction(self.counts[0], THROWS)

    @property
    def failed_by(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(count, THROWS) for count in self.counts[1:])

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
        return Fraction(self.landing[0], THROWS)

    @property
    def downs(self) -> Fraction:
        return Fraction(self.landing[1], THROWS)


@cache
def _faces_by_steps(enough: int) -> tuple[int, ...]:
    """For a resistance that needs this face: how many succeed, then how many fail by each Step."""
    failing = (
        _between(enough - STEP * steps + 1 if steps < 4 else 1, enough - max(1, STEP * (steps - 1)))
        for steps in FAILED_STEPS
    )
    return (_between(enough, 20), *failing)


def _between(lowest: int, highest: int, first: int = 1, last: int = 20) -> int:
    return max(0, min(highest, last) - max(lowest, first) + 1)


def _odds(hit: Hit, target: Fighter, hits: list[tuple[int, int]], fails_on: int) -> Odds:
    """`hits` has the number of attack faces for each DC that can be set."""
    modifier = resistance(hit, target).value
    counts = [0] * 5
    for faces, dc in hits:
        for steps, count in enumerate(_faces_by_steps(dc - modifier)):
            counts[steps] += faces * count * (20 - fails_on)
    return Odds(hit, target, tuple(counts))


def hit_odds(hit: Hit, target: Fighter) -> Odds:
    """For a hit that has already been made."""
    return _odds(hit, target, [(20, hit.dc.value)], 0)


def _hits(attack: Attack, target: Fighter) -> list[tuple[int, int]]:
    plain = attack.effect.base_dc + attack.rank.value
    if attack.bonus is None:
        return [(20, plain)]
    enough = needed(attack, target) - attack.bonus.value
    return [
        (_between(enough, enough + STEP - 1, 2, 19), plain),
        (_between(enough + STEP, 19, 2, 19), plain + attack.flurry),
        (1, plain + CRITICAL + attack.flurry * (enough + STEP <= 20)),
    ]


def chance_to_hit(attack: Attack, target: Fighter) -> Fraction:
    return Fraction(sum(faces for faces, _ in _hits(attack, target)) * (20 - attack.fails_on), 400)


def attack_odds(attack: Attack, target: Fighter) -> Odds:
    return _odds(hit_of(attack), target, _hits(attack, target), attack.fails_on)
