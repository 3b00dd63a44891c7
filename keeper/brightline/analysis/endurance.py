"""How many attacks it takes to put someone out of a fight, exactly, as Dinged builds up."""

from collections import defaultdict
from functools import cache, lru_cache
from math import inf

from keeper.brightline.analysis.odds import FAILED_STEPS, THROWS, FacesByDC, faces_by_steps
from keeper.brightline.play.checks import Reroll, Roll, band_of
from keeper.brightline.play.dinged import dinged_penalty
from keeper.brightline.play.effect_rules.immunity import immunity_to
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.harm import OUT, Hit, lands, resistance
from keeper.core.total import Total

# Pairs of a number of faces of the attack's die, and the face that the target then needs to resist.
FacesToResist = tuple[tuple[int, int], ...]
# Needing this face or more, every roll fails by 4 Steps. Stopping here lets tables be shared.
_HOPELESS_FACE = 45


@cache
def _reroll_faces_by_steps(enough: int) -> tuple[int, ...]:
    """Return how many faces of a reroll with Shine reach `enough`, then fail by each Step."""
    counts = [0] * (1 + len(FAILED_STEPS))
    for face in range(1, 21):
        band = band_of(Roll(face, Total(), Reroll()).total.value, enough)
        counts[0 if band.success else band.steps] += 1
    return tuple(counts)


@lru_cache(maxsize=8_000)
def chances_of(
    needs: FacesToResist, outs: tuple[bool, ...], has_shine: bool
) -> tuple[tuple[float, int, bool], ...]:
    """Return each result of a hit, worst first: its chance, Steps failed by, and any Shine spent.

    `outs` says, for 0 to 4 Steps, whether that puts the target out. With Shine they reroll those.
    """
    found: dict[tuple[int, bool], float] = defaultdict(float)
    for faces, enough in needs:
        for steps, count in enumerate(faces_by_steps(enough)):
            chance = faces * count / THROWS
            rerolled = has_shine and outs[steps]
            # Without a reroll, the result stands on all 20 faces.
            final = dict(enumerate(_reroll_faces_by_steps(enough))) if rerolled else {steps: 20}
            for final_steps, reroll_faces in final.items():
                found[final_steps, rerolled] += chance * reroll_faces / 20
    return tuple((chance, *key) for key, chance in sorted(found.items(), reverse=True) if chance)


def _after_one_more_dinged(needs: FacesToResist) -> FacesToResist:
    """Return the faces needed to resist once the target has another Dinged."""
    return tuple((faces, min(_HOPELESS_FACE, enough + 1)) for faces, enough in needs)


@lru_cache(maxsize=8_000)
def attacks_needed(needs: FacesToResist, outs: tuple[bool, ...], wears: tuple[bool, ...]) -> float:
    """Return how many such attacks put the target out on average, as Dinged builds up.

    For 0 to 4 Steps, `outs` says whether that puts them out, and `wears` whether it adds a
    Dinged that counts against this attack.
    It is infinite if nothing can put them out.
    """
    chances = chances_of(needs, outs, False)
    out = sum(chance for chance, steps, _ in chances if outs[steps])
    worn = sum(chance for chance, steps, _ in chances if wears[steps] and not outs[steps])
    if not worn or (harder := _after_one_more_dinged(needs)) == needs:
        return 1 / out if out else inf
    return (1 + worn * attacks_needed(harder, outs, wears)) / (out + worn)


class Endurance:
    """How well one fighter stands up to one hit, with any Dinged added to their own."""

    def __init__(self, hit: Hit, fighter: Fighter) -> None:
        self.immune = bool(immunity_to(hit, fighter))
        self._modifier = resistance(hit, fighter).value
        self._per_dinged = -dinged_penalty(1, against_harm=hit.is_harm).amount
        landed = [(), *(lands(hit, fighter, steps) for steps in FAILED_STEPS)]
        self.outs = tuple(not OUT.isdisjoint(each) for each in landed)
        self._wears = tuple(bool(self._per_dinged) and "dinged" in each for each in landed)

    def faces_to_resist(self, dcs: FacesByDC, dinged: int) -> FacesToResist:
        """Return `dcs` with each DC turned into the face that resists it at that Dinged."""
        lowered = dinged * self._per_dinged - self._modifier
        return tuple(
            (faces, max(1, min(_HOPELESS_FACE, dc + lowered))) for faces, dc in dcs if faces
        )

    def face_to_resist(self, dc: int, dinged: int) -> int:
        """Return the face that resists a hit of that DC at that Dinged."""
        return dc + dinged * self._per_dinged - self._modifier

    def speed(self, dcs: FacesByDC, dinged: int) -> float:
        """Return one over the attacks needed to put them out, or 0 if they are immune."""
        if self.immune:
            return 0
        return 1 / attacks_needed(self.faces_to_resist(dcs, dinged), self.outs, self._wears)

    def speed_and_chance(self, dcs: FacesByDC, dinged: int = 0) -> tuple[float, float]:
        """Return one over the attacks needed to put them out, and the chance of one landing.

        `dinged` is added to their own. Both numbers are 0 if they are immune.
        """
        if self.immune:
            return 0, 0
        needs = self.faces_to_resist(dcs, dinged)
        through = sum(chance for chance, steps, _ in chances_of(needs, self.outs, False) if steps)
        return 1 / attacks_needed(needs, self.outs, self._wears), through
