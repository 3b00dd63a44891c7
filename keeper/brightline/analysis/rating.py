"""How good a hero is in a fight, from exact odds against the bestiary at their own Scale.

It counts numbers alone: no Shine, recovery, movement or cunning.
"""

from functools import cache, lru_cache
from math import inf
from statistics import fmean
from typing import NamedTuple

from keeper.brightline.analysis.endurance import Withstanding
from keeper.brightline.analysis.odds import dcs_set
from keeper.brightline.build import conversion
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import at_rest, from_archetype
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.content.bestiary import bestiary
from keeper.brightline.model.catalog import core
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.aiming import hit_of, needed
from keeper.brightline.play.fighter import Fighter, fighter_of
from keeper.brightline.play.harm import OUT
from keeper.brightline.play.scene import HouseRules
from keeper.core.total import Total

# Each sort of attack, with the defences that meet it.
SORTS = {
    "Close blows": ("guard", "durability"),
    "Ranged shots": ("evade", "durability"),
    "Area blasts": ("durability",),
    "Mind attacks": ("nerve",),
    "Body attacks": ("vigor",),
}
# Beyond this many attacks, more makes no difference to a fight.
LONGEST = 60


class Rating(NamedTuple):
    # The attacks that they need to put a villain out, on average.
    to_win: float
    # The attacks of each sort that they last.
    lasts: dict[str, float]
    lasts_overall: float

    @property
    def score(self) -> float:
        """How many such villains they would beat, one after another."""
        return self.lasts_overall / self.to_win

    @property
    def weak_spot(self) -> str:
        return min(self.lasts, key=self.lasts.__getitem__)


def _speed(attack: Attack, target: Fighter) -> float:
    withstanding = Withstanding(hit_of(attack, HouseRules()), target)
    return withstanding.worth(dcs_set(attack, needed(attack, target)))[0] * (
        1 - attack.fails_on / 20
    )


@cache
def _foes(scale: int) -> list[Fighter]:
    villains = (each for each in bestiary().values() if each.role == "villain")
    return [fighter_of(conversion.rescaled(each, scale)) for each in villains]


def _sort_of(attack: Attack) -> str | None:
    """None for one that can never put anyone out."""
    ladder = attack.effect.affliction.ladder if attack.effect.affliction else [OUT]
    if OUT.isdisjoint(ladder[-1]):
        return None
    with_ = attack.effect.resisted_with
    meets = (attack.against, with_) if attack.bonus and with_ == "durability" else (with_,)
    return next((sort for sort, defences in SORTS.items() if defences == meets), None)


@lru_cache(maxsize=2_000)
def _speeds_against_foes(attack: Attack, scale: int) -> list[float]:
    return [_speed(attack, foe) for foe in _foes(scale)]


@lru_cache(maxsize=500)
def _lasts(defender: str, scale: int) -> tuple[dict[str, float], float]:
    target = fighter_of(Villain.model_validate_json(defender))
    speeds: dict[str, list[float]] = {sort: [] for sort in SORTS}
    for attack in (each for foe in _foes(scale) for each in foe.attacks):
        if sort := _sort_of(attack):
            speeds[sort].append(_speed(attack, target))

    def attacks(found: list[float]) -> float:
        return 1 / max(1 / LONGEST, fmean(found))

    every = [speed for found in speeds.values() for speed in found]
    return {sort: attacks(found) for sort, found in speeds.items() if found}, attacks(every)


def _bare(attack: Attack) -> Attack:
    """Only what the odds depend on, so that equal attacks are worked out once."""
    bonus = attack.bonus and Total.of("", attack.bonus.value)
    return attack._replace(
        name="",
        bonus=bonus,
        rank=Total.of("", attack.rank.value),
        power=None,
        key="",
        active=True,
        automatic=(),
        reminders=(),
    )


def rating_of(sheet: Sheet) -> Rating:
    """For the sheet of a hero at rest."""
    scale = sheet.hero.scale
    usable = [each for each in sheet.attacks if not each.target_must_be]
    by_attack = [_speeds_against_foes(_bare(each), scale) for each in usable]
    speed = fmean(map(max, zip(*by_attack, strict=True)))
    defender = conversion.defender_from(sheet).model_dump_json()
    return Rating(1 / speed if speed else inf, *_lasts(defender, scale))


@cache
def archetype_scores(scale: int) -> list[tuple[str, float]]:
    """The best first."""
    heroes = (
        from_archetype(Hero(name=e.name, scale=scale), ref) for ref, e in core().archetypes.items()
    )
    scores = [(hero.name, rating_of(sheet_of(at_rest(hero))).score) for hero in heroes]
    return sorted(scores, key=lambda pair: -pair[1])
