"""How good a hero is in a fight, from exact odds against the bestiary at their own Scale.

It counts their attacks, defences, recovery and help to a team, but no movement or cunning.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import inf
from statistics import fmean
from typing import NamedTuple

from keeper.brightline.analysis.team_help import (
    HelpKind,
    attacking_worth,
    help_given,
    speeds_against_foes,
)
from keeper.brightline.analysis.typical_fight import (
    ALLIES,
    ROUNDS,
    ally_lasts,
    ally_speed,
    bare,
    foes_at,
    speed_of,
    with_bonus,
)
from keeper.brightline.build import conversion
from keeper.brightline.build.attacks import Attack
from keeper.brightline.build.building import at_rest, from_archetype
from keeper.brightline.build.sheet import Sheet, sheet_of
from keeper.brightline.model.catalog import core
from keeper.brightline.model.hero import Hero
from keeper.brightline.model.villain import Villain
from keeper.brightline.play.effect_rules import heavy_hitter, regenerate, second_wind
from keeper.brightline.play.fighter import ActivePlayEffect, Fighter, fighter_of
from keeper.brightline.play.harm import OUT
from keeper.core.cancelling import checkpoint
from keeper.core.total import Term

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
# A hero draws about one attack a round, and about half of those leave a Dinged to clear.
_MOST_DINGED_CLEARED = ROUNDS / 2


class Rating(NamedTuple):
    """How quickly a hero wins, how long they last, and what they do for their team."""

    # The attacks that they need to put a villain out, on average.
    to_win: float
    # The attacks of each sort that they last.
    lasts: dict[str, float]
    lasts_overall: float
    # What each kind of help adds to their turns, where a typical ally's whole turn is 1.
    help: dict[HelpKind, float]
    # What they add to a team of three, with everything counted, where a typical ally adds 1.
    score: float

    @property
    def help_overall(self) -> float:
        """All their help to the team, where a typical ally's whole turn is 1."""
        return sum(self.help.values())

    @property
    def weak_spot(self) -> str:
        """The sort of attack that puts the hero out soonest."""
        return min(self.lasts, key=self.lasts.__getitem__)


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


@lru_cache(maxsize=500)
def _attacks_lasted(defender_json: str, scale: int) -> tuple[dict[str, float], float]:
    """Return how many of the bestiary's attacks a defender lasts: by sort, and overall.

    The defender is a stat block as JSON, so that the answer can be cached.
    """
    target = fighter_of(Villain.model_validate_json(defender_json))
    speeds: dict[str, list[float]] = {sort: [] for sort in SORTS}
    for foe in foes_at(scale):
        for attack in foe.attacks:
            if sort := _sort_of(attack):
                speeds[sort].append(speed_of(attack, target))
    by_sort = {sort: _attacks_at_mean_speed(found) for sort, found in speeds.items() if found}
    every_speed = [speed for found in speeds.values() for speed in found]
    return by_sort, _attacks_at_mean_speed(every_speed)


def _attacks_at_mean_speed(speeds: list[float]) -> float:
    """Return how many attacks put someone out at the mean of these speeds, up to LONGEST."""
    return 1 / max(1 / LONGEST, fmean(speeds))


def _traded(attacks: Sequence[Attack], effects: Sequence[ActivePlayEffect]) -> Iterator[Attack]:
    """Yield each attack that rolls to hit, with all of any trade of its bonus for rank."""
    for active in effects:
        if active.effect.does != heavy_hitter.RULES.does:
            continue
        for each in attacks:
            if each.bonus:
                rank = each.rank.plus(Term("", active.size))
                yield bare(with_bonus(each, -active.size)._replace(rank=rank))


def _recovery(effects: Sequence[ActivePlayEffect], scale: int) -> float:
    """Return the share of a life that a hero gets back in a fight by clearing their own Dinged."""
    cleared: float = 0
    for active in effects:
        if active.effect.does == regenerate.RULES.does:
            cleared += ROUNDS / regenerate.TURNS_BY_RANK.get(active.size, 1)
        elif active.effect.does == second_wind.RULES.does:
            cleared += active.size
    if not cleared:
        return 0
    for_each_dinged = 1 - ally_lasts(scale, dinged=1) / ally_lasts(scale)
    return min(cleared, _MOST_DINGED_CLEARED) * for_each_dinged


def _added_to_team(turn: float, life: float) -> float:
    """Return what a fourth member adds to a team. Every number is 1 for a typical ally.

    A team's strength is what it does in a round, times how long it lasts.
    """
    without = ALLIES * ALLIES
    return ((ALLIES + turn) * (ALLIES + life) - without) / ((ALLIES + 1) ** 2 - without)


def rating_of(sheet: Sheet) -> Rating:
    """Return a hero's rating. The sheet must be that of the hero at rest."""
    checkpoint()
    scale = sheet.hero.scale
    usable = tuple(bare(each) for each in sheet.attacks if not each.target_must_be)
    by_attack = [speeds_against_foes(each, scale) for each in usable]
    speed = fmean([max(speeds) for speeds in zip(*by_attack, strict=True)])
    defender = conversion.defender_from(sheet).model_dump_json()
    lasts, lasts_overall = _attacks_lasted(defender, scale)
    effects = Fighter("", sheet.hero, same_build=sheet).every_effect
    attacking = attacking_worth((*usable, *_traded(usable, effects)), scale)
    given = help_given(sheet, effects, attacking, lasts_overall)
    turn = (attacking.direct + sum(given.values())) / ally_speed(scale)
    life = lasts_overall / ally_lasts(scale) * (1 + _recovery(effects, scale))
    return Rating(
        to_win=1 / speed if speed else inf,
        lasts=lasts,
        lasts_overall=lasts_overall,
        help={kind: worth / ally_speed(scale) for kind, worth in given.items()},
        score=_added_to_team(turn, life),
    )


@cache
def archetype_ratings(scale: int) -> dict[str, Rating]:
    """Return each core archetype's rating at that Scale, by name, best first."""
    heroes = (
        from_archetype(Hero(name=e.name, scale=scale), ref) for ref, e in core().archetypes.items()
    )
    ratings = [(hero.name, rating_of(sheet_of(at_rest(hero)))) for hero in heroes]
    return dict(sorted(ratings, key=lambda pair: -pair[1].score))
