"""How good a hero is in a fight, from exact odds against the bestiary at their own Scale.

It counts numbers alone: no Shine, recovery, movement or cunning.
"""

from functools import cache, lru_cache
from math import inf
from statistics import fmean
from typing import NamedTuple

from keeper.brightline.analysis.endurance import Endurance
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
    """How quickly a hero wins, and how long they last, counted in attacks."""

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
        """The sort of attack that puts the hero out soonest."""
        return min(self.lasts, key=self.lasts.__getitem__)


def _speed(attack: Attack, target: Fighter) -> float:
    """Return one over the number of such attacks that put the target out, on average."""
    endurance = Endurance(hit_of(attack, HouseRules()), target)
    speed, _ = endurance.speed_and_chance(dcs_set(attack, needed(attack, target)))
    return speed * (1 - attack.fails_on / 20)


@cache
def _foes(scale: int) -> list[Fighter]:
    """Return the bestiary's villains, less Mooks and bystanders, at that Scale."""
    villains = (each for each in bestiary().values() if each.role == "villain")
    return [fighter_of(conversion.rescaled(each, scale)) for each in villains]


def _sort_of(attack: Attack) -> str | None:
    """Return the attack's key in SORTS, or None if it has none or can never put anyone out."""
    affliction = attack.effect.affliction
    if affliction and OUT.isdisjoint(affliction.ladder[-1]):
        return None
    resisted_with = attack.effect.resisted_with
    met_by = [resisted_with]
    if attack.bonus and resisted_with == "durability":
        met_by.insert(0, attack.against)
    return next((sort for sort, defences in SORTS.items() if defences == tuple(met_by)), None)


@lru_cache(maxsize=2_000)
def _speeds_against_foes(attack: Attack, scale: int) -> list[float]:
    """Return the attack's `_speed` against each of the bestiary's villains at that Scale."""
    return [_speed(attack, foe) for foe in _foes(scale)]


@lru_cache(maxsize=500)
def _attacks_lasted(defender_json: str, scale: int) -> tuple[dict[str, float], float]:
    """Return how many of the bestiary's attacks a defender lasts: by sort, and overall.

    The defender is a stat block as JSON, so that the answer can be cached.
    """
    target = fighter_of(Villain.model_validate_json(defender_json))
    speeds: dict[str, list[float]] = {sort: [] for sort in SORTS}
    for foe in _foes(scale):
        for attack in foe.attacks:
            if sort := _sort_of(attack):
                speeds[sort].append(_speed(attack, target))
    by_sort = {sort: _attacks_at_mean_speed(found) for sort, found in speeds.items() if found}
    every_speed = [speed for found in speeds.values() for speed in found]
    return by_sort, _attacks_at_mean_speed(every_speed)


def _attacks_at_mean_speed(speeds: list[float]) -> float:
    """Return how many attacks put someone out at the mean of these speeds, up to LONGEST."""
    return 1 / max(1 / LONGEST, fmean(speeds))


def _bare(attack: Attack) -> Attack:
    """Return the attack with only what its odds depend on, so that equal ones share a cache."""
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
    """Return a hero's rating. The sheet must be that of the hero at rest."""
    scale = sheet.hero.scale
    usable = [each for each in sheet.attacks if not each.target_must_be]
    by_attack = [_speeds_against_foes(_bare(each), scale) for each in usable]
    best_against_each_foe = [max(speeds) for speeds in zip(*by_attack, strict=True)]
    speed = fmean(best_against_each_foe)
    defender = conversion.defender_from(sheet).model_dump_json()
    lasts, lasts_overall = _attacks_lasted(defender, scale)
    return Rating(to_win=1 / speed if speed else inf, lasts=lasts, lasts_overall=lasts_overall)


@cache
def archetype_scores(scale: int) -> list[tuple[str, float]]:
    """Return each core archetype's name and score at that Scale, best first."""
    heroes = (
        from_archetype(Hero(name=e.name, scale=scale), ref) for ref, e in core().archetypes.items()
    )
    scores = [(hero.name, rating_of(sheet_of(at_rest(hero))).score) for hero in heroes]
    return sorted(scores, key=lambda pair: -pair[1])
