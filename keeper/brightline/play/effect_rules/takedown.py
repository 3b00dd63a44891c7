"""Takedown: after putting a Mook Down, attack another at once. `attacking.strike` offers it."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from keeper.brightline.play.effect_rules.base import EffectRules
from keeper.brightline.play.fighter import Fighter
from keeper.brightline.play.nearness import IN_SIGHT, NEXT_TO, Reach, is_within, squares_between
from keeper.brightline.play.progress import Progress
from keeper.brightline.play.questions import Playing
from keeper.brightline.play.scene import Scene

RULES = EffectRules("takedown")

MOST_TAKEDOWNS_OFFERED = 4
RANK_FOR_ANY_IN_REACH = 2


def _first_mook_downed(scene: Scene, targets: Sequence[Fighter]) -> Fighter | None:
    """Return the first of those targets who is a Mook, was standing, and is Down in the scene."""
    for before in targets:
        now = scene.find(before.key)
        if now and now.is_mook and now.side and now.is_down and not before.is_down:
            return before
    return None


def _near_enough(
    scene: Scene, who: Fighter, reach: Reach, fallen: Fighter, mooks: Sequence[Fighter]
) -> list[Fighter]:
    """Return the Mooks in sight beside the fallen or, from rank 2, in reach, nearest first."""
    rank = max(each.source.rank for each in who.effects_that(RULES.does))
    near = [
        each
        for each in mooks
        if is_within(scene, IN_SIGHT, who.key, each.key)
        if is_within(scene, NEXT_TO, fallen.key, each.key)
        or (rank >= RANK_FOR_ANY_IN_REACH and is_within(scene, reach, who.key, each.key))
    ]
    return sorted(near, key=lambda each: squares_between(scene, fallen.key, each.key) or inf)


def offer_next_mook(
    play: Progress, who: Fighter, targets: Sequence[Fighter], reach: Reach = IN_SIGHT
) -> Playing[int | None]:
    """Offer another attack if one has just put a Mook Down, and return its target if it is taken.

    `targets` are as they were before the attack, and `reach` is that attack's.
    """
    edges = who.effects_that(RULES.does)
    fallen = _first_mook_downed(play.scene, targets) if edges else None
    if fallen is None or play.get(who.key).why_cannot_act:
        return None
    name = edges[0].source.name
    same_side = [e for e in play.scene.fighters if e.side == fallen.side and e.key != who.key]
    standing = [each for each in same_side if each.is_mook and not each.is_down]
    for mook in _near_enough(play.scene, who, reach, fallen, standing)[:MOST_TAKEDOWNS_OFFERED]:
        if (yield from play.ask("takedown", who.key, f"{name}: attack {mook.name}", (mook.key,))):
            return mook.key
    # A lone sheet doesn't know who else is there, so it offers another of the same.
    label = f"{name}: attack another {fallen.character.name}"
    if play.scene.lone and (yield from play.ask("takedown", who.key, label)):
        another = replace(fallen, name=play.scene.free_name(fallen.character.name), harm=None)
        play.scene, key = play.scene.joined_by(another)
        return key
    return None
