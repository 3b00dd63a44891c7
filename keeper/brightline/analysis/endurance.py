"""How many attacks it takes to put someone out of a fight, exactly, as Dinged builds up."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf

from keeper.brightline.analysis.odds import FAILED_STEPS, THROWS, faces_by_steps
from keeper.brightline.play.checks import Reroll, Roll, band_of
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import OUT, Hit, dinged_counts, immunity_to, lands, resistance
from keeper.core.total import Total

# How many faces of the attack's die leave the target needing each face to resist.
Needs = tuple[tuple[int, int], ...]


@cache
def _reroll_faces(enough: int) -> tuple[int, ...]:
    """As `faces_by_steps`, for a reroll with Shine."""
    bands = [band_of(Roll(face, Total(), Reroll()).total.value, enough) for face in range(1, 21)]
    return tuple(sum((not b.success) * b.steps == steps for b in bands) for steps in range(5))


@lru_cache(maxsize=8_000)
def chances_of(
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
def attacks_needed(needs: Needs, outs: tuple[bool, ...], wears: tuple[bool, ...]) -> float:
    """To put them out with this attack alone, on average, as Dinged builds up."""
    chances = chances_of(needs, outs, False)
    out = sum(chance for chance, steps, _ in chances if outs[steps])
    worn = sum(chance for chance, steps, _ in chances if wears[steps] and not outs[steps])
    if not worn or (harder := _harder(needs, 1)) == needs:
        return 1 / out if out else inf
    return (1 + worn * attacks_needed(harder, outs, wears)) / (out + worn)


class Withstanding:
    """One hit on one fighter, at any Dinged above theirs."""

    def __init__(self, hit: Hit, fighter: Fighter) -> None:
        self.immune = bool(immunity_to(hit, fighter))
        self._modifier, self._per_dinged = resistance(hit, fighter).value, int(dinged_counts(hit))
        landed = [(), *(lands(hit, fighter, steps) for steps in FAILED_STEPS)]
        self.outs = tuple(not OUT.isdisjoint(each) for each in landed)
        self._wears = tuple(bool(self._per_dinged) and "dinged" in each for each in landed)

    def needs(self, dcs: Sequence[tuple[int, int]], dinged: int) -> Needs:
        lowered = dinged * self._per_dinged - self._modifier
        return tuple((faces, max(1, min(45, dc + lowered))) for faces, dc in dcs if faces)

    def worth(self, dcs: Sequence[tuple[int, int]], dinged: int = 0) -> tuple[float, float]:
        """How fast it puts them out, and then its chance of getting through at all."""
        if self.immune:
            return 0, 0
        needs = self.needs(dcs, dinged)
        through = sum(chance for chance, steps, _ in chances_of(needs, self.outs, False) if steps)
        return 1 / attacks_needed(needs, self.outs, self._wears), through
