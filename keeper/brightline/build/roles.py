"""Stat blocks that are ready to fight, by role. Their proportions follow the rulebook's twenty."""

from functools import cache

from pydantic import TypeAdapter

from keeper.brightline.build import conversion
from keeper.brightline.build.caps import PAIRS
from keeper.brightline.model.villain import Role, Villain
from keeper.core.bundled import bundled

ROLES = ("bruiser", "blaster", "controller", "skirmisher", "boss", "mook", "bystander")


@cache
def role_blocks() -> dict[str, Villain]:
    """Return each role's stat block at Scale 10. Its notes say what the role is for."""
    data = bundled("rules/villain-roles.json").read_bytes()
    return {each.id: each for each in TypeAdapter(list[Villain]).validate_json(data)}


def _within_caps(block: Villain) -> Villain:
    """Return a stat block with any sum that rounding took past twice its Scale brought back.

    Evade, Guard, Vigor or the attack's bonus gives way.
    """
    limit = 2 * block.scale
    defences = dict(block.defences)
    for lowered, kept in PAIRS:
        defences[lowered] = min(defences[lowered], limit - defences[kept])
    attacks = [each.but(bonus=min(each.bonus, limit - each.rank)) for each in block.attacks]
    return block.but(defences=defences, attacks=attacks)


def villain_for(role: str, scale: int, name: str) -> Villain:
    """Return a new stat block with that Scale and name, for one of `ROLES`, such as "bruiser"."""
    block = _within_caps(conversion.rescaled(role_blocks()[role], scale))
    return block.but(name=name, id="", notes="")


def usual_scale(scale: int, was: Role, now: Role) -> int:
    """Return the Scale to suggest when a stat block's role changes from `was` to `now`.

    Becoming a villain doubles it, up to 20, and ceasing to be one halves it, rounding up. Between
    Mook and bystander it stays. The rulebook's Mooks have about half the Scale of its villains.
    """
    if (was == "villain") == (now == "villain"):
        return scale
    return min(20, scale * 2) if now == "villain" else (scale + 1) // 2
