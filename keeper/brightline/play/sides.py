"""Changing sides. Anyone can fight for the heroes or for the villains."""

from collections.abc import Collection
from dataclasses import replace

from keeper.brightline.model.encounter import Encounter, Side
from keeper.brightline.play.fighter import TAKEN_OVER, Fighter
from keeper.brightline.play.harm import OUT
from keeper.brightline.play.scene import Scene, encounter_after, scene_of
from keeper.core.words import listed


def _on_side(fighter: Fighter, side: Side | None) -> Fighter:
    """Return the fighter on that side, or on their own for None.

    Someone Compelled or Controlled changes only for as long as that lasts.
    """
    if side and fighter.lasting_side and not TAKEN_OVER.isdisjoint(fighter.conditions):
        return replace(fighter, turned=side != fighter.lasting_side)
    return replace(fighter, given_side=None if side == fighter.own_side else side, turned=False)


def with_side(encounter: Encounter, keys: Collection[int], side: Side | None) -> Encounter:
    """Return the encounter with those keys on a side, or on their own for None.

    Helpers follow a lasting change by whoever brought them. In a fight, the change is logged.
    """
    scene = scene_of(encounter)
    for key in keys:
        changed = _on_side(scene.get(key), side)
        scene = scene.with_fighter(changed)
        for each in scene.fighters:
            if each.helper and each.helper.by == key and each.side and not changed.turned:
                scene = scene.with_fighter(_on_side(each, changed.side))
    encounter = encounter_after(encounter, scene)
    if not encounter.round:
        return encounter
    names = listed(scene.get(key).name for key in keys)
    return encounter.with_log_entry(f"The GM puts {names} with the {side or 'bystanders'}.")


def side_note(fighter: Fighter) -> str:
    """Return such as "With the heroes" for someone who isn't on their own side, or else ""."""
    return "" if fighter.side == fighter.own_side else f"With the {fighter.side}"


def as_plain_member(fighter: Fighter) -> Fighter:
    """Return someone who was turned as a free and lasting member of the side that they are on.

    This is how they count when judging a fight: for that side, and not as out of it.
    """
    if not fighter.is_turned:
        return fighter
    freed = fighter.with_status(fighter.status.losing(*TAKEN_OVER))
    return replace(freed, given_side=fighter.side, turned=False)


def has_villains(scene: Scene) -> bool:
    """Return whether anyone is on the villains' side, so that there is a fight to be had."""
    return any(each.side == "villains" for each in scene.fighters)


def is_beaten(scene: Scene, side: Side) -> bool:
    """Return whether a side has had members, and each is now out or has changed sides."""
    if not any(side in (each.side, each.own_side) for each in scene.fighters):
        return False
    members = (as_plain_member(each) for each in scene.fighters if each.side == side)
    return all(not OUT.isdisjoint(each.conditions) for each in members)
