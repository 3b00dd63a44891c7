"""A plan, and moving between a real hero and the one that plans are tried on."""

from fractions import Fraction
from typing import NamedTuple

from keeper.brightline.build.building import at_rest
from keeper.brightline.content.homebrew import trimmed
from keeper.brightline.model.hero import Hero


class Plan(NamedTuple):
    """A whole way to spend a hero's points or, if they break the rules, to mend their build."""

    # Such as "Hit harder".
    name: str
    # A short line for each, such as "Blast 10 → 12, with Piercing".
    changes: tuple[str, ...]
    # The before and after, such as "A villain falls in 7 attacks, not 11".
    gain: str
    # Below 0 for points that come back.
    cost: int | Fraction
    # The hero as it would leave them, at the Scale that it is for.
    hero: Hero
    is_repair: bool = False

    @property
    def text(self) -> str:
        """The changes as short sentences."""
        return " ".join(f"{each}." for each in self.changes)


def for_planning(hero: Hero) -> Hero:
    """Return the hero at rest with their forms on, and without powers that are had for a scene."""
    rested = at_rest(hero)
    return rested.but(
        powers=[each for each in rested.powers if each.paid_by != "scene"],
        status=rested.status.but(forms_off=()),
    )


def with_planned(hero: Hero, planned: Hero) -> Hero:
    """Return a real hero with what was bought for their `for_planning` copy.

    Their switches, status and powers for the scene stay as they are.
    """
    bought = {each.id: each for each in planned.powers}
    powers = []
    for power in hero.powers:
        now = bought.pop(power.id, power)
        powers.append(power.but(rank=now.rank, boosts=now.boosts, suite=now.suite))
    fields = ("scale", "abilities", "defence_ranks", "skill_ranks", "edges", "homebrew")
    changes = {each: getattr(planned, each) for each in fields}
    return trimmed(hero.but(powers=(*powers, *bought.values()), **changes))
